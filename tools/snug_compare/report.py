"""Writes a result as one HTML page that needs no other file."""

import json
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template

from . import formats, hot_views, summary, views
from .compilers import CLANG, SNUG, STOCK
from .kinds import KINDS
from .result import Result
from .static import original
from .tables import Table, printable, show

_PAGE = Path(__file__).parent / "page"
_MAX_HOT = 100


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


def as_html(result: Result, metric: str) -> str:
    functions = sorted(result.functions(), key=lambda each: views.gain(each[1]), reverse=True)
    position = {(each["file"], each["symbol"]): index for index, each in enumerate(result.listings)}
    spots = hot_views.merged(hot_views.in_every_run(result)[0])
    split = {(spot.file, spot.symbol): spot.kinds for spot in spots}
    listed = {(file, original(symbol)): index
              for (file, symbol), index in reversed(position.items())}
    data = {
        "metric": views.HEADINGS[metric],
        "kinds": KINDS,
        "hasClang": CLANG in result.variants,
        "details": [{**each, "kinds": split.get((each["file"], original(each["symbol"])))}
                    for each in result.listings],
        "functions": [{"name": printable(function.name), "file": printable(file.name),
                       "before": getattr(function.of(STOCK), metric),
                       "after": getattr(function.of(SNUG), metric),
                       "detail": position.get((file.name, function.symbol))}
                      for file, function in functions
                      if function.of(STOCK) != function.of(SNUG)
                      or (file.name, function.symbol) in position]}
    overview = [_table(summary.variants(result)), _table(hot_views.by_kind(result)),
                _table(summary.hottest(result),
                       [listed.get((spot.file, spot.symbol)) for spot in spots])]
    totals = _table(views.totals(result))
    tables = [
        totals if spots else "",
        *map(_table, (*views.dynamic(result), *hot_views.hottest(result, _MAX_HOT))),
        _table(views.by_function(result, "By function", functions, metric),
               [position.get((file.name, function.symbol)) for file, function in functions]),
        *map(_table, (views.by_file(result, metric), views.not_comparable(result),
                      formats.legend(result)))]
    return Template((_PAGE / "report.html").read_text("utf-8")).substitute(
        style=(_PAGE / "report.css").read_text("utf-8"),
        script=(_PAGE / "report.js").read_text("utf-8"),
        target=escape(result.target), overview="".join(overview),
        totals="" if spots else totals,
        verdict=escape(formats.opening(result)),
        outcome=result.verdict.outcome.replace(" ", "-") if result.verdict else "",
        messages=_messages(result), tables="".join(tables),
        # With no "<" in it, no name can end the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))
