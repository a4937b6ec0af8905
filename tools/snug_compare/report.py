"""Writes a result as one HTML page that needs no other file."""

import json
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template

from . import formats, views
from .compilers import SNUG, STOCK
from .details import Detail
from .result import Result
from .tables import Table, printable, show

_PAGE = Path(__file__).parent / "page"


def _unbroken(text: str) -> str:
    """Lets a line end only at a space: a browser would also end one at a hyphen or a bracket."""
    return " ".join(word if word.isalnum() else f"<span>{escape(word)}</span>"
                    for word in text.split(" "))


def _table(table: Table, details: Sequence[int | None] = ()) -> str:
    """DETAILS gives, for each row, the index of the function that a click on it shows."""
    def cell(tag: str, column: int, content: str) -> str:
        return f'<{tag} class="name">{content}</{tag}>' if column < table.names else (
            f"<{tag}>{content}</{tag}>")

    def row(number: int) -> str:
        cells = [(_unbroken if column < table.names else escape)(show(each))
                 for column, each in enumerate(table.rows[number])]
        if details and details[number] is not None:
            cells[0] = f'<button data-detail="{details[number]}">{cells[0]}</button>'
        return f"<tr>{''.join(cell('td', *each) for each in enumerate(cells))}</tr>\n"

    if not table.rows:
        return ""
    header = "".join(cell("th", column, f"<button>{_unbroken(show(name))}</button>")
                     for column, name in enumerate(table.header))
    return (f'<section><h2>{escape(printable(table.title))}</h2><div class="scroll"><table>'
            f"<thead><tr>{header}</tr></thead>\n"
            f"<tbody>{''.join(map(row, range(len(table.rows))))}</tbody></table></div></section>\n")


def _messages(result: Result) -> str:
    failures = "".join(f"<p>{escape(printable(heading))}:</p><pre>{escape(message)}</pre>"
                       for heading, message in views.failures(result))
    notes = "".join(f'<p class="note">{escape(printable(note))}</p>' for note in result.notes)
    return notes + (failures and f"<section><h2>{formats.FAILURES}</h2>{failures}</section>")


def as_html(result: Result, metric: str, details: Mapping[tuple[str, str], Detail]) -> str:
    functions = sorted(result.functions(), key=lambda each: views.gain(each[1]), reverse=True)
    position = {key: index for index, key in enumerate(details)}
    data = {
        "metric": views.HEADINGS[metric],
        "details": list(details.values()),
        "functions": [{"name": printable(function.name), "file": printable(file.name),
                       "before": getattr(function.of(STOCK), metric),
                       "after": getattr(function.of(SNUG), metric),
                       "detail": position.get((file.name, function.symbol))}
                      for file, function in functions
                      if function.of(STOCK) != function.of(SNUG)
                      or (file.name, function.symbol) in position]}
    tables = [
        *map(_table, (*views.dynamic(result), *views.hottest(result))),
        _table(views.by_function(result, "By function", functions, metric),
               [position.get((file.name, function.symbol)) for file, function in functions]),
        *map(_table, (views.by_file(result, metric), views.not_comparable(result),
                      formats.legend(result)))]
    return Template((_PAGE / "report.html").read_text("utf-8")).substitute(
        style=(_PAGE / "report.css").read_text("utf-8"),
        script=(_PAGE / "report.js").read_text("utf-8"),
        target=escape(result.target), totals=_table(views.totals(result)),
        verdict=escape(formats.opening(result)),
        outcome=result.verdict.outcome.replace(" ", "-") if result.verdict else "",
        messages=_messages(result), tables="".join(tables),
        # With no "<" in it, no name can end the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))
