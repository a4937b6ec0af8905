"""A replica is a copy of an s390x executable that reports its own path.

qemu's log costs a system call for every block, and Debian's qemu takes no plugins. A replica that
meets what it cannot follow fails, and never reports a wrong path.
"""

import functools
import re
import struct
import sys
from collections.abc import Iterable, Iterator

from ..executed_path import ExecutedPath, Span
from ..process import run
from ..programs import emulator
from ..targets import Target
from .image import write

__all__ = ["is_possible", "read", "write"]

_RECORD = struct.Struct(">II")


@functools.cache
def is_possible(target: Target) -> bool:
    """An older qemu may run code that is not executable."""
    version = target.name == "s390x" and re.search(r"version (\d+)",
                                                   run([*emulator(target), "-version"]))
    return bool(version and int(version[1]) >= 8)


def read(records: Iterable[bytes], path: ExecutedPath) -> None:
    def span_of(record: int) -> Span:
        first, last = _RECORD.unpack(record.to_bytes(_RECORD.size, sys.byteorder))
        return first, last

    def batches() -> Iterator[Iterable[int]]:
        rest = b""
        for chunk in records:
            data = rest + chunk
            whole = len(data) - len(data) % _RECORD.size
            rest = data[whole:]
            yield memoryview(data)[:whole].cast("Q")

    path.record(batches(), span_of)
