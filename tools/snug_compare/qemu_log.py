"""Reads qemu's log of executed blocks, which has a line for each."""

from collections.abc import Iterable, Iterator

from .errors import CompareError
from .executed_path import ExecutedPath, Span

OPTIONS = ("-d", "in_asm,exec,nochain")


class _Blocks:
    def __init__(self) -> None:
        self.spans: dict[bytes, Span] = {}  # By the line that says that the block runs.
        self.listed: list[int] | None = None
        self._by_name: dict[bytes, Span] = {}

    def learn(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        """Yields the lines that run a block. A block is listed just before it first runs."""
        for line in lines:
            if line in self.spans and self.listed is None:
                yield line
            elif line.startswith(b"Trace"):
                name = line[line.find(b"["):]  # Without the number of the thread.
                if self.listed:
                    self._by_name.setdefault(name, (self.listed[0], self.listed[-1]))
                self.listed = None
                if name in self._by_name:
                    self.spans[line] = self._by_name[name]
                    yield line
            elif line.startswith(b"IN:"):
                self.listed = []
            elif self.listed is not None and line.startswith(b"0x"):
                self.listed.append(int(line.partition(b":")[0], 16))
            elif line.startswith(b"OBJD-T"):
                raise CompareError("this qemu was built without a disassembler, "
                                   "which tracing needs")


def read(log: Iterable[bytes], path: ExecutedPath) -> None:
    def batches() -> Iterator[list[bytes]]:
        rest = b""
        for chunk in log:
            *lines, rest = (rest + chunk).split(b"\n")
            # Once the program is warm, whole chunks name only known blocks, and need no loop here.
            is_known = blocks.listed is None and set(lines) <= blocks.spans.keys()
            yield lines if is_known else list(blocks.learn(lines))

    blocks = _Blocks()
    path.record(batches(), blocks.spans.__getitem__)
