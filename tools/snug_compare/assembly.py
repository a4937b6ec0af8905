"""Reads the assembly that GCC (with -fverbose-asm) and clang write, and counts what is in it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from . import saves, spills
from .statements import Body, Statement
from .targets import Target

_FUNCTION_TYPE = re.compile(r'\.type\s+"?(.+?)"?\s*,\s*[@%]function')
_LABEL = re.compile(r'(?:"([^"]+)"|([^\s:"]+)):(?:\s+|$)')
# An indirect jump is left out, since it may lead to the next instruction.
_NO_FALL_THROUGH = re.compile(r"(b|j|jg|tail) |jmp [^*]|ret|br %r14|jr ra")
_COLD_PART = re.compile(r"\.cold(\.\d+)?$")


class Counts(NamedTuple):
    spills: int = 0  # Registers spilled and reloaded.
    copies: int = 0  # Between two registers of one bank.
    moves: int = 0  # The copies of FP and vector registers.
    instructions: int = 0
    code_size: int = 0
    frame_size: int = 0
    saves: int = 0  # Registers saved by prologues and restored by epilogues.


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts)))


class Instruction(NamedTuple):
    text: str  # Without its comment, and with single spaces.
    kind: str  # "spill", "save", "move", "copy" (of an integer register) or "".
    line: int  # Counted from 0.
    registers: int = 1  # How many a spill or a save moves.

    @property
    def spills(self) -> int:
        return self.registers if self.kind == "spill" else 0

    @property
    def saves(self) -> int:
        return self.registers if self.kind == "save" else 0


@dataclass
class Function:
    """A function's instructions, with those of its cold part."""

    instructions: list[Instruction] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)  # The index of the next instruction.

    def counts(self) -> Counts:
        kinds = [instruction.kind for instruction in self.instructions]
        moves = kinds.count("move")
        return Counts(sum(each.spills for each in self.instructions), kinds.count("copy") + moves,
                      moves, len(kinds), saves=sum(each.saves for each in self.instructions))

    def _destination(self, index: int, target: Target) -> int | None:
        text = self.instructions[index].text
        return self.labels.get(re.split(r"[ ,]", text)[-1]) if target.branch.match(text) else None

    def _leads_to(self, start: int, end: int, target: Target) -> bool:
        """Cold code that is laid out last also branches back, but no path in between reaches it."""
        reached: set[int | None] = {start}
        for index in range(start, end):
            if index in reached:
                reached.add(self._destination(index, target))
                if not _NO_FALL_THROUGH.match(self.instructions[index].text):
                    reached.add(index + 1)
        return end in reached

    def loops(self, target: Target) -> list[list[Instruction]]:
        """Returns the loops that are laid out in one stretch, and hold no other such."""
        spans: list[tuple[int, int]] = []
        for end in range(len(self.instructions)):
            start = self._destination(end, target)
            if (start is not None and start <= end and (not spans or spans[-1][1] < start)
                    and self._leads_to(start, end, target)):
                spans.append((start, end))
        return [self.instructions[start:end + 1] for start, end in spans]


def owner(symbol: str) -> str:
    """Returns the function that SYMBOL is, or is the cold part of."""
    return _COLD_PART.sub("", symbol)


def _classified(body: Body, target: Target, from_clang: bool) -> Function:
    saved = saves.find(body, target, from_clang)
    spilled = spills.find(body, target, from_clang, saved)

    def instruction(index: int, statement: Statement) -> Instruction:
        text, _, line = statement
        if index in saved:
            return Instruction(text, "save", line, saved[index])
        if index in spilled:
            return Instruction(text, "spill", line, spilled[index])
        return Instruction(text, "move" if target.move.match(text)
                           else "copy" if target.integer_copy.match(text) else "", line)

    return Function([instruction(*each) for each in enumerate(body.statements)], body.labels)


def _statements(assembly: str, target: Target) -> Iterator[Statement]:
    """Yields each label, directive and instruction."""
    for number, line in enumerate(assembly.split("\n")):
        line = line.lstrip()
        if not line or line[0] == "#" or line.startswith((".cfi", "//")):
            continue
        code, has_comment, comment = line.partition(target.comment)
        while ":" in code and (label := _LABEL.match(code)):
            yield Statement(f"{label[1] or label[2]}:", None, number)
            code = code[label.end():]
        # Inline assembly may put several instructions on a line.
        for part in (code,) if code.startswith(".") else code.split(";"):
            if words := part.split():
                yield Statement(" ".join(words), comment if has_comment else None, number)


def parse(assembly: str, target: Target, from_clang: bool = False) -> dict[str, Function]:
    """Returns the functions of ASSEMBLY by their assembler names."""
    bodies: dict[str, Body] = {}
    declared, keep_vectors = set(), set()
    current = None
    for statement in _statements(assembly, target):
        code = statement.text
        if code[-1] == ":":
            label = code[:-1]
            if label in declared and not label.startswith(".L"):
                current = bodies.setdefault(owner(label), Body())
                current.keeps_vectors |= label in keep_vectors
            elif current:
                current.labels[label] = len(current.statements)
        elif code[0] != ".":
            if current:
                current.statements.append(statement)
        elif code.startswith(".size "):
            if code[6:].partition(",")[0].strip('" ') in declared:
                current = None
        elif code.startswith((".variant_pcs ", ".variant_cc ")):
            keep_vectors.add(code.partition(" ")[2].strip('"'))
        elif found := _FUNCTION_TYPE.match(code):
            declared.add(found[1])
    return {name: _classified(body, target, from_clang) for name, body in bodies.items()}
