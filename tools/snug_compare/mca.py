"""Modelled cycles, from llvm-mca."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Any, TypeVar

from .assembly import Function, Instruction
from .cache import Cache, digest
from .errors import CompareError
from .flags import last_value
from .process import find_tool, run
from .targets import Target

_VECTOR_TYPE = re.compile(r"^vseti?vli .*\b(e\d+), ?(mf?\d)", re.M)

_UNKNOWN_CPU = "not a recognized processor"
_MIN_MODELLED = 0.99
_SUMMARY = re.compile(r'Instructions"?: +(\d+),?\n(?:.*\n){0,2}? *"?Total ?Cycles"?: +(\d+)')

Reading = TypeVar("Reading")


def _not_skipped(lines: Sequence[str], modelled: Sequence[str]) -> Sequence[int]:
    """Returns the indexes of the LINES that llvm-mca took, as far as their mnemonics tell."""
    if len(lines) == len(modelled):
        return range(len(lines))
    known = {each.split()[0] for each in set(modelled)}
    return [index for index, line in enumerate(lines) if line.split()[0] in known]


def _charged(lines: Sequence[str], region: Any) -> list[int]:
    retired = [each["CycleRetired"] for each in region["TimelineView"]["TimelineInfo"]]
    # The count of cycles is one more than the number of the last, so the first gets that one.
    ends = [end + 1 for end in accumulate(retired, max)]
    kept = _not_skipped(lines, region["Instructions"])
    costs = [0] * len(lines)
    for index, (start, end) in enumerate(pairwise([0, *ends])):
        costs[kept[index * len(kept) // len(ends)]] += end - start
    return costs


class Model:
    """llvm-mca's model of one core."""

    def __init__(self, target: Target, cpu: str | None = None, cache: Cache | None = None) -> None:
        self.target = target
        self.cpu = cpu or target.model_cpu
        self._cache = cache or Cache(None)
        self._tool = find_tool("llvm-mca", "llvm-22")

    @staticmethod
    def for_flags(target: Target, flags: Sequence[str], cache: Cache | None = None) -> "Model":
        """Returns the model of the core that FLAGS tune for, or else the target's default."""
        for prefix in "-mtune=", "-mcpu=", "-march=":
            cpu = (last_value(flags, prefix) or "").partition("+")[0]
            if cpu and not cpu.startswith(("generic", "x86-64")):
                with suppress(CompareError):
                    model = Model(target, cpu, cache)
                    model.check()
                    return model
        return Model(target, None, cache)

    def check(self) -> None:
        """Fails unless llvm-mca has a model of the core."""
        self.cycles_of_text(["lr %r1,%r2" if self.target.name == "s390x" else "nop"])

    def cycles(self, instructions: Iterable[Instruction], iterations: int = 10) -> int:
        """Returns the cycles for ITERATIONS passes over INSTRUCTIONS, with branches dropped."""
        lines = [each.text for each in instructions if not self.target.branch.match(each.text)]
        if self.target.name == "s390x":
            # GCC may give an FP instruction its register as %vN, which LLVM does not take.
            lines = [line if line[0] in "vw" else line.replace("%v", "%f") for line in lines]
        return self.cycles_of_text(lines, iterations)

    def loop_cycles(self, function: Function, loop: Sequence[Instruction],
                    iterations: int = 100) -> float:
        """Returns the cycles an iteration for one of FUNCTION's loops, with its branches."""
        # llvm-mca assumes the worst vector type unless it is told the one set before the loop.
        before = "\n".join(each.text for each in function.instructions if each.line < loop[0].line)
        lines = [line for width, group in _VECTOR_TYPE.findall(before)[-1:] for line in (
            f"# LLVM-MCA-RISCV-LMUL {group.upper()}", f"# LLVM-MCA-RISCV-SEW {width.upper()}")]
        return self.cycles_of_text([*lines, *(each.text for each in loop)], iterations) / iterations

    def cycles_of_text(self, lines: Sequence[str], iterations: int = 1,
                       options: Sequence[str] = ()) -> int:
        """Returns the cycles for LINES as they are. OPTIONS go to llvm-mca."""
        if not lines:
            return 0
        return self._simulate(lines, iterations, options, lambda report, cycles: cycles)

    def cycles_of_each(self, lines: Sequence[str], options: Sequence[str] = ()) -> list[int]:
        """Charges each of LINES, run once, the cycles from the last retirement to its own."""
        return self.cycles_in_regions([lines], options)[0] if lines else []

    def cycles_in_regions(self, regions: Sequence[Sequence[str]],
                          options: Sequence[str] = ()) -> list[list[int]]:
        """Like cycles_of_each for each of REGIONS, which all start on an idle core."""
        def charge(report: str, _cycles: int) -> list[list[int]]:
            document = json.JSONDecoder().raw_decode(report, report.rindex("\n{\n") + 1)[0]
            # llvm-mca leaves out a region in which it can model nothing.
            found = {int(each["Name"]): each for each in document["CodeRegions"]}
            return [_charged(lines, found[number]) if number in found else [0] * len(lines)
                    for number, lines in enumerate(regions)]

        marked = [line for number, lines in enumerate(regions)
                  for line in (f"# LLVM-MCA-BEGIN {number}", *lines, "# LLVM-MCA-END")]
        timeline = ("-json", "-timeline", "-timeline-max-cycles=0")
        return self._simulate(marked, 1, [*options, *timeline], charge)

    def _simulate(self, lines: Sequence[str], iterations: int, options: Sequence[str],
                  read: Callable[[str, int], Reading]) -> Reading:
        """READ is given llvm-mca's report and its total of cycles."""
        text = "\n".join(lines) + "\n"
        command = [self._tool, f"-mtriple={self.target.name}-linux-gnu", f"-mcpu={self.cpu}",
                   f"-iterations={iterations}", "-all-views=false", "-summary-view", *options]

        def simulate() -> Reading:
            report = "\n" + run(command, stdin=text)
            found = _SUMMARY.findall(report)
            # llvm-mca may skip what it cannot parse or model, and go on with the rest.
            expected = iterations * sum(not line.startswith("#") for line in lines)
            modelled = sum(int(count) for count, _ in found)
            if not found or _UNKNOWN_CPU in report or modelled < _MIN_MODELLED * expected:
                raise CompareError(f"llvm-mca cannot model this on {self.cpu}:{report[:1000]}")
            return read(report, int(found[0][1]))

        return self._cache.remember([command, digest(text)], simulate)
