"""Counts the stretches of code that a program runs, and samples their order."""

import fcntl
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

Span = tuple[int, int]  # The addresses of a stretch's first and last instructions.
Step = TypeVar("Step")

_PIPE_BYTES = 1 << 20
_NAP_SECONDS = 0.002


def chunks(pipe: int) -> Iterator[bytes]:
    """qemu logs line by line, and waking a waiting reader costs it more than the line does."""
    with suppress(OSError):
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    capacity = fcntl.fcntl(pipe, fcntl.F_GETPIPE_SZ)
    while chunk := os.read(pipe, capacity):
        yield chunk
        if len(chunk) < capacity // 2:
            time.sleep(_NAP_SECONDS * capacity / _PIPE_BYTES)


class ExecutedPath:
    """Counts every span, and keeps evenly spaced windows of the path in bounded memory."""

    def __init__(self, window: int = 256, max_windows: int = 4096) -> None:
        self.counts: Counter[Span] = Counter()
        self.windows: list[list[Span]] = []
        self._window, self._max_windows = window, max_windows
        self._stride = 1
        self._position = 0

    def extend(self, steps: Sequence[Step], counted: Counter[Step],
               span_of: Callable[[Step], Span]) -> None:
        """COUNTED tallies STEPS. There are too many of those to decode each one."""
        for step, count in counted.items():
            self.counts[span_of(step)] += count
        start = 0
        while start < len(steps):
            number, offset = divmod(self._position, self._window)
            end = min(len(steps), start + self._window - offset)
            if not offset and number % self._stride == 0:
                if len(self.windows) == self._max_windows:
                    self.windows, self._stride = self.windows[::2], self._stride * 2
                self.windows.append([])
            if number % self._stride == 0:
                self.windows[-1] += map(span_of, steps[start:end])
            self._position += end - start
            start = end
