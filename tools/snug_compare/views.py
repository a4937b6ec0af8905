"""Arranges a result as the tables that the text, Markdown and HTML forms show."""

import math
from collections.abc import Sequence

from . import changes, clock
from .assembly import Counts
from .compilers import SNUG, STOCK
from .result import Benchmark, FileResult, FunctionResult, Result
from .tables import Cell, Table, change, geometric_mean, margin, percent

Located = tuple[FileResult, FunctionResult]

HEADINGS = {"spills": "spills", "saves": "saves", "copies": "copies",
            "instructions": "instructions", "code_size": "code bytes", "frame_size": "frame bytes"}
_EXECUTED = {"modelled_cycles": "Modelled cycles", "instructions": "Executed instructions",
             "spills": "Executed spills and reloads", "saves": "Executed saves and restores"}


def gain(subject: FileResult | FunctionResult) -> tuple[int, int, int]:
    """Orders files or functions by what snug saves: below (0, 0, 0) is a loss."""
    before, after = subject.of(STOCK), subject.of(SNUG)
    return (before.spills - after.spills, before.copies - after.copies,
            before.instructions - after.instructions)


def ranked(result: Result) -> tuple[list[Located], list[Located], list[Located]]:
    """Returns the best functions, the worst, and those that trade instructions for a gain."""
    ordered = sorted(result.functions(), key=lambda each: gain(each[1]))
    gaining = [each for each in reversed(ordered) if gain(each[1]) > (0, 0, 0)]
    return ([each for each in gaining if gain(each[1])[2] >= 0],
            [each for each in ordered if gain(each[1]) < (0, 0, 0)],
            [each for each in gaining if gain(each[1])[2] < 0])


def _with_change(before: int, after: int) -> str:
    return f"{after:,} ({after - before:+,}, {percent(before, after)})" if (
        after != before) else f"{after:,}"


def totals(result: Result) -> Table:
    functions = sum(STOCK in function.counts for _, function in result.functions())
    table = Table(f"Totals (files: {len(result.files):,}; functions: {functions:,}), "
                  "with the change from stock GCC", ["variant", *HEADINGS.values()])
    stock = result.of(STOCK)
    for variant in result.variants:
        counts = result.of(variant)
        table.add(variant, *(_with_change(getattr(stock, name), getattr(counts, name))
                             for name in HEADINGS))
    return table


def _header(result: Result, metric: str) -> list[str]:
    return [*result.variants, "snug's change",
            *(f"snug's {heading}" for name, heading in HEADINGS.items() if name != metric)]


def _changes(before: Counts, after: Counts, metric: str) -> list[Cell]:
    names = [metric, *(name for name in HEADINGS if name != metric)]
    return [change(getattr(before, name), getattr(after, name)) for name in names]


def count_cell(function: FunctionResult, variant: str, metric: str) -> Cell:
    if variant not in function.counts:
        return None
    value: int = getattr(function.of(variant), metric)
    return value if function.is_comparable(variant) else f"~{value:,}"


def by_function(result: Result, title: str, functions: Sequence[Located], metric: str) -> Table:
    table = Table(f"{title}: {HEADINGS[metric]}", ["function", "file", *_header(result, metric)],
                  names=2)
    for file, function in functions:
        table.add(function.name, file.name,
                  *(count_cell(function, name, metric) for name in result.variants),
                  *_changes(function.of(STOCK), function.of(SNUG), metric))
    return table


def by_file(result: Result, metric: str) -> Table:
    table = Table(f"By file: {HEADINGS[metric]}", ["file", *_header(result, metric)])
    for file in sorted(result.files, key=gain, reverse=True):
        table.add(file.name, *(getattr(file.of(name), metric) for name in result.variants),
                  *_changes(file.of(STOCK), file.of(SNUG), metric))
    return table


