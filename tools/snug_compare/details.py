"""What the HTML report shows of a chosen function: its listings and its register pressure."""

import re
from collections.abc import Sequence
from typing import TypedDict

from . import views
from .assembly import Function
from .cache import digest, file_digest
from .compilers import STOCK, Variant
from .errors import CompareError
from .process import parallel_map
from .result import Result
from .units import Unit
from .workshop import Build, Workshop

# Listings make up most of the page, so only so many instructions of stock GCC's go in.
_MAX_INSTRUCTIONS = 100_000
_MAX_FUNCTIONS = 100

_FUNCTION_HEADER = re.compile(r";; Function .* \(\*?([^\s,()]+), funcdef_no=")
_PRESSURE = re.compile(r"\W*pressure bb (\d+) (\S+) limit (\d+) (before|after):([ \d]*)$")


class Curve(TypedDict):
    block: int
    registers: str
    limit: int
    before: list[int]
    after: list[int]


class Detail(TypedDict):
    curves: list[Curve]
    listings: list[list[tuple[str, str]]]  # Stock GCC's and snug's: each line's text and kind.


def read_pressure(dump: str) -> dict[str, list[Curve]]:
    """Returns the curves in the liveness pass's dump, by the function's assembler name."""
    curves: dict[str, dict[tuple[str, str], Curve]] = {}
    current: dict[tuple[str, str], Curve] = {}
    for line in dump.splitlines():
        if header := _FUNCTION_HEADER.match(line):
            current = curves.setdefault(header[1], {})
        elif found := _PRESSURE.match(line):
            block, registers, limit, moment, values = found.groups()
            curve = current.setdefault((block, registers), Curve(
                block=int(block), registers=registers, limit=int(limit), before=[], after=[]))
            curve["before" if moment == "before" else "after"] = list(map(int, values.split()))
    return {name: list(each.values()) for name, each in curves.items()}


def _pressure(workshop: Workshop, build: Build) -> dict[str, list[Curve]]:
    def dump() -> dict[str, list[Curve]]:
        with workshop.folder() as folder:
            flag = f"-fdump-rtl-snug_liveness-details={folder}/dump"
            try:
                workshop.run_compiler(build.unit, [*command, flag], folder / "out.s")
                return read_pressure((folder / "dump").read_text(errors="replace"))
            except (CompareError, FileNotFoundError):  # The pass is not on for this unit.
                return {}

    command, plugin = build.variant.command(build.unit), build.variant.plugin
    return workshop.cache.remember(
        ["curves", command, digest(build.text), plugin and file_digest(plugin)], dump)


def _listing(function: Function) -> list[tuple[str, str]]:
    text = " ".join(each.text for each in function.instructions)
    used = set(re.findall(r"[.\w]+", text))
    labels = {index: name for name, index in function.labels.items() if name in used}
    lines = []
    for index, instruction in enumerate(function.instructions):
        if index in labels:
            lines.append((f"{labels[index]}:", "label"))
        lines.append((instruction.text, instruction.kind))
    return lines


def _choose(result: Result, asked: re.Pattern[str] | None) -> dict[str, list[str]]:
    """Returns symbols by file: those ASKED for, then those that changed most."""
    def is_asked(located: views.Located) -> bool:
        return bool(asked and (asked.search(located[1].name) or asked.search(located[1].symbol)))

    def interest(located: views.Located) -> tuple[int, ...]:
        return is_asked(located), *map(abs, views.gain(located[1])), located[1].of(STOCK).spills

    chosen: dict[str, list[str]] = {}
    room = _MAX_INSTRUCTIONS
    for rank, located in enumerate(sorted(result.functions(), key=interest, reverse=True)):
        size = located[1].of(STOCK).instructions
        if size and (is_asked(located) or rank < _MAX_FUNCTIONS and size <= room):
            chosen.setdefault(located[0].name, []).append(located[1].symbol)
            room -= size
    return chosen


def collect(workshop: Workshop, result: Result, units: Sequence[Unit], stock: Variant,
            snug: Variant, asked: re.Pattern[str] | None) -> dict[tuple[str, str], Detail]:
    """Returns details by file and symbol."""
    def of_unit(unit: Unit) -> dict[tuple[str, str], Detail]:
        builds = [workshop.compile(unit, variant) for variant in (stock, snug)]
        functions = [build.functions() for build in builds]
        curves = _pressure(workshop, builds[1])
        return {(unit.name, symbol): Detail(
            curves=curves.get(symbol, []),
            listings=[_listing(each.get(symbol, Function())) for each in functions])
            for symbol in chosen[unit.name]}

    chosen = _choose(result, asked)
    found = parallel_map(of_unit, [unit for unit in units if unit.name in chosen], "listing",
                         workshop.jobs)
    return {key: detail for each in found for key, detail in each.items()}
