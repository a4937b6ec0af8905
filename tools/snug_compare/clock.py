"""Decides whether two builds' run times differ by more than the noise."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

from .compilers import STOCK
from .result import CONTROL as CONTROL
from .result import Benchmark

MIN_ROUNDS = 5  # With fewer, the spread says nothing about the noise.
_RESOLUTION = 0.005


class Reading(NamedTuple):
    """A build's time beside stock GCC's."""

    ratio: float  # Of the fastest runs.
    noise: float  # As a fraction.
    identical: bool
    enough_rounds: bool

    @property
    def differs(self) -> bool:
        return self.enough_rounds and max(self.ratio, 1 / self.ratio) - 1 > self.noise

    def __str__(self) -> str:
        if self.identical:
            return "identical binary"
        if not self.enough_rounds:
            return "too few rounds to tell"
        if not self.differs:
            return f"no difference (noise {self.noise:.1%})"
        return (f"{abs(self.ratio - 1):.1%} {'more' if self.ratio > 1 else 'less'} time "
                f"(noise {self.noise:.1%})")


def spread(rounds: Sequence[float]) -> float:
    """Returns how far the median round is above the fastest, as a fraction."""
    return statistics.median(rounds) / min(rounds) - 1


def read(run: Benchmark, variant: str) -> Reading:
    stock, other, control = (run.rounds[name] for name in (STOCK, variant, CONTROL))
    # The control is one draw of the error, so another draw may well be larger.
    noise = max(_RESOLUTION, spread(stock), spread(other), spread(control),
                2 * abs(min(control) / min(stock) - 1))
    return Reading(min(other) / min(stock), noise, run.identical.get(variant) == STOCK,
                   len(stock) >= MIN_ROUNDS)
