"""Sums what the variants executed by function and by loop, and lines the sums up."""

from collections.abc import Mapping

from .compilers import SNUG, STOCK
from .marks import Site
from .result import Executed, Hotspot
from .static import demangle

_MAX_LOOPS = 100

Sites = Mapping[str, Mapping[Site, Executed]]  # By variant.


def _summed(sites: Sites, by_loop: bool) -> list[Hotspot]:
    names = demangle({site.symbol for each in sites.values() for site in each})
    found: dict[Site, Hotspot] = {}
    for variant, figures in sites.items():
        for site, executed in figures.items():
            if by_loop and not site.loop:
                continue
            loop = site.loop if by_loop else None
            spot = found.setdefault(site._replace(loop=loop), Hotspot(
                names[site.symbol], site.file, {}, *((str(loop), loop.text) if loop else ())))
            spot.executed[variant] = Executed(*map(sum, zip(spot.of(variant), executed)))
    return sorted(found.values(), key=lambda spot: (
        -max(spot.of(STOCK).modelled_cycles, spot.of(SNUG).modelled_cycles), spot.function))


def functions(sites: Sites) -> list[Hotspot]:
    return _summed(sites, by_loop=False)


def loops(sites: Sites) -> list[Hotspot]:
    return _summed(sites, by_loop=True)[:_MAX_LOOPS]
