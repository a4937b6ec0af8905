"""Estimates the cycles that llvm-mca would give for a whole path, from windows of it.

A step's cost depends on the steps before it. So each context gets the mean cost that the windows
show for it, or else for the longest end of it that they hold, and is weighted by how often it runs.
"""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from . import jackknife, windows
from .executed_path import ExecutedPath, Step
from .jackknife import Figure, Mean
from .mca import Model
from .trace import Traced
from .windows import Window

Text = tuple[str, ...]

# llvm-mca takes this many instructions at a time, which bounds its memory.
_BATCH = 12_000
# The path goes on in the callee, so a call is only a jump. System calls have no model.
_MCA_OPTIONS = ("-call-latency=1", "-skip-unsupported-instructions=any")
_WINDOW_PER_WARM_UP = 3
_REPEAT_SHARE = 0.25  # A window that repeats another is not modelled again, and so costs less.
_DEPTHS = (1, 2, 4, 8)  # The lengths of contexts, in steps.
# The contexts of a longer path are counted in this many pieces of this many steps.
_PIECES, _PIECE = 4096, 256


def _text(traced: Traced, window: Window, warm_up: int) -> Text:
    before = (address for step in reversed(traced.path.steps(window.start - warm_up, window.start))
              for address in reversed(traced.blocks[step]))
    addresses = [*reversed([*islice(before, warm_up)]), *(
        address for step in traced.path.steps(window.start, window.stop)
        for address in traced.blocks[step])]
    return tuple(traced.instructions[address].text for address in addresses)


def _batches(texts: Sequence[Text]) -> Iterator[list[Text]]:
    batch: list[Text] = []
    for text in texts:
        batch.append(text)
        if sum(map(len, batch)) >= _BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def _contexts(path: ExecutedPath, window: Window) -> list[str]:
    """Returns each step of WINDOW, after those that come before it."""
    depth = _DEPTHS[-1]
    steps = path.steps(window.start - depth + 1, window.stop)
    return [steps[end - depth if end > depth else 0:end]
            for end in range(len(steps) - len(window) + 1, len(steps) + 1)]


