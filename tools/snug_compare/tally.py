"""Sums what a build executed by site, and gives code that two builds share the same cycles."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from . import jackknife
from .cache import digest
from .cycles import Estimate
from .jackknife import Figure
from .marks import Site
from .result import Executed

# Addresses and offsets differ between two links of the same code, and llvm-mca ignores them.
_NUMBER = re.compile(r"-?\b(0x[0-9a-f]+|\d+)\b")
# The most cycles that the code before a call or return is taken to move past it.
_MAX_CARRIED = 20


class Tally(NamedTuple):
    executed: Executed
    cycles: Figure
    modelled: int  # How many of the instructions llvm-mca was given.
    kinds: Counter[str]


def total(tallies: Iterable[Tally]) -> Tally:
    listed = list(tallies)
    return Tally(Executed(*map(sum, zip(Executed(0, 0, 0), *(each.executed for each in listed)))),
                 jackknife.total(each.cycles for each in listed),
                 sum(each.modelled for each in listed),
                 sum((each.kinds for each in listed), Counter()))


def _with_cycles(tally: Tally, cycles: Figure) -> Tally:
    return tally._replace(executed=tally.executed._replace(modelled_cycles=round(cycles[0])),
                          cycles=cycles)


@dataclass
class FunctionTally:
    sites: dict[Site, Tally]
    signature: str  # Of its executed instructions, and the count of each.
    entered_from: Counter[Site]  # By calls and by returns.

    @property
    def cycles(self) -> Figure:
        return jackknife.total(each.cycles for each in self.sites.values())

    def with_cycles(self, cycles: Figure) -> "FunctionTally":
        def moved(part: Figure) -> Figure:
            share = part[0] / own[0] if own[0] else 1 / len(self.sites)
            return jackknife.total([part, jackknife.scaled(change, share)])

        own = self.cycles
        change = jackknife.difference(cycles, own)
        return replace(self, sites={site: _with_cycles(each, moved(each.cycles))
                                    for site, each in self.sites.items()})


class Tallies(NamedTuple):
    functions: dict[Site, FunctionTally]
    sampled: bool


def of(estimate: Estimate) -> Tallies:
    def tally(addresses: list[int]) -> Tally:
        ran = [traced.instructions[address] for address in addresses]
        cycles = jackknife.total(estimate.cycles[address] for address in addresses)
        kinds: Counter[str] = Counter()
        for each in ran:
            kinds[each.kind] += each.times
        return Tally(Executed(sum(each.times for each in ran),
                              sum(each.times * each.spills for each in ran), round(cycles[0]),
                              sum(each.times * each.saves for each in ran)),
                     cycles, sum(min(estimate.modelled(address), each.times)
                                 for address, each in zip(addresses, ran)), kinds)

    traced = estimate.traced
    by_site: defaultdict[Site, list[int]] = defaultdict(list)
    code: defaultdict[Site, list[tuple[str, int]]] = defaultdict(list)
    for address, ran in traced.instructions.items():
        by_site[ran.site].append(address)
        code[ran.site.function].append((_NUMBER.sub("", ran.text), ran.times))
    functions = {function: FunctionTally({}, digest(repr(lines)), Counter())
                 for function, lines in code.items()}
    for site, addresses in by_site.items():
        functions[site.function].sites[site] = tally(addresses)
    for steps, count in estimate.contexts.items():
        source, entered = traced.function(steps[-2:][0]), traced.function(steps[-1])
        if source != entered and entered in functions:
            functions[entered].entered_from[source] += math.ceil(count)
    return Tallies(functions, not estimate.is_whole)


def _with_known(tallies: Tallies, known: Mapping[tuple[Site, str], FunctionTally]) -> Tallies:
    """What the changed code before it does to a known function is charged to that code."""
    functions = dict(tallies.functions)
    changed = {site for site, each in functions.items() if (site, each.signature) not in known}
    for site, own in tallies.functions.items():
        if site in changed:
            continue
        first = known[site, own.signature]
        functions[site] = (replace(own, sites={
            place: _with_cycles(each, first.sites[place].cycles)
            for place, each in own.sites.items()}) if own.sites.keys() == first.sites.keys()
            else own.with_cycles(first.cycles))
        causes = {source: count for source, count in own.entered_from.items() if source in changed}
        entries = sum(causes.values())
        carried = [max(-_MAX_CARRIED * entries, min(_MAX_CARRIED * entries, each))
                   for each in jackknife.difference(own.cycles, first.cycles)]
        for source, count in causes.items():
            functions[source] = functions[source].with_cycles([max(0, each) for each in (
                jackknife.total([functions[source].cycles,
                                 jackknife.scaled(carried, count / entries)]))])
    return tallies._replace(functions=functions)


def shared(builds: Mapping[str, Tallies]) -> dict[str, Tallies]:
    """A function that runs as it does in an earlier variant gets the cycles that it has there."""
    known: dict[tuple[Site, str], FunctionTally] = {}
    result = {}
    for variant, tallies in builds.items():
        result[variant] = _with_known(tallies, known)
        for site, function in result[variant].functions.items():
            known.setdefault((site, function.signature), function)
    return result
