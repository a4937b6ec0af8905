"""Follows a program's executed path under qemu, and counts and models it."""

import bisect
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from . import elf, marks, qemu_log, replica
from .assembly import owner
from .errors import CompareError
from .executed_path import ExecutedPath, Span, chunks
from .marks import Site
from .mca import Model
from .process import Command, find_tool, run
from .programs import ONE_RUN_AT_A_TIME, Program, ProgramFailed, emulator, running
from .result import Executed
from .targets import Target

# llvm-mca takes the path in batches of this many instructions, which bounds its memory.
_BATCH = 25_000
# The path goes on in the callee, so a call is only a jump. System calls have no model.
_MCA_OPTIONS = ("-call-latency=1", "-skip-unsupported-instructions=any")

# Under qemu the C library uses AArch64's instructions for memcpy and memset, which have no model.
_MEMORY_OPERATION = re.compile(r"(cpyf?|setg?)[pme]\w*\s+\[")

_UNNAMED = Site("", "(no symbol)")
_DISASSEMBLED = re.compile(r"^ *([0-9a-f]+): +\t(.*)", re.M)


class Traced(NamedTuple):
    executed: Executed
    sites: dict[Site, Executed]
    sampled: bool
    output: bytes
    modelled: Counter[Site]  # How many of each site's executed instructions llvm-mca was given.


class Code:
    """An executable's instructions, by address."""

    def __init__(self, executable: Path, target: Target, sites: Mapping[str, Site]) -> None:
        self.target = target
        decoder = ["--mcpu=z16"] if target.name == "s390x" else []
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
        self._starts = sorted(self._sites)

    def addresses(self, span: Span) -> list[int]:
        return self.all_addresses[bisect.bisect_left(self.all_addresses, span[0]):
                                  bisect.bisect_right(self.all_addresses, span[1])]

    def executed(self, counts: Mapping[int, int], cycles: int) -> Executed:
        """COUNTS tells how often the instruction at each address ran."""
        spills, saves = (sum(count * moved[address] for address, count in counts.items())
                         for moved in (self.spills, self.saves))
        return Executed(sum(counts.values()), spills, cycles, saves)

    def site(self, address: int) -> Site:
        return self._sites[self._starts[bisect.bisect_right(self._starts, address) - 1]]

    def for_mca(self, addresses: Sequence[int]) -> list[str]:
        texts = {address: self._without_addresses(address) for address in set(addresses)}
        return [texts[address] for address in addresses]

    def _without_addresses(self, address: int) -> str:
        """Replaces addresses by a label: they may be out of an operand's range."""
        text = self._texts[address].partition(self.target.comment)[0].strip()
        if self.target.name == "aarch64" and _MEMORY_OPERATION.match(text):
            return "nop"
        if self.target.name != "s390x":
            return re.sub(r"0x[0-9a-f]+ <.*>", "there", text)
        # llvm-mca 22 crashes on s390x's direct calls, so they become jumps.
        return re.sub(r"0x[0-9a-f]+( <.*>)?", "there", re.sub(r"^brasl?\s+%r\d+,", "j", text))


def _follow(program: Program, command: Callable[[int], Command | None],
            read: Callable[[Iterable[bytes], ExecutedPath], None], output: Path) -> ExecutedPath:
    """COMMAND is given the pipe that the path goes to. If it gives None, the path is empty."""
    path = ExecutedPath()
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


def _batches(windows: Sequence[Sequence[Span]],
             blocks: Mapping[Span, list[int]]) -> Iterator[list[int]]:
    batch: list[int] = []
    for window in windows:
        for span in window:
            if len(batch) >= _BATCH:
                yield batch
                batch = []
            batch += blocks[span]
    yield batch


def _thinned(windows: list[list[Span]], blocks: Mapping[Span, list[int]],
             limit: int) -> list[list[Span]]:
    """Returns evenly spaced windows that hold about LIMIT instructions."""
    size = sum(len(blocks[span]) for window in windows for span in window)
    kept = max(1, len(windows) * limit // max(size, limit))
    return [windows[(2 * index + 1) * len(windows) // (2 * kept)] for index in range(kept)]


def _by_site(code: Code, counts: Counter[int], batches: Sequence[list[int]],
             model: Model) -> dict[Site, Executed]:
    """Takes each instruction's mean cost in the sample, times its exact count.

    So it does not matter whether the sample holds too much of one loop and too little of another.
    """
    seen: Counter[int] = Counter()
    spent: Counter[int] = Counter()
    for batch in batches:
        seen.update(batch)
        for address, cycles in zip(batch, model.cycles_of_each(code.for_mca(batch), _MCA_OPTIONS)):
            spent[address] += cycles
    usual = spent.total() / seen.total()
    groups: dict[Site, dict[int, int]] = {}
    for address, count in counts.items():
        groups.setdefault(code.site(address), {})[address] = count
    return {site: code.executed(group, round(sum(
        count * (spent[address] / seen[address] if seen[address] else usual)
        for address, count in group.items()))) for site, group in groups.items()}


def trace(program: Program, executable: Path, model: Model, limit: int,
          sites: Mapping[str, Site] | None) -> Traced:
    """Models about LIMIT instructions at most; the counts are always exact.

    Without SITES it gives totals alone, which llvm-mca makes in less than half the time.
    """
    code = Code(executable, model.target, sites or {})
    output = executable.with_suffix(".output")
    path = (recorded_path(program, executable, code, output)
            or logged_path(program, executable, model.target, output))
    blocks = {span: code.addresses(span) for span in path.counts}
    counts: Counter[int] = Counter()
    for span, count in path.counts.items():
        counts.update(dict.fromkeys(blocks[span], count))
    if not counts:
        raise CompareError("qemu logged no executed instruction")

    batches = list(_batches(_thinned(path.windows, blocks, limit), blocks))
    modelled = sum(map(len, batches))
    by_site = {} if sites is None else _by_site(code, counts, batches, model)
    if by_site:
        cycles = sum(each.modelled_cycles for each in by_site.values())
    else:
        cycles = sum(model.cycles_of_text(code.for_mca(batch), options=_MCA_OPTIONS)
                     for batch in batches) * counts.total() // modelled
    in_sample: Counter[Site] = Counter()
    for address, count in Counter(chain(*batches) if by_site else ()).items():
        in_sample[code.site(address)] += count
    return Traced(code.executed(counts, cycles), by_site, modelled < counts.total(),
                  output.read_bytes(), in_sample)
