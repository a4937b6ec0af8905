"""Lines up two listings of a function, with the source line of each instruction."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from .assembly import Function
from .flow import Place, Source

# difflib takes quadratic time, unless it may pass over the commonest lines.
_MAX_EXACT = 2000


class Line(NamedTuple):
    text: str
    kind: str  # An instruction's kind, or "label".
    source: Source | None


class Row(NamedTuple):
    """A line of either listing, or of both."""

    source: Source | None
    before: tuple[str, str] | None  # Text and kind.
    after: tuple[str, str] | None


def lines(function: Function, places: Sequence[Place]) -> list[Line]:
    used = set(re.findall(r"[.\w]+", " ".join(each.text for each in function.instructions)))
    labels = {index: name for name, index in function.labels.items() if name in used}
    listed = []
    for index, (instruction, place) in enumerate(zip(function.instructions, places)):
        if index in labels:
            listed.append(Line(f"{labels[index]}:", "label", None))
        listed.append(Line(instruction.text, instruction.kind, place.source))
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
            rows += (Row(left.source, left[:2], right[:2]) for left, right in zip(old, new))
        else:
            rows += (Row(line.source, line[:2], None) for line in old)
            rows += (Row(line.source, None, line[:2]) for line in new)
    return rows
