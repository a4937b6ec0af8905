"""Places GCC's instructions in their blocks, loops and source lines, from -dA's comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from .assembly import Function

_COMMENT = re.compile(
    r"(?:#|//) (?:BLOCK (?P<block>\d+)(?:, count:(?P<count>\d+))?.* seq:(?P<sequence>\d+)"
    r"|SUCC:(?P<successors>.*)|(?P<file>[^\s\"][^\"]*?):(?P<line>\d+): (?P<text>.*))")
_SUCCESSOR = re.compile(r" (\d+)(?= |$)")


class Source(NamedTuple):
    file: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(eq=False)
class Block:
    count: int = 0  # How often it ran, if there is a profile.
    successors: list[int] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    depth: int = 0  # How many loops it is in.
    loop: Source | None = None  # The line that names the innermost of them.


class Place(NamedTuple):
    block: Block
    source: Source | None


def _cycles(blocks: dict[int, Block], among: set[int]) -> Iterator[set[int]]:
    """Yields the strongly connected components that hold a cycle, by Kosaraju's algorithm."""
    successors = {each: [other for other in blocks[each].successors if other in among]
                  for each in among}
    predecessors: dict[int, list[int]] = {each: [] for each in among}
    finished, seen = [], set()
    stack = [(each, False) for each in among]
    while stack:
        number, leaving = stack.pop()
        if leaving:
            finished.append(number)
        elif number not in seen:
            seen.add(number)
            stack.append((number, True))
            for other in successors[number]:
                predecessors[other].append(number)
                stack.append((other, False))
    for root in reversed(finished):
        component, pending = set(), [root]
        while pending:
            if (number := pending.pop()) in seen:
                seen.remove(number)
                component.add(number)
                pending += predecessors[number]
        if len(component) > 1 or component and root in successors[root]:
            yield component


def _name(blocks: dict[int, Block], loop: set[int], inner: list[set[int]]) -> Source | None:
    """Prefers the line of an exit test: scheduling moves no branch, so builds agree on it."""
    own = [blocks[number] for number in loop.difference(*inner) if blocks[number].sources]
    tests = [block.sources[-1] for block in own if not loop.issuperset(block.successors)]
    return min(tests or [source for block in own for source in block.sources], default=None)


def _find_loops(blocks: dict[int, Block]) -> None:
    """The loops in a loop are the cycles that are left without the blocks that it is entered at."""
    entered_from: dict[int, list[int]] = {number: [] for number in blocks}
    for number, block in blocks.items():
        for other in block.successors:
            entered_from.setdefault(other, []).append(number)
    pending = list(_cycles(blocks, set(blocks)))
    while pending:
        loop = pending.pop()
        entries = {each for each in loop if not loop.issuperset(entered_from[each])}
        inner = list(_cycles(blocks, loop - (entries or {min(loop)})))
        name = _name(blocks, loop, inner)
        for number in loop:
            blocks[number].depth += 1
            blocks[number].loop = name or blocks[number].loop
        pending += inner


def places(assembly: str, functions: dict[str, Function]) -> dict[str, list[Place]]:
    """Returns a place for each instruction. clang's are in no loop, and on no source line."""
    wanted = {each.line for function in functions.values() for each in function.instructions}
    found: dict[int, Place] = {}
    graphs: list[dict[int, Block]] = [{}]
    block, source = Block(), None
    for number, line in enumerate(assembly.split("\n")):
        if number in wanted:
            found[number] = Place(block, source)
        elif line.startswith("\t.size\t"):
            block, source = Block(), None
        elif comment := _COMMENT.match(line):
            if comment["block"]:
                if comment["sequence"] == "0":
                    graphs.append({})
                block = graphs[-1][int(comment["block"])] = Block(int(comment["count"] or 0))
            elif comment["file"]:
                source = Source(comment["file"], int(comment["line"]), comment["text"].strip())
                block.sources.append(source)
            else:
                block.successors = list(map(int, _SUCCESSOR.findall(comment["successors"])))
    for graph in graphs:
        _find_loops(graph)
    return {symbol: [found[each.line] for each in function.instructions]
            for symbol, function in functions.items()}
