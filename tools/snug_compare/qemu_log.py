"""Reads qemu's log of executed blocks (-d in_asm,exec,nochain), which has a line for each."""

import fcntl
import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from .errors import CompareError

Span = tuple[int, int]  # The addresses of a block's first and last instructions.

_PIPE_BYTES = 1 << 20
_NAP_SECONDS = 0.002


def chunks(pipe: int) -> Iterator[bytes]:
    """qemu writes line by line, and waking a waiting reader costs it more than the line does."""
    with suppress(OSError):
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    capacity = fcntl.fcntl(pipe, fcntl.F_GETPIPE_SZ)
    while chunk := os.read(pipe, capacity):
        yield chunk
        if len(chunk) < capacity // 2:
            time.sleep(_NAP_SECONDS * capacity / _PIPE_BYTES)


class ExecutedPath:
    """Counts every block, and keeps evenly spaced windows of the path in bounded memory."""

    def __init__(self, log: Iterable[bytes], window: int = 256, max_windows: int = 4096) -> None:
        self.windows: list[list[Span]] = []
        self.stride = 1
        self._window, self._max_windows = window, max_windows
        self._spans: dict[bytes, Span] = {}  # By the line that says that the block runs.
        self._by_name: dict[bytes, Span] = {}
        self._listed: list[int] | None = None
        self._position = 0
        tally: Counter[bytes] = Counter()
        rest = b""
        for chunk in log:
            *lines, rest = (rest + chunk).split(b"\n")
            # Once the program is warm, whole chunks name only known blocks, and need no loop here.
            counted = Counter(lines)
            if self._listed is not None or not counted.keys() <= self._spans.keys():
                lines = list(self._learn(lines))
                counted = Counter(lines)
            tally.update(counted)
            self._sample(lines)
        self.counts: Counter[Span] = Counter()
        for line, count in tally.items():
            self.counts[self._spans[line]] += count

    def _learn(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        """Yields the lines that run a block. A block is listed just before it first runs."""
        for line in lines:
            if line in self._spans and self._listed is None:
                yield line
            elif line.startswith(b"Trace"):
                name = line[line.find(b"["):]  # Without the number of the thread.
                if self._listed:
                    self._by_name.setdefault(name, (self._listed[0], self._listed[-1]))
                self._listed = None
                if name in self._by_name:
                    self._spans[line] = self._by_name[name]
                    yield line
            elif line.startswith(b"IN:"):
                self._listed = []
            elif self._listed is not None and line.startswith(b"0x"):
                self._listed.append(int(line.partition(b":")[0], 16))
            elif line.startswith(b"OBJD-T"):
                raise CompareError("this qemu was built without a disassembler, "
                                   "which tracing needs")

    def _sample(self, lines: list[bytes]) -> None:
        start = 0
        while start < len(lines):
            number, offset = divmod(self._position, self._window)
            end = min(len(lines), start + self._window - offset)
            if not offset and number % self.stride == 0:
                if len(self.windows) == self._max_windows:
                    self.windows, self.stride = self.windows[::2], self.stride * 2
                self.windows.append([])
            if number % self.stride == 0:
                self.windows[-1] += map(self._spans.__getitem__, lines[start:end])
            self._position += end - start
            start = end
