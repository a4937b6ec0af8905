"""Finds GCC's paired spills on AArch64. From GCC 14 on, ldp and stp do not say what they access.

The frame tells. Spill slots lie together below the local variables, and unlike the slots of
arguments they are both written and read.
"""

import math
import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from .statements import Body

_BYTES = {"b": 1, "h": 2, "w": 4, "s": 4, "x": 8, "d": 8, "q": 16}
_ALWAYS_IN_REACH = 256  # No spill slot nearer than this needs its address in a register.
_ACCESS = re.compile(r"(?P<direction>ld|st)(?P<form>\w+) (?P<registers>[^\[]+), "
                     r"\[(?P<base>\w+)(?:, #?(?P<offset>-?\d+))?\]$")
_SUM = re.compile(r"(?P<operation>add|sub|mov) (?P<result>x\d+), (?P<base>\w+)"
                  r"(?:, #?(?P<term>\w+))?$")
_INTEGER_REGISTER = re.compile(r"\b[wx](\d+)\b")


class _Access(NamedTuple):
    position: int
    direction: str  # "ld", "st", or "" if the address is only taken.
    offset: int
    size: int  # Of one register.
    is_pair: bool
    name: str

    def slots(self) -> list[range]:
        starts = range(self.offset, self.offset + self.size * (1 + self.is_pair), self.size)
        return [range(start, start + self.size) for start in starts]


def register_bytes(text: str) -> int:
    """Returns the size of either register of a pair, or 0 if TEXT is not one."""
    if not text.startswith(("ldp", "stp")):
        return 0
    return 4 if text.startswith("ldpsw") else _BYTES.get(text[4], 0)


def _accesses(body: Body, frame: str, saves: Container[int]) -> Iterator[_Access]:
    """Follows the registers that are set to FRAME plus a constant, for slots out of its reach."""
    addresses: dict[str, int] = {}
    constants: dict[str, int] = {}
    unused: set[str] = set()
    starts = set(body.labels.values())

    def escape(names: list[str]) -> Iterator[_Access]:
        for name in names:
            if name in addresses and name in unused:
                yield _Access(0, "", addresses[name], 1, False, "address")
            addresses.pop(name, None)
            constants.pop(name, None)

    for index, statement in enumerate(body.statements):
        text = statement.text
        if index in starts or text.startswith(("bl ", "blr ")):
            yield from escape([*addresses, *constants])
        if found := _SUM.match(text):
            operation, result, base, term = found.groups("0")
            start = 0 if base == frame else addresses.get(base)
            step = int(term) if term.isdecimal() else constants.get(term)
            if result != "x29" and start is not None and step is not None:
                unused.discard(base)
                yield from escape([result])
                addresses[result] = start + (-step if operation == "sub" else step)
                unused.add(result)
                if abs(addresses[result]) < _ALWAYS_IN_REACH:
                    yield from escape([result])
                continue
            if base.isdecimal():
                yield from escape([result])
                constants[result] = int(base)
                continue
        elif (found := _ACCESS.match(text)) and index not in saves:
            start = 0 if found["base"] == frame else addresses.get(found["base"])
            if start is not None:
                unused.discard(found["base"])
                pair = register_bytes(text)
                yield _Access(index, found["direction"], start + int(found["offset"] or 0),
                              pair or _BYTES.get(found["registers"][0], 16), bool(pair),
                              "".join(statement.operand_names[2 if pair else 1:]))
                text = found["registers"]
        if addresses or constants:
            yield from escape([f"x{number}" for number in _INTEGER_REGISTER.findall(text)])


def _spills(accesses: list[_Access]) -> Iterator[tuple[int, int]]:
    marked = [each.offset for each in accesses if "%sfp" in each.name]
    lowest, highest = min(marked, default=math.inf), max(marked, default=-math.inf)
    variables = min((each.offset for each in accesses if each.name and each.offset > highest),
                    default=math.inf)
    written, read = ({byte for each in accesses if each.direction == direction
                      for slot in each.slots() for byte in slot} for direction in ("st", "ld"))

    def is_spill_slot(slot: range) -> bool:
        return lowest <= slot.start <= highest or (
            slot.stop <= variables and not written.isdisjoint(slot) and not read.isdisjoint(slot))

    for each in accesses:
        if each.is_pair and not each.name and (count := sum(map(is_spill_slot, each.slots()))):
            yield each.position, count


def find(body: Body, saves: Container[int]) -> dict[int, int]:
    """Returns how many of its two registers each unmarked pair spills or reloads, by its index."""
    texts = [each.text for index, each in enumerate(body.statements) if index not in saves]
    if not any(text.startswith(("ldp", "stp")) for text in texts):
        return {}
    has_frame_pointer = any(text.startswith(("mov x29, sp", "add x29, sp")) for text in texts)
    return {index: count for frame in ("sp", "x29")[:1 + has_frame_pointer]
            for index, count in _spills(list(_accesses(body, frame, saves)))}
