"""Tables as aligned text or Markdown, and the arithmetic that goes in them."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from .errors import CompareError

Cell = str | int | float | None

_SHORTEST_NAME = 12


def geometric_mean(ratios: Iterable[float]) -> float:
    logarithms = [math.log(ratio) for ratio in ratios]
    return math.exp(sum(logarithms) / len(logarithms))


def percent(before: float, after: float, digits: int = 1) -> str:
    if before == after:
        return "0%"
    return f"{100 * (after / before - 1):+.{digits}f}%" if before else "new"


def margin(error: float | None) -> str:
    """Returns, for example, " ±0.3" for 0.003. It rounds up, so that no error reads as none."""
    return f" ±{math.ceil(round(1000 * error, 6)) / 10:.1f}" if error else ""


def change(before: int, after: int) -> str:
    """Returns, for example, "-12 (-3.4%)"."""
    return f"{after - before:+,} ({percent(before, after)})" if before != after else "0"


def printable(text: str) -> str:
    """Spells out the control characters in a name, which a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: ascii(found[0])[1:-1], text)


def escape_markdown(text: str) -> str:
    return re.sub(r"[\\`*|<>\[\]&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)


def show(cell: Cell) -> str:
    if cell is None:
        return "-"
    if isinstance(cell, str):
        return printable(cell)
    return f"{cell:,}" if isinstance(cell, int) else f"{cell:.3f}"


def _abridged(text: str, width: int) -> str:
    tail = width // 3
    return text if len(text) <= width else f"{text[:width - tail - 3]}...{text[-tail:]}"


@dataclass
class Table:
    title: str
    header: Sequence[str]
    rows: list[Sequence[Cell]] = field(default_factory=list)
    names: int = 1  # How many columns, from the left, hold names; the rest hold figures.

    def add(self, *cells: Cell) -> None:
        self.rows.append(cells)

    def first(self, rows: int) -> "Table":
        """ROWS may be 0, for all."""
        if not rows or len(self.rows) <= rows:
            return self
        return replace(self, title=f"{self.title} (the first {rows} of {len(self.rows):,})",
                       rows=self.rows[:rows])

    def text(self, limit: int | None = None) -> str:
        """To stay within LIMIT columns, the longest names lose their middles."""
        lines = [[show(cell) for cell in row] for row in (self.header, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines)]
        while limit and sum(widths) + 2 * (len(widths) - 1) > limit and (
                max(widths[:self.names]) > _SHORTEST_NAME):
            widths[widths.index(max(widths[:self.names]))] -= 1
        lines = [list(map(_abridged, line, widths)) for line in lines]
        lines.insert(1, ["-" * width for width in widths])
        aligned = ("  ".join(cell.ljust(width) if index < self.names else cell.rjust(width)
                             for index, (cell, width) in enumerate(zip(line, widths))).rstrip()
                   for line in lines)
        return "\n".join([printable(self.title), *aligned]) + "\n"

    def markdown(self) -> str:
        """Returns the table without its title."""
        lines = [[escape_markdown(show(cell)) for cell in row]
                 for row in (self.header, *self.rows)]
        lines.insert(1, ["---" if index < self.names else "--:"
                         for index in range(len(self.header))])
        return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def rewrite_section(page: Path, name: str, text: str) -> None:
    """Replaces what stands between <!-- NAME --> and <!-- end NAME --> in a Markdown page."""
    start, end = f"<!-- {name} -->\n", f"<!-- end {name} -->"
    head, has_start, rest = page.read_text().partition(start)
    _, has_end, tail = rest.partition(end)
    if not has_start or not has_end:
        raise CompareError(f"{page} has no section marked {start.strip()}")
    page.write_text(f"{head}{start}{text}{end}{tail}")
