"""The path that a program ran, kept in a file and read at any place."""

import bisect
import fcntl
import functools
import os
import time
import zlib
from array import array
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

Span = tuple[int, int]  # The addresses of a stretch's first and last instructions.
# One run of a span is a step. A character stands for it, so that str's methods search the path.
Step = str
Record = TypeVar("Record", bound=Hashable)

_NO_STEP = "\0"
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


class _Page(NamedTuple):
    """Where a page is in the file: each step's count up to its end, then its packed steps."""

    counts: int
    steps: int
    end: int


class ExecutedPath:
    def __init__(self, file: Path, page_steps: int = 1 << 17) -> None:
        self.spans: dict[Step, Span] = {}  # In the order of their first runs.
        self.counts: Counter[Step] = Counter()
        self.length = 0
        self._file, self._page_steps = file, page_steps
        self._steps: dict[Span, Step] = {}
        self._pages: list[_Page] = []
        self._page = functools.lru_cache(16)(self._unpack)

    def record(self, batches: Iterable[Iterable[Record]],
               span_of: Callable[[Record], Span]) -> None:
        """Takes the whole path, in a tracer's own terms."""
        @functools.cache
        def step_of(record: Record) -> Step:
            span = span_of(record)
            step = self._steps.setdefault(span, chr(len(self._steps) + 1))
            self.spans[step] = span
            return step

        def write(steps: str) -> None:
            self.counts.update(steps)
            self.length += len(steps)
            counts = stream.tell()
            stream.write(array("Q", (self.counts[step] for step in self.spans)))
            start = stream.tell()
            stream.write(zlib.compress(steps.encode(errors="surrogatepass"), 1))
            self._pages.append(_Page(counts, start, stream.tell()))

        with open(self._file, "wb") as stream:
            pending = ""
            for batch in batches:
                pending += "".join(map(step_of, batch))
                while len(pending) >= self._page_steps:
                    write(pending[:self._page_steps])
                    pending = pending[self._page_steps:]
            write(pending)

    def steps(self, start: int, end: int) -> str:
        size, start, end = self._page_steps, max(start, 0), min(end, self.length)
        return "".join(self._page(number)[max(start - number * size, 0):end - number * size]
                       for number in range(start // size, (end - 1) // size + 1))

    def position(self, step: Step, earlier: int) -> int:
        """Returns where STEP runs after it has run EARLIER times."""
        number = bisect.bisect(range(len(self._pages)), earlier,
                               key=lambda each: self._count_up_to(each, step))
        skipped = earlier - self._count_up_to(number - 1, step)
        return number * self._page_steps + self._page(number).replace(
            step, _NO_STEP, skipped).index(step)

    def earlier_runs(self, step: Step, position: int) -> int:
        number, offset = divmod(position, self._page_steps)
        return self._count_up_to(number - 1, step) + self._page(number).count(step, 0, offset)

    def _read(self, start: int, end: int) -> bytes:
        with open(self._file, "rb", buffering=0) as stream:
            return os.pread(stream.fileno(), end - start, start)

    def _unpack(self, number: int) -> str:
        return zlib.decompress(self._read(*self._pages[number][1:])).decode(errors="surrogatepass")

    def _count_up_to(self, number: int, step: Step) -> int:
        if number < 0:
            return 0
        page, size = self._pages[number], array("Q").itemsize
        start = page.counts + (ord(step) - 1) * size
        return array("Q", self._read(start, start + size))[0] if start < page.steps else 0
