"""Reads the assembly that GCC (with -fverbose-asm) and clang write, and counts what is in it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from .targets import Target

_FUNCTION_TYPE = re.compile(r'\.type\s+"?(.+?)"?\s*,\s*[@%]function')
_LABEL = re.compile(r'(?:"([^"]+)"|([^\s:"]+)):(?:\s+|$)')
_COLD_PART = re.compile(r"\.cold(\.\d+)?$")
_CLANG_SPILL = re.compile(r"-byte (Folded )?(Spill|Reload)")


class Counts(NamedTuple):
    spills: int = 0  # Spills and reloads.
    copies: int = 0  # Between two registers of one bank.
    moves: int = 0  # The copies of FP and vector registers.
    instructions: int = 0
    code_size: int = 0
    frame_size: int = 0


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts)))


class Instruction(NamedTuple):
    text: str  # Without its comment, and with single spaces.
    kind: str  # "spill", "move", "copy" (of an integer register) or "".
    line: int  # Counted from 0.


@dataclass
class Function:
    """A function's instructions, with those of its cold part."""

    instructions: list[Instruction] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)  # The index of the next instruction.

    def counts(self) -> Counts:
        kinds = [instruction.kind for instruction in self.instructions]
        moves = kinds.count("move")
        return Counts(kinds.count("spill"), kinds.count("copy") + moves, moves, len(kinds))

    def loops(self, target: Target) -> list[list[Instruction]]:
        """Returns the stretches from a label to a branch back to it that hold no other such."""
        spans: list[tuple[int, int]] = []
        for end, instruction in enumerate(self.instructions):
            if target.branch.match(instruction.text):
                label = re.split(r"[ ,]", instruction.text)[-1]
                start = self.labels.get(label, end + 1)
                if start <= end and (not spans or spans[-1][1] < start):
                    spans.append((start, end))
        return [self.instructions[start:end + 1] for start, end in spans]


def owner(symbol: str) -> str:
    """Returns the function that SYMBOL is, or is the cold part of."""
    return _COLD_PART.sub("", symbol)


def _kind(text: str, comment: str, target: Target, from_clang: bool) -> str:
    spills = _CLANG_SPILL.search(comment) if from_clang else "%sfp" in comment
    if spills or target.bank_move.match(text):
        return "spill"
    if target.move.match(text):
        return "move"
    return "copy" if target.integer_copy.match(text) else ""


def _mark_tuple_spills(function: Function) -> None:
    """clang leaves its spills of SVE tuples without a comment. They need a scalable frame."""
    if any(each.text.startswith("addvl sp,") for each in function.instructions):
        function.instructions = [
            each._replace(kind="spill") if each.text.startswith(("ldr z", "str z")) else each
            for each in function.instructions]


def _statements(assembly: str, target: Target) -> Iterator[tuple[int, str, str]]:
    """Yields the line number, code and comment of each label, directive and instruction."""
    for number, line in enumerate(assembly.split("\n")):
        line = line.lstrip()
        if not line or line[0] == "#" or line.startswith((".cfi", "//")):
            continue
        code, _, comment = line.partition(target.comment)
        while ":" in code and (label := _LABEL.match(code)):
            yield number, f"{label[1] or label[2]}:", ""
            code = code[label.end():]
        # Inline assembly may put several instructions on a line.
        for part in (code,) if code.startswith(".") else code.split(";"):
            if words := part.split():
                yield number, " ".join(words), comment


def parse(assembly: str, target: Target, from_clang: bool = False) -> dict[str, Function]:
    """Returns the functions of ASSEMBLY by their assembler names."""
    functions: dict[str, Function] = {}
    declared = set()
    current = None
    for line, code, comment in _statements(assembly, target):
        if code[-1] == ":":
            label = code[:-1]
            if label in declared and not label.startswith(".L"):
                current = functions.setdefault(owner(label), Function())
            elif current:
                current.labels[label] = len(current.instructions)
        elif code[0] != ".":
            if current:
                kind = _kind(code, comment, target, from_clang)
                current.instructions.append(Instruction(code, kind, line))
        elif code.startswith(".size "):
            if code[6:].partition(",")[0].strip('" ') in declared:
                current = None
        elif found := _FUNCTION_TYPE.match(code):
            declared.add(found[1])
    if from_clang:
        for function in functions.values():
            _mark_tuple_spills(function)
    return functions
