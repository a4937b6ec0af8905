"""Finds the saves and restores of callee-saved registers.

CFI directives would not do: clang writes none for C on s390x, and any build may turn them off.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .statements import Body, Statement
from .targets import Target


class _Rules(NamedTuple):
    """A transfer has the groups "store" (empty for a load), "registers" and perhaps "slot"."""

    transfers: list[re.Pattern[str]]
    preserved: re.Pattern[str]
    preserved_by_vector_calls: re.Pattern[str]


class _Transfer(NamedTuple):
    position: int
    is_store: bool
    registers: list[str]
    slot: str


def _rules(transfers: list[str], preserved: str, by_vector_calls: str = "") -> _Rules:
    return _Rules(list(map(re.compile, transfers)), re.compile(preserved),
                  re.compile(by_vector_calls or preserved))


_RULES = {
    "s390x": _rules(
        [r"(?:(?P<store>st)|l)mg (?P<registers>%r\d+, ?%r\d+),",
         r"(?:(?P<store>st)|l)(?:g|dy?) (?P<registers>%[rf]\d+), ?(?P<slot>.*)",
         r"(?P<store>ldgr) %f\d+, ?(?P<registers>%r\d+)", r"(?P<store>)lgdr (?P<registers>%r\d+),"],
        r"r([6-9]|1\d)|f([89]|1\d)"),
    "aarch64": _rules(
        [r"(?:(?P<store>st)|ld)[rp] (?P<registers>[\w, ]+), \[(?:sp|x29)"
         r"(?:, #?(?P<slot>\d+)|, #?-\d+)?"],
        r"x(19|2\d|30)|d([89]|1[0-5])",
        r"x(19|2\d|30)|d([89]|1[0-5])|[qz]([89]|1\d|2[0-3])|p([4-9]|1\d)"),
    "riscv64": _rules(
        [r"f?(?:(?P<store>s)|l)[dw] (?P<registers>\w+), ?(?P<slot>-?\d+)\(sp\)",
         r"v(?:(?P<store>s)|l)[1248]r(?:e\d+)?\.v (?P<registers>v\d+),"],
        r"ra|f?s\d+", r"ra|f?s\d+|v([1-7]|2[4-9]|3\d)"),
    "x86_64": _rules(
        [r"(?:(?P<store>push)|pop)q? (?P<registers>%?\w+)$",
         r"(?P<store>movq) (?P<registers>%\w+), (?P<slot>-?\d*\(%r[sb]p\))$",
         r"(?P<store>)movq (?P<slot>-?\d*\(%r[sb]p\)), (?P<registers>%\w+)$"],
        r"rb[xp]|r1[2-5]"),
}

# These serve no other end.
_FRAME_ONLY = re.compile(r"leaveq?$|(?:call t0, ?|tail )__riscv_(?:save|restore)_(?P<count>\d+)"
                         r"|cm\.p\w+ \{ra(?:, ?(?:s0-)?s(?P<last>\d+))?\}")
# clang marks the other saves as it marks spills.
_UNMARKED_BY_CLANG = ("stmg", "lmg", "push", "pop")
_VECTOR_GROUP = re.compile(r"v[sl]([248])r")


def _registers(text: str, listed: str) -> list[str]:
    names = re.findall(r"\w+", listed)
    if text.startswith(("stmg", "lmg")):
        return [f"r{number}" for number in range(int(names[0][1:]), int(names[1][1:]) + 1)]
    if group := _VECTOR_GROUP.match(text):
        return [f"v{int(names[0][1:]) + step}" for step in range(int(group[1]))]
    return names


def _may_save(statement: Statement, from_clang: bool) -> bool:
    if from_clang:
        return (statement.text.startswith(_UNMARKED_BY_CLANG)
                or "-byte " in (statement.comment or ""))
    # GCC makes prologues and epilogues from bare registers, so their operands have no names.
    return statement.comment is not None and not statement.comment.partition("\t")[0].strip(", ")


def _transfers(body: Body, target: Target, from_clang: bool) -> Iterator[_Transfer]:
    rules = _RULES[target.name]
    preserved = rules.preserved_by_vector_calls if body.keeps_vectors else rules.preserved
    for index, statement in enumerate(body.statements):
        if _may_save(statement, from_clang):
            for found in filter(None, (each.match(statement.text) for each in rules.transfers)):
                names = _registers(statement.text, found["registers"])
                if names := list(filter(preserved.fullmatch, names)):
                    yield _Transfer(index, bool(found["store"]), names,
                                    found.groupdict().get("slot") or "0")


def _is_used_next(body: Body, transfer: _Transfer, target: Target) -> bool:
    """Whether the block goes on to use what was loaded. A return's use does not count."""
    mention = re.compile(rf"\b({'|'.join(transfer.registers)})\b")
    for index in range(transfer.position + 1, len(body.statements)):
        text = body.statements[index].text
        if target.branch.match(text):
            break
        if mention.search(text):
            return True
    return False


def _of_clang(body: Body, transfers: list[_Transfer], target: Target) -> Iterator[_Transfer]:
    """clang has one prologue, so a register's first store saves it, in the slot for that alone."""
    saved: set[str] = set()
    slots = []
    for each in transfers:
        if each.is_store and saved.isdisjoint(each.registers):
            saved.update(each.registers)
            slots.append((each.registers, each.slot))
            yield each
    for each in transfers:
        if not each.is_store and (
                body.statements[each.position].text.startswith(_UNMARKED_BY_CLANG)
                or (each.registers, each.slot) in slots and not _is_used_next(body, each, target)):
            yield each


def find(body: Body, target: Target, from_clang: bool) -> dict[int, int]:
    """Returns how many registers each saving or restoring statement moves, by its index."""
    transfers = list(_transfers(body, target, from_clang))
    found = {each.position: len(each.registers)
             for each in (_of_clang(body, transfers, target) if from_clang else transfers)}
    for index, statement in enumerate(body.statements):
        if whole := _FRAME_ONLY.match(statement.text):
            others = int(whole["last"]) + 1 if whole["last"] else int(whole["count"] or 0)
            found[index] = 1 + others
    return found
