"""Sums what the variants executed in all, by function and by loop, and lines the sums up."""

from collections.abc import Callable, Mapping

from . import jackknife, tally
from .compilers import STOCK
from .kinds import KINDS
from .marks import Site
from .result import Benchmark, Hotspot
from .static import demangle, original
from .tally import Tallies, Tally

_MAX_LOOPS = 100
# Windows start on an idle core, and repeating them does not show what that does.
_LEAST_ERROR = 0.001

Builds = Mapping[str, Tallies]  # By variant.
Row = Mapping[str, Tally]


def _rows(builds: Builds, key: Callable[[Site], Site | None]) -> dict[Site, Row]:
    """A clone counts as its function, since clang makes other clones."""
    found: dict[Site, dict[str, list[Tally]]] = {}
    for variant, tallies in builds.items():
        for function in tallies.functions.values():
            for site, each in function.sites.items():
                if place := key(site._replace(symbol=original(site.symbol))):
                    found.setdefault(place, {}).setdefault(variant, []).append(each)
    return {place: {variant: tally.total(parts) for variant, parts in row.items()}
            for place, row in found.items()}


def _error(figure: jackknife.Figure, base: float, sampled: bool) -> float:
    return round(max(_LEAST_ERROR, jackknife.error(figure) / base), 5) if sampled else 0


def _errors(row: Row, builds: Builds) -> dict[str, float]:
    if STOCK not in row or not (stock := row[STOCK].cycles)[0]:
        return {}
    changes = {variant: jackknife.difference(each.cycles, stock)
               for variant, each in row.items() if variant != STOCK}
    return {variant: _error(change, stock[0], any(change) and (
        builds[variant].sampled or builds[STOCK].sampled)) for variant, change in changes.items()}


def _kinds(row: Row) -> dict[str, dict[str, int]]:
    return {variant: {kind: each.kinds[kind] for kind in KINDS} for variant, each in row.items()}


def _hotspots(builds: Builds, rows: Mapping[Site, Row]) -> list[Hotspot]:
    names = demangle({site.symbol for site in rows})
    spots = (Hotspot(names[site.symbol], site.file,
                     {variant: each.executed for variant, each in row.items()},
                     str(site.loop or ""), site.loop.text if site.loop else "",
                     {variant: each.modelled for variant, each in row.items()},
                     _errors(row, builds), _kinds(row), site.symbol) for site, row in rows.items())
    return sorted(spots, key=Hotspot.rank)


def add(run: Benchmark, builds: Builds, breakdown: bool) -> None:
    """Gives RUN its totals and, with BREAKDOWN, its functions and loops."""
    for whole in _rows(builds, lambda site: Site("", "")).values():
        run.executed = {variant: each.executed for variant, each in whole.items()}
        run.sampled = any(each.sampled for each in builds.values())
        run.errors, run.kinds = _errors(whole, builds), _kinds(whole)
        run.own_errors = {
            variant: _error(each.cycles, whole[STOCK].cycles[0], builds[variant].sampled)
            for variant, each in whole.items()}
    if breakdown:
        run.functions = _hotspots(builds, _rows(builds, lambda site: site.function))
        run.loops = _hotspots(
            builds, _rows(builds, lambda site: site if site.loop else None))[:_MAX_LOOPS]
