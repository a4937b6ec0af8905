"""Labels assembly before it is linked, so that the program's symbols tell where things are."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from . import flow
from .elf import Symbol
from .workshop import Build

SPILL, SAVE = "snug.spill.", "snug.save."  # Then the number of registers, a dot and the line.
BLOCK = "snug.block."


class Site(NamedTuple):
    """Where an instruction comes from."""

    file: str  # Empty for a library.
    symbol: str
    loop: flow.Source | None = None

    @property
    def function(self) -> "Site":
        return Site(self.file, self.symbol)


def _blocks(build: Build) -> Iterator[tuple[int, Site]]:
    """Yields the line of assembly at which each block starts."""
    functions = build.functions()
    for symbol, places in flow.places(build.text, functions).items():
        previous = None
        for instruction, place in zip(functions[symbol].instructions, places):
            if place.block is not previous:
                yield instruction.line, Site(build.unit.name, symbol, place.block.loop)
            previous = place.block


def sites(builds: Sequence[Build]) -> dict[str, Site]:
    """Returns what each BLOCK label stands for."""
    return {f"{BLOCK}{number}.{line}": site
            for number, build in enumerate(builds) for line, site in _blocks(build)}


def registers_moved(symbols: Iterable[Symbol], kind: str) -> Counter[int]:
    """Returns, by address, the count of each instruction that is labelled KIND: SPILL or SAVE."""
    return Counter({each.address: int(each.name.removeprefix(kind).partition(".")[0])
                    for each in symbols if each.name.startswith(kind)})


def marked(build: Build, number: int) -> str:
    """NUMBER is the build's place among those of the program."""
    labels = {(line, f"{BLOCK}{number}.{line}") for line, _ in _blocks(build)} | {
        (each.line, f"{SPILL if each.spills else SAVE}{each.registers}.{each.line}")
        for function in build.functions().values()
        for each in function.instructions if each.spills or each.saves}
    lines = build.text.split("\n")
    for line, label in sorted(labels):
        # Inline assembly may repeat its lines with .rept.
        lines[line] = f".ifndef {label}\n{label}:\n.endif\n{lines[line]}"
    return "\n".join(lines)
