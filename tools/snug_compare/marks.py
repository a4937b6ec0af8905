"""Labels assembly before it is linked, so that the program's symbols tell where things are."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from . import flow
from .assembly import Function
from .elf import Symbol
from .workshop import Build

SPILL, SAVE = "snug.spill.", "snug.save."  # Then the number of registers, a dot and the line.
BLOCK = "snug.block."  # Then the build, the line and the index in the function, between dots.


class Site(NamedTuple):
    """Where an instruction comes from."""

    file: str  # Empty for a library.
    symbol: str
    loop: flow.Source | None = None

    @property
    def function(self) -> "Site":
        return Site(self.file, self.symbol)


def _blocks(build: Build, functions: dict[str, Function],
            number: int) -> Iterator[tuple[int, str, Site]]:
    """Yields the line of assembly at which each block starts, and a label for it."""
    branch = build.variant.gcc.target.branch
    for symbol, places in flow.places(build.text, functions).items():
        instructions, labelled = functions[symbol].instructions, {0}
        labelled.update(functions[symbol].labels.values())
        for index, (instruction, place) in enumerate(zip(instructions, places)):
            if (index in labelled or place.block is not places[index - 1].block
                    or branch.match(instructions[index - 1].text)):
                yield (instruction.line, f"{BLOCK}{number}.{instruction.line}.{index}",
                       Site(build.unit.name, symbol, place.block.loop))


def sites(builds: Sequence[Build]) -> dict[str, Site]:
    """Returns what each BLOCK label stands for."""
    return {label: site for number, build in enumerate(builds)
            for _, label, site in _blocks(build, build.functions(), number)}


def index_of(label: str) -> int:
    """Returns the index, in its function, of the instruction at a BLOCK label."""
    return int(label.rpartition(".")[2])


def registers_moved(symbols: Iterable[Symbol], kind: str) -> Counter[int]:
    """Returns, by address, the count of each instruction that is labelled KIND: SPILL or SAVE."""
    return Counter({each.address: int(each.name.removeprefix(kind).partition(".")[0])
                    for each in symbols if each.name.startswith(kind)})


def marked(build: Build, number: int) -> str:
    """NUMBER is the build's place among those of the program."""
    functions = build.functions()
    labels = {(line, label) for line, label, _ in _blocks(build, functions, number)} | {
        (each.line, f"{SPILL if each.spills else SAVE}{each.registers}.{each.line}")
        for function in functions.values()
        for each in function.instructions if each.spills or each.saves}
    lines = build.text.split("\n")
    for line, label in sorted(labels):
        # Inline assembly may repeat its lines with .rept.
        lines[line] = f".ifndef {label}\n{label}:\n.endif\n{lines[line]}"
    return "\n".join(lines)
