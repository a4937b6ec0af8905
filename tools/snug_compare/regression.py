"""Compares snug's figures in two results, for CI."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from .assembly import total
from .changes import Change
from .compilers import SNUG, STOCK
from .errors import CompareError
from .result import Benchmark, Result
from .tables import Table, change, margin

_MAX_NAMED = 10
_UNKNOWN_ERROR = 0.01  # Taken for sampled cycles that were saved without an error.


@dataclass
class Findings:
    tables: list[Table]
    regressions: list[str]
    not_compared: list[str]  # Figures, files and benchmarks, each with the reason.
    uncertain: list[str]  # Growth past the threshold, but within its error.


def _count_alike(old: Result, new: Result) -> bool:
    return (old.version == 1) == (new.version == 1)


def _model_alike(old: Result, new: Result) -> bool:
    return (old.version < 3) == (new.version < 3)


def _guarded(old: Result, new: Result) -> list[str]:
    return [*(["spills"] if _count_alike(old, new) else []),
            *(["saves"] if min(old.version, new.version) > 1 else []), "copies", "instructions"]


def _lost_between_versions(old: Result, new: Result) -> list[str]:
    if _count_alike(old, new):
        return []
    return [f"spills and saves: the {'old' if old.version == 1 else 'new'} result has format "
            "version 1, which counts spills by other rules and has no saves; save it again"]


def _unmatched_files(old: Result, new: Result) -> Iterator[str]:
    for label, result, other in ("old", old, new), ("new", new, old):
        if names := sorted({file.name for file in result.files}
                           - {file.name for file in other.files}):
            more = f" and {len(names) - _MAX_NAMED} more" if names[_MAX_NAMED:] else ""
            yield f"{', '.join(names[:_MAX_NAMED])}{more}: counted only in the {label} result"


def _cycles(result: Result) -> dict[str, Benchmark]:
    return {run.name: run for run in result.benchmarks if SNUG in run.executed}


def _cycles_change(old: Benchmark, new: Benchmark) -> Change:
    def ratio(variant: str) -> float:
        before, after = (run.executed[variant].modelled_cycles for run in (old, new))
        return after / before if before else 1

    if all(SNUG in run.errors for run in (old, new)) and (
            old.kinds.get(STOCK) == new.kinds.get(STOCK)):
        # Stock GCC's build ran alike, and the changes from it are surer than snug's own cycles.
        return Change(ratio(SNUG) / ratio(STOCK), math.hypot(old.errors[SNUG], new.errors[SNUG]))
    return Change(ratio(SNUG), math.hypot(*(
        run.own_errors.get(SNUG, _UNKNOWN_ERROR if run.sampled else 0) for run in (old, new))))


def _comparable(old: Result, new: Result) -> list[str]:
    return [name for name in _cycles(new)
            if name in _cycles(old) and old.model_cpu == new.model_cpu and _model_alike(old, new)]


def _not_compared(old: Result, new: Result) -> list[str]:
    def reason(name: str) -> str:
        for label, result in ("old", old), ("new", new):
            if all(run.name != name for run in result.benchmarks):
                return f"is not in the {label} result"
            if name not in _cycles(result):
                return f"has no modelled cycles for {SNUG} in the {label} result"
        if not _model_alike(old, new):
            return (f"has cycles from the model of format version {min(old.version, new.version)} "
                    "in one result; save that again")
        return f"was modelled on {old.model_cpu}, and now on {new.model_cpu}"

    names = dict.fromkeys(run.name for run in (*old.benchmarks, *new.benchmarks))
    return [f"'{name}' {reason(name)}" for name in names if name not in _comparable(old, new)]


def _figures(old: Result, new: Result) -> Iterator[tuple[str, int, int, float]]:
    """Yields what is guarded, and its error. A file in one result alone does not count."""
    shared = {file.name for file in old.files} & {file.name for file in new.files}
    if not shared and new.files:
        raise CompareError("the two results have no file in common")
    before, after = (total(file.of(SNUG) for file in result.files if file.name in shared)
                     for result in (old, new))
    for name in _guarded(old, new):
        yield name, getattr(before, name), getattr(after, name), 0
    for name in _comparable(old, new):
        cycles = _cycles(old)[name].executed[SNUG].modelled_cycles
        ratio, error = _cycles_change(_cycles(old)[name], _cycles(new)[name])
        yield f"modelled cycles of {name}", cycles, round(cycles * ratio), error or 0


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


def judge(old: Result, new: Result, threshold: float, top: int) -> Findings:
    """THRESHOLD is the growth, in percent, that is still allowed."""
    if old.target != new.target:
        raise CompareError(f"the results are for different targets, {old.target} and {new.target}")
    table = Table("snug's figures, over the files in both results", ["", "old", "new", "change"])
    regressions: list[str] = []
    uncertain: list[str] = []
    for name, before, after, error in _figures(old, new):
        growth = change(before, after) + (margin(error) if after != before else "")
        table.add(name, before, after, growth)
        if 100 * (after - before) > threshold * before:
            (regressions if after - before > error * before else uncertain).append(
                f"{name}: {growth}, past {threshold:g}%")
    known = {(failure.file, failure.variant) for failure in old.all_failures()}
    regressions += (f"{failure.file} now fails with {SNUG}" for failure in new.all_failures()
                    if failure.variant == SNUG and (failure.file, SNUG) not in known)
    not_compared = _not_compared(old, new)
    if (_cycles(old) and new.benchmarks and _model_alike(old, new) and not _comparable(old, new)
            and not regressions):
        raise CompareError("no benchmark can be compared: " + "; ".join(not_compared))
    tables = [table, *([_changed_functions(old, new, top)] if _count_alike(old, new) else [])]
    return Findings([each for each in tables if each.rows], regressions,
                    [*_lost_between_versions(old, new), *_unmatched_files(old, new), *not_compared],
                    uncertain)
