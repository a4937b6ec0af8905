"""Chooses the windows of a path that llvm-mca models."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from .executed_path import Step
from .trace import Traced

Window = range  # Positions in the path.

_WHOLE_PATH_PIECE = 10_000  # Instructions.
# Multiples of it spread evenly over 0 to 1, however many are taken.
_GOLDEN_RATIO = (math.sqrt(5) - 1) / 2
_UNSEEN = 0.3  # What is known of a step before it is modelled, in observations.


def _steps_within(traced: Traced, steps: Sequence[Step], instructions: int) -> int:
    for number, step in enumerate(steps):
        instructions -= len(traced.blocks[step])
        if instructions < 0:
            return number
    return len(steps)


def whole(traced: Traced) -> Iterator[Window]:
    start = 0
    while steps := traced.path.steps(start, start + _WHOLE_PATH_PIECE):
        end = start + max(1, _steps_within(traced, steps, _WHOLE_PATH_PIECE))
        yield range(start, end)
        start = end


def most_telling(traced: Traced, length: int, taken: Sequence[Window] = ()) -> Iterator[Window]:
    """Yields windows of about LENGTH instructions, without end.

    Each is around a run of the step whose next observation takes most from the total's variance.
    """
    def note(window: Window) -> None:
        steps = path.steps(window.start, window.stop)
        for step in set(steps):
            # The iterations of a loop tell less than as many runs far apart.
            seen[step] += math.sqrt(steps.count(step))

    def rank(step: Step) -> tuple[float, Step]:
        known = seen[step] + _UNSEEN
        return -path.counts[step] ** 2 * len(traced.blocks[step]) / (known * (known + 1)), step

    path = traced.path
    seen: defaultdict[Step, float] = defaultdict(float)
    for window in taken:
        note(window)
    queue, turns = sorted(map(rank, path.counts)), dict.fromkeys(path.counts, 0)
    while True:
        step = queue[0][1]
        if queue[0] == rank(step):
            turns[step] += 1
            share = (turns[step] + ord(step)) * _GOLDEN_RATIO % 1
            middle = path.position(step, int(share * path.counts[step]))
            half = (length - len(traced.blocks[step])) // 2
            before, after = (_steps_within(traced, steps, half) for steps in (
                path.steps(middle - half, middle)[::-1], path.steps(middle + 1, middle + 1 + half)))
            window = range(middle - before, middle + 1 + after)
            note(window)
            yield window
        heapq.heapreplace(queue, rank(step))


def _counterparts(reference: Traced, traced: Traced) -> dict[Step, Step]:
    """Two steps stand for the same code if they are in one function and run equally often."""
    def by_count(each: Traced) -> dict[tuple[str, int], list[Step]]:
        groups: dict[tuple[str, int], list[Step]] = {}
        for step in each.path.spans:
            groups.setdefault((each.function(step).symbol, each.path.counts[step]), []).append(step)
        return groups

    ours = by_count(traced)
    return {step: other for key, steps in by_count(reference).items()
            if len(ours.get(key, ())) == len(steps) for step, other in zip(steps, ours[key])}


def matching(reference: Traced, windows: Sequence[Window], traced: Traced) -> list[Window | None]:
    """Finds where another build does the work that REFERENCE does in each of WINDOWS.

    The two samples then err alike, and little of that is left in the change between them.
    """
    def match(window: Window) -> Window | None:
        steps = reference.path.steps(window.start, window.stop)
        known = [index for index, step in enumerate(steps) if step in counterparts]
        if not known:
            return None
        start, last = (
            traced.path.position(counterparts[steps[index]],
                                 reference.path.earlier_runs(steps[index], window[index]))
            + edge - index for index, edge in ((known[0], 0), (known[-1], len(steps) - 1)))
        # Two steps may have the same count by chance.
        if not 0 <= start <= last < min(traced.path.length, start + 2 * len(steps)):
            return None
        is_alike = traced.size(traced.path.steps(start, last + 1)) <= 2 * reference.size(steps)
        return range(start, last + 1) if is_alike else None

    counterparts = _counterparts(reference, traced)
    return list(map(match, windows))
