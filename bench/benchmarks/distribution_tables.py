"""The tables of the distribution benchmark."""

from collections.abc import Iterator, Mapping, Sequence

from distribution_programs import KINDS, Entry
from snug_compare import STOCK, Build, Table, clock, geometric_mean
from snug_compare.result import Benchmark, Executed
from snug_compare.tables import Cell

from . import intervals
from .liveness import made_worse

Runs = Mapping[Entry, Benchmark]
Figures = Mapping[Entry, Mapping[str, float]]  # By program, then by column.
Builds = Mapping[Entry, Mapping[str, Sequence[Build]]]  # Likewise, of the package's files.

_HOT_SHARE = 0.025
_NOISE = 0.02
_HEAVY_SPILLS = 50


def _ratio(row: Mapping[str, float], name: str) -> float:
    """A count of 0 is taken as 1, so that every program has a ratio in every column."""
    return (row[name] or 1) / (row[STOCK] or 1)


def _summary(kind: str, rows: Figures, others: Sequence[str]) -> Iterator[list[Cell]]:
    columns = [{entry.package: _ratio(row, name) for entry, row in rows.items()} for name in others]
    yield [f"geometric mean of {len(rows)}", kind, None,
           *(geometric_mean(column.values()) for column in columns)]
    if len(rows) > 1:
        yield ["95% interval", kind, None, *(
            "%.3f to %.3f" % intervals.of_geometric_mean(column.values()) for column in columns)]
    yield ["worst", kind, None, *(
        f"{max(column, key=column.__getitem__)} {max(column.values()):.3f}" for column in columns)]


def ratios(title: str, figures: Figures, names: Sequence[str]) -> Table:
    """Gives stock GCC's figure, and the other columns as ratios to it.

    A program that lacks one column is in no column's mean, so all means cover the same programs.
    """
    others = [name for name in names if name != STOCK]
    table = Table(f"{title}, and ratios to stock GCC", ["program", "kind", STOCK, *others], names=2)
    for kind in KINDS:
        rows = {entry: row for entry, row in figures.items() if entry.kind == kind}
        whole = {entry: row for entry, row in rows.items() if row.keys() >= set(names)}
        for entry, row in rows.items():
            table.add(entry.package + ("" if entry in whole else " (left out)"), kind,
                      row.get(STOCK), *(_ratio(row, name) if row.keys() >= {STOCK, name} else None
                                        for name in others))
        if whole and others:
            table.rows += _summary(kind, whole, others)
    return table


def executed(runs: Runs, names: Sequence[str], cpu: str) -> Iterator[Table]:
    titles = {"modelled_cycles": f"Modelled cycles (llvm-mca, {cpu})"} | {
        figure: f"Executed {figure}" for figure in Executed._fields if figure != "modelled_cycles"}
    for figure, title in titles.items():
        yield ratios(title, {entry: {name: getattr(each, figure)
                                     for name, each in run.executed.items()}
                             for entry, run in runs.items()}, names)
    for kinds in ["copies"], ["spills", "copies"]:
        yield ratios(f"Executed {' and '.join(kinds)}",
                     {entry: {name: sum(counts.get(kind, 0) for kind in kinds)
                              for name, counts in run.kinds.items()}
                      for entry, run in runs.items()}, names)


def changed_functions(runs: Runs, names: Sequence[str]) -> Table:
    """Sets each column's choices beside llvm-mca, for the functions that have enough samples."""
    hot = [spot for run in runs.values() if STOCK in run.executed for spot in run.functions
           if spot.of(STOCK).modelled_cycles > _HOT_SHARE * run.executed[STOCK].modelled_cycles]
    table = Table(f"Of {len(hot)} hot functions, those that execute other instructions or spills",
                  ["column", "changed", "faster", f"within {_NOISE:.0%}", "slower"])
    for name in names[1:]:
        changes = [new.modelled_cycles / old.modelled_cycles - 1 for spot in hot
                   for old, new in [(spot.of(STOCK), spot.executed.get(name))]
                   if new and (new.instructions, new.spills) != (old.instructions, old.spills)]
        faster, slower = (sum(sign * each > _NOISE for each in changes) for sign in (-1, 1))
        table.add(name, len(changes), faster, len(changes) - faster - slower, slower)
    return table


def compile_time(builds: Builds, names: Sequence[str]) -> Table:
    return ratios("The compiler's CPU time on the package's files, in seconds", {
        entry: {name: sum(build.seconds for build in column) for name, column in row.items()}
        for entry, row in builds.items()}, names)


def written_spills(by_program: Builds, names: Sequence[str]) -> Table:
    builds = {name: [build for row in by_program.values() if len(row) == len(names)
                     for build in row[name]] for name in names}
    stock = builds[STOCK]
    heavy = [index for index, build in enumerate(stock) if build.total.spills >= _HEAVY_SPILLS]
    table = Table("Spills in the packages' code, whether it runs or not", ["", *builds])
    table.add(f"all {len(stock)} files",
              *(sum(build.total.spills for build in column) for column in builds.values()))
    table.add(f"the {len(heavy)} that have {_HEAVY_SPILLS} or more",
              *(sum(column[index].total.spills for index in heavy) for column in builds.values()))
    for figure, label in ("saves", "saves and restores"), ("code_size", "bytes of code"):
        table.add(f"{label}, in all files",
                  *(sum(getattr(build.total, figure) for build in column)
                    for column in builds.values()))
    table.add("functions made worse",
              *(len(made_worse(stock, column)) for column in builds.values()))
    return table


def timed(runs: Runs, names: Sequence[str]) -> Table:
    return ratios(f"Milliseconds by the clock ('{clock.CONTROL}' is the control)",
                  {entry: {name: 1000 * min(each) for name, each in run.rounds.items()}
                   for entry, run in runs.items()}, [*names, clock.CONTROL])


def overview(runs: Runs, with_drivers: Runs) -> Table:
    table = Table("What stock GCC's build executes, and where", [
        "program", "field", "instructions", "package", "libraries", "driver's, left out"], names=2)
    for entry, run in runs.items():
        if STOCK in run.executed:
            count = run.executed[STOCK].instructions
            share = sum(each.of(STOCK).instructions for each in run.functions if each.file) / count
            table.add(entry.package, entry.field, count, f"{share:.0%}", f"{1 - share:.0%}",
                      with_drivers[entry].executed[STOCK].instructions - count)
    return table


def hottest(run: Benchmark, names: Sequence[str], count: int) -> Table:
    table = Table(f"Hottest functions of {run.name}: modelled cycles / instructions / spills",
                  ["function", "file", *names], names=2)
    for spot in run.functions[:count]:
        table.add(spot.function[:60], spot.file.rpartition("/")[2] or "(C library)", *(
            f"{each.modelled_cycles:,} / {each.instructions:,} / {each.spills:,}"
            if (each := spot.executed.get(name)) else None for name in names))
    return table
