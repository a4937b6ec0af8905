"""The tables that say where, and on what, the variants spend their instructions."""

import math
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from . import changes
from .changes import Change
from .compilers import CLANG, SNUG, STOCK
from .kinds import KINDS
from .result import Benchmark, Executed, Hotspot, Result
from .tables import Cell, Table, change

_MAX_SOURCE = 44

Split = Mapping[str, Mapping[str, int]]  # Executed instructions by variant, then by kind.


def _added(splits: Iterable[Split]) -> dict[str, dict[str, int]]:
    sums: dict[str, Counter[str]] = {}
    for split in splits:
        for variant, counts in split.items():
            sums.setdefault(variant, Counter()).update(counts)
    return {variant: dict(counts) for variant, counts in sums.items()}


def in_every_run(result: Result) -> tuple[list[Benchmark], list[str]]:
    """Returns the traced benchmarks, and the variants that all of them have."""
    runs = [run for run in result.benchmarks if STOCK in run.executed]
    return runs, [name for name in result.variants
                  if runs and all(name in run.executed for run in runs)]


def merged(runs: Sequence[Benchmark], loops: bool = False) -> list[Hotspot]:
    """Returns each function's or loop's sums over RUNS, the hottest first."""
    def summed(spots: Sequence[Hotspot]) -> Hotspot:
        spot = replace(spots[0], executed={}, modelled={}, errors={},
                       kinds=_added(each.kinds for each in spots))
        for name in dict.fromkeys(name for each in spots for name in each.executed):
            spot.executed[name] = Executed(*map(sum, zip(*(each.of(name) for each in spots))))
            if any(name in each.modelled for each in spots):
                spot.modelled[name] = sum(each.modelled.get(name, 0) for each in spots)
        for name in dict.fromkeys(name for each in spots for name in each.errors):
            spot.errors[name] = math.hypot(*(
                each.errors.get(name, 0) * each.of(STOCK).modelled_cycles for each in spots)
            ) / (spot.of(STOCK).modelled_cycles or 1)
        return spot

    found: dict[tuple[str, str, str], list[Hotspot]] = {}
    for spot in (spot for run in runs for spot in (run.loops if loops else run.functions)):
        found.setdefault((spot.file, spot.symbol or spot.function, spot.line), []).append(spot)
    return sorted(map(summed, found.values()), key=Hotspot.rank)


def change_in(spot: Hotspot, variant: str) -> Change | None:
    if variant in spot.executed and spot.of(STOCK).modelled_cycles and spot.has_samples(variant):
        return changes.modelled(spot, variant)
    return None


def cycles_cell(spot: Hotspot, variant: str) -> Cell:
    if variant not in spot.executed:
        return "absent" if STOCK in spot.executed else None
    if not spot.of(STOCK).modelled_cycles:
        return f"{spot.of(variant).modelled_cycles:,} (new)"
    return str(change_in(spot, variant) or "few samples")


def _shares(split: Split, variant: str, whole: int) -> list[Cell]:
    counts = [split[variant].get(kind, 0) for kind in KINDS]
    return [f"{100 * count / whole:.1f}" for count in (sum(counts), *counts)]


def by_kind(result: Result) -> Table:
    runs, names = in_every_run(result)
    split = _added(run.kinds for run in runs)
    table = Table("Executed instructions by kind, in percent of all that stock GCC's build "
                  "executes", ["variant", "all", *KINDS])
    for name in names:
        if name in split:
            table.add(name, *_shares(split, name, sum(split[STOCK].values())))
    return table


def _functions_by_kind(run: Benchmark, top: int) -> Table:
    table = Table(f"Executed instructions by kind in the hottest functions of '{run.name}'",
                  ["function", "variant", "all", *KINDS], names=2)
    for spot in run.functions[:top or None]:
        for name, counts in spot.kinds.items():
            table.add(spot.function, name, sum(counts.values()),
                      *(counts.get(kind, 0) for kind in KINDS))
    return table


def _excerpt(source: str) -> str:
    text = " ".join(source.split())
    return text if len(text) <= _MAX_SOURCE else text[:_MAX_SOURCE - 3] + "..."


def hottest(result: Result, top: int = 0) -> list[Table]:
    """Returns the TOP functions and loops of each benchmark, the hottest first; 0 means all."""
    def header(names: Sequence[str]) -> list[str]:
        return ["share", *(word for figure in ("modelled cycles", *counted)
                           for word in (figure, *names))]

    def figures(run: Benchmark, spot: Hotspot, names: Sequence[str]) -> list[Cell]:
        before = spot.of(STOCK)
        cells: list[Cell] = [f"{before.modelled_cycles / run.executed[STOCK].modelled_cycles:.1%}",
                             before.modelled_cycles, *(cycles_cell(spot, name) for name in names)]
        for figure in counted:
            old = getattr(before, figure)
            cells += [old, *(change(old, getattr(spot.of(name), figure)) for name in names)]
        return cells

    counted = ("instructions", "spills", "saves")
    tables = []
    for run in result.benchmarks:
        if SNUG in run.executed and run.functions:
            names = [name for name in (SNUG, CLANG) if name in run.executed]
            functions = Table(
                f"Hottest functions in '{run.name}': stock GCC's figures, and the changes",
                ["function", "file", *header(names)],
                [[spot.function, spot.file or "(library)", *figures(run, spot, names)]
                 for spot in run.functions if spot.executed.keys() & {STOCK, *names}], names=2)
            loops = Table(
                f"Hottest loops in '{run.name}', without the loops and calls in them",
                ["loop", "function", "source", *header([SNUG])],
                [[os.path.basename(spot.line), spot.function, _excerpt(spot.source),
                  *figures(run, spot, [SNUG])] for spot in run.loops], names=3)
            tables += [functions.first(top), _functions_by_kind(run, top), loops.first(top)]
    return tables