def _context_counts(path: ExecutedPath) -> dict[str, float]:
    """Each step's count is exact. In a long path, its shares by context come from a million."""
    counted: Counter[str] = Counter()
    stride = max(_PIECE, path.length // _PIECES)
    for start in range(0, path.length, stride):
        counted.update(_contexts(path, range(start, min(start + _PIECE, path.length))))
    by_step: Counter[Step] = Counter()
    for context, count in counted.items():
        by_step[context[-1]] += count
    return {**{step: count for step, count in path.counts.items() if step not in by_step},
            **{context: count * path.counts[context[-1]] / by_step[context[-1]]
               for context, count in counted.items()}}


class _Observed:
    """The mean costs in the windows."""

    def __init__(self, traced: Traced) -> None:
        self.traced = traced
        self.overall = Mean()
        self.by_address: defaultdict[int, Mean] = defaultdict(Mean)
        self.by_context: defaultdict[str, Mean] = defaultdict(Mean)
        self.of_address = functools.cache(self._of_address)
        self.of_context = functools.cache(self._of_context)

    def add(self, window: Window, costs: Sequence[int], group: int) -> None:
        self.of_address.cache_clear()
        self.of_context.cache_clear()
        contexts = _contexts(self.traced.path, window)
        end = len(costs) - self.traced.size(context[-1] for context in contexts)
        self.overall.add(group, sum(costs[end:]), len(costs) - end)
        for context in contexts:
            block = self.traced.blocks[context[-1]]
            start, end = end, end + len(block)
            for address, cost in zip(block, costs[start:end]):
                self.by_address[address].add(group, cost)
            for depth in _DEPTHS:
                if depth <= len(context):
                    self.by_context[context[-depth:]].add(group, sum(costs[start:end]))

    def longest_end(self, context: str) -> str:
        return next((context[-depth:] for depth in reversed(_DEPTHS)
                     if context[-depth:] in self.by_context), context[-1])

    def _of_address(self, address: int) -> Figure:
        usual = self.overall.figure(jackknife.exact(0))
        return self.by_address[address].figure(usual) if address in self.by_address else usual

    def _of_context(self, context: str) -> Figure:
        fallback = (self.of_context(context[len(context) // 2:]) if len(context) > 1
                    else jackknife.total(map(self.of_address, self.traced.blocks[context])))
        return self.by_context[context].figure(fallback) if context in self.by_context else fallback


def _by_address(observed: _Observed, counts: Mapping[str, float]) -> dict[int, Figure]:
    weights: defaultdict[str, float] = defaultdict(float)
    for context, count in counts.items():
        weights[observed.longest_end(context)] += count
    by_step: defaultdict[Step, list[Figure]] = defaultdict(list)
    for context, weight in weights.items():
        by_step[context[-1]].append(jackknife.scaled(observed.of_context(context), weight))
    parts: defaultdict[int, list[Figure]] = defaultdict(list)
    for step, figures in by_step.items():
        block, cycles = observed.traced.blocks[step], jackknife.total(figures)
        means = [observed.of_address(address)[0] for address in block]
        whole = sum(means)
        for address, mean in zip(block, means):
            parts[address].append(
                jackknife.scaled(cycles, mean / whole if whole else 1 / len(block)))
    return {address: jackknife.total(figures) for address, figures in parts.items()}


class Estimate:
    """One build's cycles. With a REFERENCE, it is modelled at the places where that one is."""

    def __init__(self, traced: Traced, model: Model, reference: "Estimate | None") -> None:
        self.traced = traced
        self.cycles: dict[int, Figure] = {}  # By address.
        self.is_whole = False
        self.contexts = _context_counts(traced.path)
        self._model, self._reference = model, reference
        self._warm_up = model.target.in_flight
        self._observed = _Observed(traced)
        self._windows: list[Window] = []
        # Of each instruction of a window, and of those before it that warm it up.
        self._costs: dict[Text, list[int]] = {}
        self._offered = windows.most_telling(traced, _WINDOW_PER_WARM_UP * self._warm_up)
        self._spent = 0.0

    def modelled(self, address: int) -> int:
        """Returns how often the instruction at ADDRESS is in the windows."""
        mean = self._observed.by_address.get(address)
        return mean.observations if mean else 0

    def refine(self, limit: int) -> None:
        """Goes on until about LIMIT instructions are modelled. The reference must go first."""
        reference = self._reference
        size = sum(each.times for each in self.traced.instructions.values())
        if self.is_whole:
            return
        if size <= limit * (2 if reference and reference.is_whole else 1):
            self.is_whole, self._windows, self._observed = True, [], _Observed(self.traced)
            self._observe(list(windows.whole(self.traced)))
        elif reference and not reference.is_whole:
            self._observe(self._following(reference))
        else:
            self._observe(list(self._leading(limit)))
        self.cycles = _by_address(self._observed, self.contexts)
        if self.is_whole:
            self.cycles = {address: jackknife.exact(each[0])
                           for address, each in self.cycles.items()}

    def _leading(self, limit: int) -> Iterator[Window]:
        texts, count = set(self._costs), len(self._windows)
        while self._spent < limit or count < jackknife.GROUPS:
            window = next(self._offered)
            text = _text(self.traced, window, self._warm_up)
            self._spent += len(text) * (_REPEAT_SHARE if text in texts else 1)
            texts.add(text)
            count += 1
            yield window

    def _following(self, reference: "Estimate") -> list[Window]:
        matched = windows.matching(reference.traced, reference._windows[len(self._windows):],
                                   self.traced)
        more = windows.most_telling(self.traced, _WINDOW_PER_WARM_UP * self._warm_up,
                                    [*self._windows, *filter(None, matched)])
        return [each or next(more) for each in matched]

    def _observe(self, added: Sequence[Window]) -> None:
        texts = [_text(self.traced, window, self._warm_up) for window in added]
        costs = self._costs
        costs |= self._reference._costs if self._reference else {}
        for batch in _batches([text for text in dict.fromkeys(texts) if text not in costs]):
            costs.update(zip(batch, self._model.cycles_in_regions(batch, _MCA_OPTIONS)))
        for window, text in zip(added, texts):
            self._observed.add(window, costs[text], len(self._windows) % jackknife.GROUPS)
            self._windows.append(window)
