"""Sums what the variants executed by function and by loop, and lines the sums up."""

from collections.abc import Mapping

from .compilers import SNUG, STOCK
from .marks import Site
from .result import Executed, Hotspot
from .static import demangle
from .trace import Traced

_MAX_LOOPS = 100

Traces = Mapping[str, Traced]  # By variant.


def _summed(traces: Traces, by_loop: bool) -> list[Hotspot]:
    names = demangle({site.symbol for each in traces.values() for site in each.sites})
    found: dict[Site, Hotspot] = {}
    for variant, traced in traces.items():
        for site, executed in traced.sites.items():
            if by_loop and not site.loop:
                continue
            loop = site.loop if by_loop else None
            spot = found.setdefault(site._replace(loop=loop), Hotspot(
                names[site.symbol], site.file, {}, *((str(loop), loop.text) if loop else ())))
            spot.executed[variant] = Executed(*map(sum, zip(spot.of(variant), executed)))
            spot.modelled[variant] = spot.modelled.get(variant, 0) + traced.modelled[site]
    return sorted(found.values(), key=lambda spot: (
        -max(spot.of(STOCK).modelled_cycles, spot.of(SNUG).modelled_cycles), spot.function))


def functions(traces: Traces) -> list[Hotspot]:
    return _summed(traces, by_loop=False)


def loops(traces: Traces) -> list[Hotspot]:
    return _summed(traces, by_loop=True)[:_MAX_LOOPS]
