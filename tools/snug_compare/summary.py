"""The default text report: what fits on about one screen."""

import os
import textwrap
from collections.abc import Iterator, Sequence

from . import changes, hot_views, views
from .compilers import CLANG, NO_SCHED, SNUG, STOCK
from .kinds import KINDS
from .result import Hotspot, Result
from .tables import Cell, Table, percent, printable

WIDTH = 100
_ROWS = 5
_LOOPS = 3
_FAILURES = 3
_MESSAGE_LINES = 3
_MAIN = (NO_SCHED, SNUG, CLANG)


def wrapped(text: str, lines: int | None = None, indent: str = "") -> str:
    return textwrap.fill(printable(text), WIDTH, break_on_hyphens=False, max_lines=lines,
                         placeholder=" ...", initial_indent=indent, subsequent_indent=indent) + "\n"


def _totals(result: Result) -> Table:
    def cell(before: int, after: int) -> str:
        return f"{after:,}" + (f" ({percent(before, after, 0)})" if after != before else "")

    figures = ("spills", "saves", "copies", "instructions", "code_size")
    table = Table(f"In the code (files: {len(result.files):,}), for {result.target}",
                  ["variant", *(views.HEADINGS[name] for name in figures)])
    for variant in result.variants:
        table.add(variant, *(cell(*(getattr(result.of(each), name) for each in (STOCK, variant)))
                             for name in figures))
    return table


def _shown(change: changes.Change | None) -> Cell:
    return str(change) if change else None


def variants(result: Result) -> Table:
    """Sets what each variant gains beside what it costs."""
    traced = hot_views.in_every_run(result)[0]
    timed = [run for run in result.benchmarks if run.rounds]
    others = [name for name in result.variants if name != STOCK]
    columns = {
        f"modelled cycles on {result.model_cpu}":
            [changes.over_runs(traced, name) for name in others],
        "time by the clock": [changes.over_runs(timed, name, by_clock=True) for name in others],
        "compile time": [changes.compile_time(result, name) for name in others]}
    columns = {heading: column for heading, column in columns.items() if any(column)}
    return Table("Change from stock GCC, ± its error in points", ["variant", *columns], [
        [name, *map(_shown, row)] for name, row in zip(others, zip(*columns.values()))])


def _benchmarks(result: Result) -> Table:
    runs = hot_views.in_every_run(result)[0]
    by_clock = not runs
    runs = runs or [run for run in result.benchmarks if run.rounds]
    names = [name for name in _MAIN if name in result.variants]
    return Table(f"{'Time' if by_clock else 'Modelled cycles'} by benchmark", ["benchmark", *names],
                 [[run.name, *(_shown(changes.over_runs([run], name, by_clock)) for name in names)]
                  for run in runs if len(runs) > 1]).first(_ROWS)


def _main_difference(spot: Hotspot, variant: str) -> Cell:
    """The kind of instruction that changes most, in percent of the function's instructions."""
    if not spot.kinds.keys() >= {STOCK, variant}:
        return None
    gaps = {kind: spot.kinds[variant].get(kind, 0) - spot.kinds[STOCK].get(kind, 0)
            for kind in KINDS}
    kind = max(gaps, key=lambda each: abs(gaps[each]))
    share = round(100 * gaps[kind] / spot.of(STOCK).instructions)
    return f"{kind} {share:+}%" if share else None


def hottest(result: Result, loops: bool = False) -> Table:
    runs, names = hot_views.in_every_run(result)
    names = [name for name in ((SNUG,) if loops else (SNUG, CLANG)) if name in names]
    whole = sum(run.executed[STOCK].modelled_cycles for run in runs)
    table = Table(
        "Hottest loops, without the loops and calls in them" if loops else
        "Hottest functions: the change in modelled cycles, and the kind that changes most",
        ["loop" if loops else "function", "share",
         *(word for name in names for word in (name, f"{name}'s kind"))])
    for spot in hot_views.merged(runs, loops)[:_LOOPS if loops else _ROWS]:
        label = f"{os.path.basename(spot.line)} in {spot.function}" if loops else spot.function
        table.add(label, f"{spot.of(STOCK).modelled_cycles / whole:.1%}", *(
            cell for name in names
            for cell in (hot_views.cycles_cell(spot, name), _main_difference(spot, name))))
    return table


def _functions(result: Result, title: str, located: Sequence[views.Located]) -> Table:
    names = [name for name in (STOCK, *_MAIN) if name in result.variants]
    return Table(f"{title}: spills", ["function", "file", *names], [
        [function.name, file.name, *(views.count_cell(function, name, "spills") for name in names)]
        for file, function in located], names=2).first(_ROWS)


def _messages(result: Result) -> Iterator[str]:
    failures = views.failures(result)
    for heading, message in failures[:_FAILURES]:
        lines = message.expandtabs().splitlines()
        start = next((index for index, line in enumerate(lines) if "error" in line.lower()), 0)
        yield wrapped(f"{heading}:") + wrapped(" ".join(lines[start:]), _MESSAGE_LINES, "    ")
    if failures[_FAILURES:]:
        yield f"{len(failures) - _FAILURES:,} more failures are left out of the totals too.\n"
    yield from (wrapped(f"Note: {note}", _MESSAGE_LINES) for note in result.notes[:_ROWS])
    if result.notes[_ROWS:]:
        yield f"There are {len(result.notes) - _ROWS:,} more notes.\n"


def as_text(result: Result) -> str:
    hot = hottest(result)
    best, worst, _ = views.ranked(result)
    tables = [variants(result), _benchmarks(result), hot_views.by_kind(result), hot,
              hottest(result, loops=True), _totals(result)]
    if not hot.rows:
        tables += [_functions(result, "Best functions", best),
                   _functions(result, "Worst functions", worst)]
    return "\n".join([
        *([wrapped(result.verdict.text)] if result.verdict else []),
        *(table.text(WIDTH) for table in tables if table.rows),
        "".join(_messages(result)) + "--full prints every table; --format html adds the code.\n"])
