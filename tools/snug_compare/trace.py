"""Follows a program's executed path under qemu."""

import bisect
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from . import elf, kinds, marks, qemu_log, replica
from .assembly import owner
from .errors import CompareError
from .executed_path import ExecutedPath, Span, Step, chunks
from .marks import Site
from .process import Command, find_tool, run
from .programs import ONE_RUN_AT_A_TIME, Program, ProgramFailed, emulator, running
from .targets import Target

# Under qemu the C library uses AArch64's instructions for memcpy and memset, which have no model.
_MEMORY_OPERATION = re.compile(r"(cpyf?|setg?)[pme]\w*\s+\[")

# These zero the rest of their destination, but llvm-mca has them wait for its old value.
_ROTATE_AND_ZERO = re.compile(r"risbg(n?)z\s+(%r\d+, %r\d+),")

# A C library picks routines at run time that need more than its RISC-V attributes name.
_DECODERS = {"s390x": ["--mcpu=z16"], "riscv64": ["--mattr=+v,+zba,+zbb,+zbs"]}

_UNNAMED = Site("", "(no symbol)")
_DISASSEMBLED = re.compile(r"^ *([0-9a-f]+): +\t(.*)", re.M)


class Ran(NamedTuple):
    """An instruction that the program executed."""

    text: str  # As llvm-mca takes it.
    site: Site
    times: int
    spills: int  # The registers that it moves each time.
    saves: int
    kind: str


class Traced(NamedTuple):
    path: ExecutedPath
    blocks: dict[Step, list[int]]  # The addresses that each step runs.
    instructions: dict[int, Ran]  # By rising address.
    output: bytes
    entries: dict[Site, dict[int, int]]  # By function: each block's count, at its index.

    def function(self, step: Step) -> Site:
        """Code that is not in the executable, such as the kernel's, is in no function."""
        block = self.blocks[step]
        return self.instructions[block[0]].site.function if block else _UNNAMED

    def size(self, steps: Iterable[Step]) -> int:
        return sum(len(self.blocks[step]) for step in steps)


class Code:
    """An executable's instructions, by address."""

    def __init__(self, executable: Path, target: Target, sites: Mapping[str, Site]) -> None:
        self.target = target
        decoder = _DECODERS.get(target.name, [])
        listing = _DISASSEMBLED.findall(run([find_tool("llvm-objdump", "llvm-22"), "-d", *decoder,
                                             "--no-show-raw-insn", executable]))
        self._texts = {int(address, 16): text for address, text in listing}
        self.all_addresses = sorted(self._texts)
        symbols = list(elf.symbols(executable))
        self.spills = marks.registers_moved(symbols, marks.SPILL)
        self.saves = marks.registers_moved(symbols, marks.SAVE)
        # Of a library function's aliases, the shortest is the one that programmers know.
        sized = sorted((each for each in symbols if each.size and each.address in self._texts),
                       key=lambda each: (-len(each.name), each.name))
        self._sites = {0: _UNNAMED} | {each.address + each.size: _UNNAMED for each in sized}
        self._sites |= {each.address: Site("", owner(each.name)) for each in sized}
        self._sites |= {each.address: sites[each.name] for each in symbols if each.name in sites}
        self.labels = {each.name: each.address for each in symbols if each.name in sites}
        self._starts = sorted(self._sites)

    def addresses(self, span: Span) -> list[int]:
        return self.all_addresses[bisect.bisect_left(self.all_addresses, span[0]):
                                  bisect.bisect_right(self.all_addresses, span[1])]

    def site(self, address: int) -> Site:
        return self._sites[self._starts[bisect.bisect_right(self._starts, address) - 1]]

    def ran(self, address: int, times: int) -> Ran:
        text, moved = self.for_mca(address), (self.spills[address], self.saves[address])
        return Ran(text, self.site(address), times, *moved, kinds.of(text, self.target, *moved))

    def for_mca(self, address: int) -> str:
        """Replaces addresses by a label: they may be out of an operand's range."""
        text = self._texts[address].partition(self.target.comment)[0].strip()
        if self.target.name == "aarch64" and _MEMORY_OPERATION.match(text):
            return "nop"
        if self.target.name != "s390x":
            # After "auipc", a jump through its register is followed by the symbol's name.
            return re.sub(r" <.*>", "", re.sub(r"0x[0-9a-f]+ <.*>", "there", text))
        if rotate := _ROTATE_AND_ZERO.match(text):
            return f"sllg {rotate[2]}, 1" if rotate[1] else f"ltgr {rotate[2]}"
        # llvm-mca 22 crashes on s390x's direct calls, so they become jumps.
        return re.sub(r"0x[0-9a-f]+( <.*>)?", "there", re.sub(r"^brasl?\s+%r\d+,", "j", text))


def _follow(program: Program, command: Callable[[int], Command | None],
            read: Callable[[Iterable[bytes], ExecutedPath], None], output: Path) -> ExecutedPath:
    """COMMAND is given the pipe that the path goes to. If it gives None, the path is empty."""
    path = ExecutedPath(output.with_suffix(".path"))
    reading, writing = os.pipe()
    with open(reading, "rb"), open(writing, "wb") as our_end:
        if words := command(writing):
            with ONE_RUN_AT_A_TIME, running(program, words, output, pass_fds=[writing]):
                our_end.close()
                read(chunks(reading), path)
    return path


def logged_path(program: Program, executable: Path, target: Target, output: Path) -> ExecutedPath:
    return _follow(program, lambda pipe: [*emulator(target), *qemu_log.OPTIONS, "-D",
                                          f"/dev/fd/{pipe}", executable], qemu_log.read, output)


def recorded_path(program: Program, executable: Path, code: Code,
                  output: Path) -> ExecutedPath | None:
    """The quick way. Returns None if only the log can tell the path, or why the program fails."""
    def command(pipe: int) -> Command | None:
        written = replica.write(executable, code.all_addresses, pipe, copy)
        return [*emulator(code.target), copy] if written else None

    if not replica.is_possible(code.target):
        return None
    # The name is on the stack, so its length moves the program's data.
    copy = executable.with_name("_" * len(executable.name))
    try:
        path = _follow(program, command, replica.read, output)
    except ProgramFailed:
        return None
    finally:
        copy.unlink(missing_ok=True)
    return path if path.counts else None


def trace(program: Program, executable: Path, target: Target, sites: Mapping[str, Site]) -> Traced:
    """Where SITES does not place an instruction, the symbols do."""
    code = Code(executable, target, sites)
    output = executable.with_suffix(".output")
    path = (recorded_path(program, executable, code, output)
            or logged_path(program, executable, target, output))
    blocks = {step: code.addresses(span) for step, span in path.spans.items()}
    counts: Counter[int] = Counter()
    for step, count in path.counts.items():
        counts.update(dict.fromkeys(blocks[step], count))
    if not counts:
        raise CompareError("qemu logged no executed instruction")
    instructions = {address: code.ran(address, counts[address]) for address in sorted(counts)}
    entries: dict[Site, dict[int, int]] = {}
    for label, address in code.labels.items():
        entries.setdefault(sites[label].function, {})[marks.index_of(label)] = counts[address]
    return Traced(path, blocks, instructions, output.read_bytes(),
                  {function: each for function, each in entries.items() if any(each.values())})
