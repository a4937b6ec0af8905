"""Finds spills and reloads, and counts the registers that each one moves."""

import re
from collections.abc import Container

from . import pairs, parking
from .statements import Body
from .targets import Target

_CLANG_MARK = re.compile(r"(\d+)-byte (?:Folded )?(?:Spill|Reload)")
_RANGE = re.compile(r"(?:(?:st|l)mg %r|(?:st|ld)1\w* \{ ?[vz])(\d+)(?:, ?%r|\.\w+ ?- ?[vz])(\d+)")
_LIST = re.compile(r"(?:st|ld)1\w* \{(.*)\}")


def _registers(text: str) -> int:
    if text.startswith(("ldp", "stp")):
        return 2
    if ends := _RANGE.match(text):
        return (int(ends[2]) - int(ends[1])) % 32 + 1
    listed = _LIST.match(text)
    return listed[1].count(",") + 1 if listed else 1


def _of_clang(body: Body) -> dict[int, int]:
    # clang leaves its spills of SVE tuples without a comment. They need a scalable frame.
    is_scalable = any(each.text.startswith("addvl sp,") for each in body.statements)
    found = {}
    for index, (text, comment, _) in enumerate(body.statements):
        if comment and (mark := _CLANG_MARK.search(comment)):
            # Only one half of a pair may be a spill.
            half = pairs.register_bytes(text) == int(mark[1])
            found[index] = 1 if half else _registers(text)
        elif is_scalable and text.startswith(("ldr z", "str z")):
            found[index] = 1
    return found


def find(body: Body, target: Target, from_clang: bool, saves: Container[int]) -> dict[int, int]:
    """Returns a count by the statement's index. clang's SAVES are among its spills."""
    if from_clang:
        return _of_clang(body)
    found = dict.fromkeys(parking.find(body, target, saves), 1)
    if target.name == "aarch64":
        found |= pairs.find(body, saves)
    return found | {index: _registers(text) for index, (text, comment, _)
                    in enumerate(body.statements) if comment and "%sfp" in comment}
