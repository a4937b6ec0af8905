"""Writes a result as text, Markdown or CSV."""

import csv
import io
from collections.abc import Sequence

from . import clock, hot_views, summary, views
from .assembly import Counts
from .compilers import SNUG, STOCK
from .kinds import KINDS
from .result import Benchmark, Hotspot, Result
from .tables import Table, escape_markdown, percent, printable

FAILURES = "Failures, left out of the totals"


def _tables(result: Result, metric: str, top: int) -> list[Table]:
    """TOP limits the tables of functions; 0 shows every function."""
    best, worst, mixed = views.ranked(result)
    rest = sorted((each for each in result.functions() if not any(views.gain(each[1]))),
                  key=lambda each: -getattr(each[1].of(STOCK), metric))
    tables = [
        summary.variants(result), views.totals(result),
        *(views.by_function(result, title, functions, metric).first(top) for title, functions in (
            ("Best functions", best), ("Worst functions", worst),
            ("Functions with fewer spills or copies but more instructions", mixed),
            ("Unchanged functions", rest))),
        views.by_file(result, metric), views.not_comparable(result).first(top),
        *views.dynamic(result), hot_views.by_kind(result), *hot_views.hottest(result, top)]
    return [table for table in tables if table.rows]


def indented(message: str) -> str:
    return "".join(f"    {printable(line.expandtabs())}\n" for line in message.splitlines())


def legend(result: Result) -> Table:
    return Table(f"Variants, for {result.target}", ["variant", "compiler"],
                 list(result.variants.items()), names=2)


def opening(result: Result) -> str:
    return printable(result.verdict.text) if result.verdict else ""


def as_text(result: Result, metric: str, top: int) -> str:
    parts = [summary.wrapped(opening(result)),
             *(table.text() for table in (legend(result), *_tables(result, metric, top)))]
    if failures := views.failures(result):
        parts.append(f"{FAILURES}\n" + "".join(
            f"{printable(heading)}:\n{indented(message)}" for heading, message in failures))
    return "\n".join([*parts, *(f"Note: {printable(note)}\n" for note in result.notes)])


def markdown_sections(tables: Sequence[Table]) -> list[str]:
    return [f"## {escape_markdown(table.title)}\n\n{table.markdown()}" for table in tables]


def as_markdown(result: Result, metric: str, top: int) -> str:
    parts = [f"{escape_markdown(opening(result))}\n",
             *markdown_sections([legend(result), *_tables(result, metric, top)])]
    if failures := views.failures(result):
        parts.append(f"## {FAILURES}\n")
        parts += (f"{escape_markdown(printable(heading))}:\n\n{indented(message)}"
                  for heading, message in failures)
    parts += (f"Note: {escape_markdown(printable(note))}\n" for note in result.notes)
    return "\n".join(parts)


def _as_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_csv(result: Result) -> str:
    """The verdict, then a row for each total, file, function, benchmark or failure and variant."""
    stream = io.StringIO()
    writer = csv.DictWriter(stream, [
        "scope", "file", "function", "variant", "spills", "copies", "moves", "instructions",
        "code_size", "frame_size", "spills_change", "spills_change_percent", "comparable",
        "modelled_cycles", "seconds", "error", "fastest_seconds", "spread_percent", "identical_to",
        "verdict", "benchmark", "line", "saves", "modelled", "cycles_error_percent",
        "compile_seconds", *(f"executed_{kind}" for kind in KINDS)], lineterminator="\n")
    writer.writeheader()

    def write(scope: str, file: str, function: str, variant: str, **cells: object) -> None:
        names = {"file": file, "function": function, "variant": variant}
        writer.writerow({"scope": scope, **cells,
                         **{key: _as_cell(printable(name)) for key, name in names.items()}})

    def figures(stock: Counts, counts: Counts) -> dict[str, object]:
        share = percent(stock.spills, counts.spills).strip("+%") if stock.spills else ""
        return {**counts._asdict(), "spills_change": counts.spills - stock.spills,
                "spills_change_percent": share}

    def timing(rounds: list[float]) -> dict[str, object]:
        return {"fastest_seconds": min(rounds),
                "spread_percent": f"{100 * clock.spread(rounds):.1f}"}

    def traced(subject: Benchmark | Hotspot, variant: str) -> dict[str, object]:
        error = subject.errors.get(variant)
        return {**subject.executed[variant]._asdict(),
                "cycles_error_percent": None if error is None else f"{100 * error:.2f}",
                **{f"executed_{kind}": count
                   for kind, count in subject.kinds.get(variant, {}).items()}}

    write("verdict", "", "", SNUG, verdict=opening(result))
    for name in result.variants:
        write("total", "", "", name, **figures(result.of(STOCK), result.of(name)))
    for file in result.files:
        for name in result.variants:
            write("file", file.name, "", name, **figures(file.of(STOCK), file.of(name)),
                  compile_seconds=file.seconds.get(name))
    for file, function in sorted(result.functions(), key=lambda each: views.gain(each[1]),
                                 reverse=True):
        for name, counts in function.counts.items():
            write("function", file.name, function.name, name, **figures(function.of(STOCK), counts),
                  comparable="yes" if function.is_comparable(name) else "no")
    for run in result.benchmarks:
        for name in {**run.executed, **run.seconds}:
            write("benchmark", run.name, "", name, seconds=run.seconds.get(name),
                  identical_to=_as_cell(printable(run.identical.get(name, ""))),
                  **(timing(run.rounds[name]) if name in run.rounds else {}),
                  **(traced(run, name) if name in run.executed else {}))
        for scope, spots in ("executed function", run.functions), ("executed loop", run.loops):
            for spot in spots:
                for name in spot.executed:
                    write(scope, spot.file, spot.function, name, **traced(spot, name),
                          modelled=spot.modelled.get(name),
                          benchmark=printable(run.name), line=_as_cell(printable(spot.line)))
    for failure in result.all_failures():
        write("failure", failure.file, "", failure.variant,
              error=_as_cell(" ".join(map(printable, failure.error.split()))))
    return stream.getvalue()
