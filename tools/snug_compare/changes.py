"""A variant's change from stock GCC, with its error."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from . import clock, jackknife
from .compilers import STOCK
from .result import Benchmark, Hotspot, Result
from .tables import geometric_mean, margin, percent

_LEAST_COMPILE_SECONDS = 0.2  # Below it, starting the compiler is most of the time.


class Change(NamedTuple):
    ratio: float
    error: float | None  # Half the width of the interval around the ratio, if that is known.

    @property
    def is_within_error(self) -> bool:
        return bool(self.error and abs(self.ratio - 1) <= self.error)

    def __str__(self) -> str:
        return percent(1, self.ratio) + margin(self.error)


def mean(changes: Sequence[Change]) -> Change:
    errors = [each.error for each in changes if each.error is not None]
    return Change(geometric_mean(each.ratio for each in changes),
                  math.hypot(*errors) / len(changes) if len(errors) == len(changes) else None)


def modelled(subject: Benchmark | Hotspot, variant: str) -> Change:
    before, after = (subject.executed[name].modelled_cycles for name in (STOCK, variant))
    return Change(after / before, subject.errors.get(variant))


def timed(run: Benchmark, variant: str) -> Change:
    reading = clock.read(run, variant)
    return Change(reading.ratio, 0 if reading.identical else reading.noise)


def over_runs(runs: Sequence[Benchmark], variant: str, by_clock: bool = False) -> Change | None:
    """Returns None unless every one of RUNS has the figure."""
    if runs and all(len(run.rounds.get(variant, ())) >= clock.MIN_ROUNDS if by_clock
                    else variant in run.executed for run in runs):
        return mean([(timed if by_clock else modelled)(run, variant) for run in runs])
    return None


def compile_time(result: Result, variant: str) -> Change | None:
    """Each file is timed once, so the error comes from how the files disagree."""
    pairs = [(file.seconds[STOCK], file.seconds[variant]) for file in result.files
             if file.seconds.keys() >= {STOCK, variant}]
    before, after = sum(each[0] for each in pairs), sum(each[1] for each in pairs)
    if before < _LEAST_COMPILE_SECONDS:
        return None
    others = [(after - new) / (before - old) for old, new in pairs if old < before]
    return Change(after / before,
                  jackknife.error([after / before, *others]) if len(others) > 2 else None)
