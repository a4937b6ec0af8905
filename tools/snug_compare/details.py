"""What the HTML report shows of a chosen function: a diff, and its register pressure."""

import os
import re
import statistics
from collections import defaultdict
from collections.abc import Sequence
from typing import TypedDict

from . import flow, listing, views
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
_INSTRUCTION = re.compile(r"\(\w*insn\S* \d+ \d+ \d+ (\d+) ")
_LOCATION = re.compile(r'"([^"]+)":(\d+):\d+')
_PRESSURE = re.compile(r"\W*pressure bb (\d+) (\S+) limit (\d+) (before|after):([ \d]*)$")


class Curve(TypedDict):
    name: str
    lines: list[tuple[str, int]]  # The file and line of each instruction, until it has its name.
    registers: str
    limit: int
    before: list[int]
    after: list[int]


class Detail(TypedDict):
    curves: list[Curve]
    sources: list[tuple[str, str]]  # FILE:LINE, and its text.
    # The index of the source, then the text and kind in stock GCC's listing and in snug's.
    diff: list[tuple[int | None, tuple[str, str] | None, tuple[str, str] | None]]


def read_pressure(dump: str) -> dict[str, list[Curve]]:
    """Returns the curves in the liveness pass's dump, by the function's assembler name."""
    curves: dict[str, dict[tuple[str, str], Curve]] = {}
    current: dict[tuple[str, str], Curve] = {}
    lines: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)  # By block.
    block = ""
    for line in dump.splitlines():
        if header := _FUNCTION_HEADER.match(line):
            current, lines = curves.setdefault(header[1], {}), defaultdict(list)
        elif found := _PRESSURE.match(line):
            number, registers, limit, moment, values = found.groups()
            curve = current.setdefault((number, registers), Curve(
                name="", lines=lines[number], registers=registers, limit=int(limit), before=[],
                after=[]))
            curve["before" if moment == "before" else "after"] = list(map(int, values.split()))
        else:
            if start := _INSTRUCTION.match(line):
                block = start[1]
            if location := _LOCATION.search(line):
                lines[block].append((location[1], int(location[2])))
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
    return workshop.cache.remember(["curves", file_digest(__file__), command, digest(build.text),
                                    plugin and file_digest(plugin)], dump)


def _block_name(lines: Sequence[tuple[str, int]], places: Sequence[flow.Place]) -> str:
    """Blocks are renumbered after the pass, so the loop is the one that most of LINES end up in."""
    if not lines:
        return "code without source lines"
    file = statistics.mode(name for name, _ in lines)
    numbers = {number for name, number in lines if name == file}
    extent = (f"lines {min(numbers)}-{max(numbers)}" if len(numbers) > 1
              else f"line {min(numbers)}") + f" of {os.path.basename(file)}"
    loops = [place.block.loop for place in places
             if place.source and place.source.file == file and place.source.line in numbers]
    loop = statistics.mode(loops) if loops else None
    return f"the loop at {os.path.basename(str(loop))} ({extent})" if loop else extent


def _detail(curves: list[Curve], functions: Sequence[Function],
            places: Sequence[Sequence[flow.Place]]) -> Detail:
    rows = listing.diff(*map(listing.lines, functions, places))
    sources = {source: index for index, source in enumerate(
        dict.fromkeys(row.source for row in rows if row.source))}
    for curve in curves:
        curve["name"], curve["lines"] = _block_name(curve["lines"], places[1]), []
    return Detail(
        curves=curves,
        sources=[(os.path.basename(str(source)), source.text) for source in sources],
        diff=[(sources[row.source] if row.source else None, row.before, row.after) for row in rows])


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
        places = [flow.places(build.text, each) for build, each in zip(builds, functions)]
        return {(unit.name, symbol): _detail(
            curves.get(symbol, []), [each.get(symbol, Function()) for each in functions],
            [each.get(symbol, []) for each in places]) for symbol in chosen[unit.name]}

    chosen = _choose(result, asked)
    found = parallel_map(of_unit, [unit for unit in units if unit.name in chosen], "listing",
                         workshop.jobs)
    return {key: detail for each in found for key, detail in each.items()}
