"""What the HTML report shows of a chosen function: its listings, and its register pressure."""

import os
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from . import flow, hot_views, listing, views
from .assembly import Function
from .cache import digest, file_digest
from .compilers import CLANG, SNUG, STOCK, Variant
from .errors import CompareError
from .flow import Source
from .listing import Curve, Detail, Line
from .process import parallel_map
from .result import Result
from .static import original
from .units import Unit
from .workshop import Build, Workshop

# Listings make up most of the page, so only so many instructions of stock GCC's go in.
_MAX_INSTRUCTIONS = 100_000
_MAX_FUNCTIONS = 100
_MAX_HOT = 30

_FUNCTION_HEADER = re.compile(r";; Function .* \(\*?([^\s,()]+), funcdef_no=")
_INSTRUCTION = re.compile(r"\(\w*insn\S* \d+ \d+ \d+ (\d+) ")
_LOCATION = re.compile(r'"([^"]+)":(\d+):\d+')
_CLANG_LOCATION = re.compile(r"\s+\.loc\s.*(?:#|//) (.+?):(\d+):\d+")
_PRESSURE = re.compile(r"\W*pressure bb (\d+) (\S+) limit (\d+) (before|after):([ \d]*)$")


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


def _blocks(result: Result, variant: str, file: str, symbol: str) -> Counter[int] | None:
    """Returns the counts of a function's blocks over all benchmarks, if VARIANT was traced."""
    runs, traced = hot_views.in_every_run(result)
    counts: Counter[int] = Counter()
    for run in runs:
        counts.update(run.blocks.get((variant, file, symbol), {}))
    return counts if variant in traced else None


def _clang_sources(workshop: Workshop, build: Build) -> dict[str, list[Source | None]]:
    """Returns the source line of each instruction, from a second build that has line tables."""
    try:
        build = workshop.compile(build.unit, replace(
            build.variant, flags=(*build.variant.flags, "-gline-tables-only")))
    except CompareError:
        return {}
    sources: list[Source | None] = [None]
    for line in build.text.split("\n"):
        found = _CLANG_LOCATION.match(line)
        sources.append(Source(found[1], int(found[2]), "") if found and int(found[2])
                       else sources[-1])
    return {symbol: [sources[each.line] for each in function.instructions]
            for symbol, function in build.functions().items()}


def _detail(file: str, symbol: str, curves: list[Curve], lines: Mapping[str, list[Line]]) -> Detail:
    def index(source: Source | None) -> int | None:
        if not source:
            return None
        return sources.setdefault(os.path.basename(str(source)), (len(sources), source.text))[0]

    sources: dict[str, tuple[int, str]] = {}
    diff = [(index(row.source), row.before, row.after)
            for row in listing.diff(lines[STOCK], lines[SNUG])]
    clang = [(index(line.source), line[:3]) for line in lines.get(CLANG, [])]
    return Detail(file=file, symbol=symbol, curves=curves,
                  sources=[(name, text) for name, (_, text) in sources.items()],
                  diff=diff, clang=clang)


def _choose(result: Result, asked: re.Pattern[str] | None) -> list[tuple[str, str]]:
    """Returns files and symbols: the hottest, those ASKED for, then those that changed most."""
    def is_asked(located: views.Located) -> bool:
        return bool(asked and (asked.search(located[1].name) or asked.search(located[1].symbol)))

    def interest(located: views.Located) -> tuple[int, ...]:
        file, function = located
        cycles = hot.get((file.name, original(function.symbol)), 0)
        # Of a function's clones, the one that runs most comes first.
        blocks = _blocks(result, STOCK, file.name, function.symbol) if cycles else None
        return (cycles if blocks else 0, sum(blocks.values()) if blocks else 0,
                is_asked(located), *map(abs, views.gain(function)), function.of(STOCK).spills)

    spots = [spot for spot in hot_views.merged(hot_views.in_every_run(result)[0]) if spot.file]
    hot = {(spot.file, spot.symbol): spot.of(STOCK).modelled_cycles for spot in spots[:_MAX_HOT]}
    chosen = []
    room = _MAX_INSTRUCTIONS
    for rank, located in enumerate(sorted(result.functions(), key=interest, reverse=True)):
        size = located[1].of(STOCK).instructions
        if size and (is_asked(located) or not rank or rank < _MAX_FUNCTIONS and size <= room):
            chosen.append((located[0].name, located[1].symbol))
            room -= size
    return chosen


def collect(workshop: Workshop, result: Result, units: Sequence[Unit],
            variants: Mapping[str, Variant], asked: re.Pattern[str] | None) -> list[Detail]:
    def of_unit(unit: Unit) -> dict[tuple[str, str], Detail]:
        builds = {name: workshop.compile(unit, variants[name])
                  for name in (STOCK, SNUG, CLANG) if name in variants}
        functions = {name: build.functions() for name, build in builds.items()}
        places = {name: flow.places(builds[name].text, functions[name]) for name in (STOCK, SNUG)}
        sources = {name: {symbol: [place.source for place in each] for symbol, each in own.items()}
                   for name, own in places.items()}
        if CLANG in builds:
            sources[CLANG] = _clang_sources(workshop, builds[CLANG])
        curves = _pressure(workshop, builds[SNUG])

        def lines(name: str, symbol: str) -> list[Line]:
            symbol = original(symbol) if name == CLANG else symbol
            function, known = functions[name].get(symbol, Function()), sources[name].get(symbol, [])
            size = len(function.instructions)
            return listing.lines(function, variants[STOCK].gcc.target,
                                 known if len(known) == size else [None] * size,
                                 _blocks(result, name, unit.name, symbol))

        def detail(symbol: str) -> Detail:
            for curve in curves.get(symbol, []):
                curve["name"] = _block_name(curve["lines"], places[SNUG].get(symbol, []))
                curve["lines"] = []
            return _detail(unit.name, symbol, curves.get(symbol, []),
                           {name: lines(name, symbol) for name in builds})

        return {(file, symbol): detail(symbol) for file, symbol in chosen if file == unit.name}

    chosen = _choose(result, asked)
    files = {file for file, _ in chosen}
    found = {key: detail for each in parallel_map(
        of_unit, [unit for unit in units if unit.name in files], "listing", workshop.jobs)
        for key, detail in each.items()}
    return [found[key] for key in chosen]
