"""Follows a program's executed path under qemu, and counts and models it."""

import bisect
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from . import elf
from .errors import CompareError
from .mca import Model
from .process import find_tool, run
from .programs import ONE_RUN_AT_A_TIME, SPILL_MARK, Program, emulator, running
from .result import Executed
from .targets import Target

# llvm-mca takes the path in windows of this many instructions, which bounds its memory.
_WINDOW = 25_000
# A longer path is sampled: evenly spaced windows are modelled, and stand for the rest.
_MAX_WINDOWS = 80
# The path goes on in the callee, so a call is only a jump. System calls have no model.
_MCA_OPTIONS = ("-call-latency=1", "-skip-unsupported-instructions=any")

_DISASSEMBLED = re.compile(r"^ *([0-9a-f]+): +\t(.*)", re.M)


class Block(NamedTuple):
    """Instructions that qemu runs in one go."""

    instructions: Sequence[str]
    spills: int


class Traced(NamedTuple):
    executed: Executed
    sampled: bool
    output: bytes


class Code:
    """An executable's instructions, by address."""

    def __init__(self, executable: Path, target: Target) -> None:
        self._target = target
        decoder = ["--mcpu=z16"] if target.name == "s390x" else []
        listing = _DISASSEMBLED.findall(run([find_tool("llvm-objdump", "llvm-22"), "-d", *decoder,
                                             "--no-show-raw-insn", executable]))
        self._texts = {int(address, 16): text for address, text in listing}
        self._addresses = sorted(self._texts)
        self._spills = {symbol.address for symbol in elf.symbols(executable)
                        if symbol.name.startswith(SPILL_MARK)}

    def block(self, first: int, last: int) -> Block:
        inside = self._addresses[bisect.bisect_left(self._addresses, first):
                                 bisect.bisect_right(self._addresses, last)]
        return Block([self._for_mca(self._texts[address]) for address in inside],
                     len(self._spills.intersection(inside)))

    def _for_mca(self, text: str) -> str:
        """Replaces addresses by a label: they may be out of an operand's range."""
        text = text.partition(self._target.comment)[0].strip()
        if self._target.name != "s390x":
            return re.sub(r"0x[0-9a-f]+ <.*>", "there", text)
        # llvm-mca 22 crashes on s390x's direct calls, so they become jumps.
        return re.sub(r"0x[0-9a-f]+( <.*>)?", "there", re.sub(r"^brasl?\s+%r\d+,", "j", text))


def executed_blocks(log: Iterable[bytes], code: Code) -> Iterator[Block]:
    """Reads -d in_asm,exec: a block is listed once, then named each time that it runs."""
    known: dict[bytes, Block] = {}
    listed: list[int] | None = None
    for line in log:
        if line.startswith(b"Trace"):
            name = line[line.find(b"["):]
            if listed is not None:
                known[name] = code.block(listed[0], listed[-1]) if listed else Block((), 0)
                listed = None
            if name in known:
                yield known[name]
        elif line.startswith(b"IN:"):
            listed = []
        elif listed is not None and line.startswith(b"0x"):
            listed.append(int(line.partition(b":")[0], 16))
        elif line.startswith(b"OBJD-T"):
            raise CompareError("this qemu was built without a disassembler, which tracing needs")


class PathSample:
    """Counts the whole path, and keeps evenly spaced windows of it in bounded memory."""

    def __init__(self, blocks: Iterable[Block], window: int = _WINDOW,
                 max_windows: int = _MAX_WINDOWS) -> None:
        self.instructions = self.spills = 0
        self.windows: list[list[str]] = []
        self.stride = 1
        current: list[str] = []
        seen = 0
        for block in blocks:
            if len(current) >= window or not seen:
                current = []
                if seen % self.stride == 0 and len(self.windows) == max_windows:
                    self.windows, self.stride = self.windows[::2], self.stride * 2
                if seen % self.stride == 0:
                    self.windows.append(current)
                seen += 1
            current += block.instructions
            self.instructions += len(block.instructions)
            self.spills += block.spills


def trace(program: Program, executable: Path, model: Model) -> Traced:
    code = Code(executable, model.target)
    output = executable.with_suffix(".output")
    reading, writing = os.pipe()
    command: list[str | Path] = [*emulator(model.target), "-d", "in_asm,exec,nochain",
                                 "-D", f"/dev/fd/{writing}", executable]
    with (ONE_RUN_AT_A_TIME, open(reading, "rb") as log, open(writing, "wb") as our_end,
          running(program, command, output, pass_fds=[writing])):
        our_end.close()
        path = PathSample(executed_blocks(log, code))
    if not path.instructions:
        raise CompareError("qemu logged no executed instruction")
    cycles = sum(model.cycles_of_text(window, options=_MCA_OPTIONS) for window in path.windows)
    cycles = cycles * path.instructions // sum(map(len, path.windows))
    return Traced(Executed(path.instructions, path.spills, cycles), path.stride > 1,
                  output.read_bytes())