def not_comparable(result: Result) -> Table:
    def spread(located: Located) -> int:
        sizes = [located[1].of(name).instructions for name in result.variants]
        return max(sizes) - min(sizes)

    table = Table("Not comparable (~), since the compilers inline or unroll them differently: "
                  "instructions", ["function", "file", *result.variants], names=2)
    flagged = [each for each in result.functions()
               if not all(map(each[1].is_comparable, result.variants))]
    for file, function in sorted(flagged, key=spread, reverse=True):
        table.add(function.name, file.name,
                  *(function.of(name).instructions or None for name in result.variants))
    return table


def executed(result: Result, metric: str) -> Table:
    """One row for each benchmark: stock GCC's figure, and each other variant's change."""
    def figure(run: Benchmark, variant: str) -> int:
        value: int = getattr(run.executed[variant], metric)
        return value

    def covers(runs: Sequence[Benchmark], variant: str) -> bool:
        return all(variant in run.executed for run in runs)

    def summed(runs: Sequence[Benchmark], variant: str) -> Cell:
        if not covers(runs, variant):
            return None
        before, after = (sum(figure(run, name) for run in runs) for name in (STOCK, variant))
        errors = [run.errors.get(variant, 0) * figure(run, STOCK) for run in runs if core]
        error = math.hypot(*errors) / (before or 1)
        return f"{after:,} ({percent(before, after, 2)}{margin(error)})"

    def mean(runs: Sequence[Benchmark], variant: str) -> Cell:
        ratios = [figure(run, variant) / figure(run, STOCK) for run in runs
                  if covers(runs, variant) and figure(run, variant) and figure(run, STOCK)]
        if not ratios:
            return None
        modelled = changes.over_runs(runs, variant) if core else None
        return percent(1, geometric_mean(ratios), 2) + margin(modelled.error if modelled else 0)

    def summarize(runs: Sequence[Benchmark], scope: str) -> None:
        table.add(f"total{scope}", sum(figure(run, STOCK) for run in runs),
                  *(summed(runs, name) for name in others))
        table.add(f"geometric mean{scope}", None, *(mean(runs, name) for name in others))

    others = [name for name in result.variants if name != STOCK]
    core = f" (llvm-mca, {result.model_cpu})" if metric == "modelled_cycles" else ""
    table = Table(_EXECUTED[metric] + core, ["benchmark", STOCK, *others])
    runs = [run for run in result.benchmarks if STOCK in run.executed]
    for run in runs:
        table.add(run.name + (" (sampled)" if run.sampled and core else ""), figure(run, STOCK),
                  *(summed([run], name) for name in others))
    if runs:
        summarize(runs, "")
    common = [run for run in runs if all(name in run.executed for name in others)]
    if 0 < len(common) < len(runs):
        summarize(common, f" of the {len(common)} in every column")
    return table


def timed(result: Result) -> Table:
    def finding(run: Benchmark, variant: str) -> str:
        if variant in run.identical:
            return f"identical to {run.identical[variant]}"
        return {STOCK: "", clock.CONTROL: "the control"}.get(variant, str(clock.read(run, variant)))

    table = Table("Run time by the clock: the fastest run, and the median round's spread above it",
                  ["benchmark", "variant", "ms", "ratio", "spread", "beside stock GCC"], names=2)
    for run in result.benchmarks:
        for variant, rounds in run.rounds.items():
            table.add(run.name, variant, 1000 * min(rounds), clock.read(run, variant).ratio,
                      f"{clock.spread(rounds):.1%}", finding(run, variant))
    return table


def dynamic(result: Result) -> list[Table]:
    return [*(executed(result, metric) for metric in _EXECUTED), timed(result)]


def failures(result: Result) -> list[tuple[str, str]]:
    """Returns a heading and a message for each failure; variants that agree share one."""
    grouped: dict[tuple[str, str], list[str]] = {}
    for failure in result.all_failures():
        grouped.setdefault((failure.file, failure.error), []).append(failure.variant)
    return [(f"{file} fails with {', '.join(variants)}", error)
            for (file, error), variants in grouped.items()]
