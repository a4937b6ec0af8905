"""Compares snug's figures in two results, for CI."""

from collections.abc import Iterator
from dataclasses import dataclass

from .assembly import total
from .compilers import SNUG
from .errors import CompareError
from .result import Result
from .tables import Table, change

_GUARDED = ("spills", "copies", "instructions")


@dataclass
class Verdict:
    tables: list[Table]
    regressions: list[str]


def _figures(old: Result, new: Result) -> Iterator[tuple[str, int, int]]:
    """Yields what is guarded. Only files in both count, so a new file is no regression."""
    shared = {file.name for file in old.files} & {file.name for file in new.files}
    if not shared and new.files:
        raise CompareError("the two results have no file in common")
    before, after = (total(file.of(SNUG) for file in result.files if file.name in shared)
                     for result in (old, new))
    for name in _GUARDED:
        yield name, getattr(before, name), getattr(after, name)
    earlier = {run.name: run.executed[SNUG] for run in old.benchmarks if SNUG in run.executed}
    for run in new.benchmarks:
        if run.name in earlier and SNUG in run.executed and old.model_cpu == new.model_cpu:
            yield (f"modelled cycles of {run.name}", earlier[run.name].modelled_cycles,
                   run.executed[SNUG].modelled_cycles)


def _changed_functions(old: Result, new: Result, top: int) -> Table:
    earlier = {(file.name, function.symbol): function.of(SNUG).spills
               for file, function in old.functions()}
    rows = [(function.name, file.name, earlier[file.name, function.symbol],
             function.of(SNUG).spills)
            for file, function in new.functions() if (file.name, function.symbol) in earlier]
    table = Table("Functions with more spills", ["function", "file", "old", "new", "change"],
                  names=2)
    for name, file, before, after in sorted(rows, key=lambda row: row[2] - row[3])[:top or None]:
        if after > before:
            table.add(name, file, before, after, change(before, after))
    return table


def judge(old: Result, new: Result, threshold: float, top: int) -> Verdict:
    """THRESHOLD is the growth, in percent, that is still allowed."""
    if old.target != new.target:
        raise CompareError(f"the results are for different targets, {old.target} and {new.target}")
    table = Table("snug's figures, over the files in both results", ["", "old", "new", "change"])
    regressions = []
    for name, before, after in _figures(old, new):
        table.add(name, before, after, change(before, after))
        if 100 * (after - before) > threshold * before:
            regressions.append(f"{name}: {change(before, after)}, past {threshold:g}%")
    known = {(failure.file, failure.variant) for failure in old.all_failures()}
    regressions += (f"{failure.file} now fails with {SNUG}" for failure in new.all_failures()
                    if failure.variant == SNUG and (failure.file, SNUG) not in known)
    return Verdict([each for each in (table, _changed_functions(old, new, top)) if each.rows],
                   regressions)
