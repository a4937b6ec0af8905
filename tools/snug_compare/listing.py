"""Lines up two listings of a function, with the source line of each instruction."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple, TypedDict

from . import kinds
from .assembly import Function
from .flow import Source
from .targets import Target

# difflib takes quadratic time, unless it may pass over the commonest lines.
_MAX_EXACT = 2000


Shown = tuple[str, str, int | None]  # Text, kind and count.


class Curve(TypedDict):
    """The register pressure in a block."""

    name: str
    lines: list[tuple[str, int]]  # The file and line of each instruction, until it has its name.
    registers: str
    limit: int
    before: list[int]
    after: list[int]


class Detail(TypedDict):
    """What the HTML page shows of a function."""

    file: str
    symbol: str
    curves: list[Curve]
    sources: list[tuple[str, str]]  # FILE:LINE, and its text.
    # The index of the source, then the line of stock GCC's listing and of snug's.
    diff: list[tuple[int | None, Shown | None, Shown | None]]
    clang: list[tuple[int | None, Shown]]


class Line(NamedTuple):
    text: str
    kind: str  # An instruction's kind, or "label".
    times: int | None  # How often it ran, if the program was traced.
    source: Source | None


class Row(NamedTuple):
    """A line of either listing, or of both."""

    source: Source | None
    before: Shown | None
    after: Shown | None


def lines(function: Function, target: Target, sources: Sequence[Source | None],
          blocks: Mapping[int, int] | None) -> list[Line]:
    """BLOCKS tells how often the block that starts at an instruction's index ran."""
    used = set(re.findall(r"[.\w]+", " ".join(each.text for each in function.instructions)))
    labels = {index: name for name, index in function.labels.items() if name in used}
    listed = []
    times = None if blocks is None else 0
    for index, (each, source) in enumerate(zip(function.instructions, sources)):
        times = (blocks or {}).get(index, times)
        if index in labels:
            listed.append(Line(f"{labels[index]}:", "label", times, None))
        listed.append(Line(each.text, kinds.of(each.text, target, each.spills, each.saves), times,
                           source))
    return listed


def diff(before: Sequence[Line], after: Sequence[Line]) -> list[Row]:
    """Operands are ignored: one spill less renames the registers of a whole function."""
    def keys(listing: Sequence[Line]) -> list[tuple[str, str, Source | None]]:
        return [("" if line.kind == "label" else line.text.partition(" ")[0], line.kind,
                 line.source) for line in listing]

    matcher = SequenceMatcher(None, keys(before), keys(after), len(after) > _MAX_EXACT)
    rows: list[Row] = []
    for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        old, new = before[old_start:old_end], after[new_start:new_end]
        if change == "equal":
            rows += (Row(left.source, left[:3], right[:3]) for left, right in zip(old, new))
        else:
            rows += (Row(line.source, line[:3], None) for line in old)
            rows += (Row(line.source, None, line[:3]) for line in new)
    return rows
