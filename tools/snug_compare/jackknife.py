"""Figures from a sample, and their errors by the delete-a-group jackknife."""

import math
import statistics
from collections.abc import Iterable, Sequence

GROUPS = 10
# Student's t for 95%, by degrees of freedom. It falls little after these.
_STUDENT = {2: 4.30, 3: 3.18, 4: 2.78, 5: 2.57, 6: 2.45, 7: 2.36, 8: 2.31, 9: 2.26}

# The figure from the whole sample, and then from the sample without each group in turn.
Figure = Sequence[float]


def exact(value: float) -> Figure:
    return [value] * (GROUPS + 1)


def total(figures: Iterable[Figure]) -> Figure:
    return list(map(math.fsum, zip(exact(0), *figures)))


def scaled(figure: Figure, factor: float) -> Figure:
    return [each * factor for each in figure]


def difference(after: Figure, before: Figure) -> Figure:
    return [new - old for new, old in zip(after, before)]


def error(figure: Figure) -> float:
    """Returns half the width of the 95% interval."""
    mean, freedom = math.fsum(figure[1:]) / len(figure[1:]), len(figure) - 2
    return _STUDENT[min(freedom, max(_STUDENT))] * math.sqrt(freedom * statistics.fmean(
        (each - mean) ** 2 for each in figure[1:]))


class Mean:
    """Of observations that each belong to a group."""

    def __init__(self) -> None:
        self._sums, self._counts = [0] * GROUPS, [0] * GROUPS

    def add(self, group: int, value: int, count: int = 1) -> None:
        self._sums[group] += value
        self._counts[group] += count

    @property
    def observations(self) -> int:
        return sum(self._counts)

    def figure(self, fallback: Figure) -> Figure:
        """FALLBACK stands in where no observation is left."""
        value, count = sum(self._sums), self.observations
        return [(value - less) / (count - fewer) if count > fewer else other for less, fewer, other
                in zip([0, *self._sums], [0, *self._counts], fallback)]
