"""Modelled cycles, from llvm-mca."""

import re
from collections.abc import Iterable, Sequence

from .assembly import Function, Instruction
from .cache import Cache, digest
from .errors import CompareError
from .process import find_tool, run
from .targets import Target

_VECTOR_TYPE = re.compile(r"^vseti?vli .*\b(e\d+), ?(mf?\d)", re.M)


class Model:
    """llvm-mca's model of one core."""

    def __init__(self, target: Target, cpu: str | None = None, cache: Cache | None = None) -> None:
        self.target = target
        self.cpu = cpu or target.model_cpu
        self._cache = cache or Cache(None)
        self._tool = find_tool("llvm-mca", "llvm-22")
        self.identity = [self._tool, target.name, self.cpu]

    def cycles(self, instructions: Iterable[Instruction], iterations: int = 10) -> int:
        """Returns the cycles for ITERATIONS passes over INSTRUCTIONS, with branches dropped."""
        lines = [each.text for each in instructions if not self.target.branch.match(each.text)]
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
        text = "\n".join(lines) + "\n"
        command = [self._tool, f"-mtriple={self.target.name}-linux-gnu", f"-mcpu={self.cpu}",
                   f"-iterations={iterations}", "-all-views=false", "-summary-view", *options]

        def simulate() -> int:
            report = run(command, stdin=text)
            found = re.search(r"^Total Cycles:\s+(\d+)", report, re.M)
            # After a line that it cannot parse, an old llvm-mca goes on with the rest.
            unchecked = not any(option.startswith("-skip-unsupported") for option in options)
            if not found or "not a recognized processor" in report or (
                    unchecked and "error:" in report):
                raise CompareError(f"llvm-mca cannot model this on {self.cpu}:\n{report[:1000]}")
            return int(found[1])

        return self._cache.remember([command, digest(text)], simulate)
