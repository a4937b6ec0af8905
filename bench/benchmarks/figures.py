"""Table rows for several figures of one input, so that a cell holds one figure."""

from collections.abc import Iterable, Sequence

from snug_compare import Counts, total
from snug_compare.tables import Cell

VECTOR_FIGURES = ("moves", "spills", "instructions")


def rows_of(name: str, figures: Sequence[str],
            columns: Iterable[Sequence[Cell]]) -> list[Sequence[Cell]]:
    """Each of COLUMNS has a value for each of FIGURES."""
    return [[name, *row] for row in zip(figures, *columns)]


def vector_figures(counts: Iterable[Counts]) -> list[int]:
    summed = total(counts)
    return [getattr(summed, figure) for figure in VECTOR_FIGURES]
