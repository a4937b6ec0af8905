"""Weights a build's static counts by how often each instruction may be expected to run."""

from . import flow
from .result import Weighted
from .workshop import Build

_ITERATIONS = 8  # Taken for every loop.
_MAX_DEPTH = 4  # Or one deep nest would stand for the whole program.


def has_profile(build: Build) -> bool:
    return bool(build.unit.profile) and not build.profile_problem


def weigh(build: Build) -> dict[str, Weighted]:
    def weight(block: flow.Block) -> int:
        by_depth: int = _ITERATIONS ** min(block.depth, _MAX_DEPTH)
        return block.count if has_profile(build) else by_depth

    functions = build.functions()
    weighted = {}
    for symbol, places in flow.places(build.text, functions).items():
        weights = [weight(place.block) for place in places]
        weighted[symbol] = Weighted(sum(weights), sum(
            each * instruction.spills
            for each, instruction in zip(weights, functions[symbol].instructions)))
    return weighted
