"""Modelled cycles, from llvm-mca."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from .assembly import Function, Instruction
from .cache import Cache, digest
from .errors import CompareError
from .flags import last_value
from .process import find_tool, run
from .targets import Target

_VECTOR_TYPE = re.compile(r"^vseti?vli .*\b(e\d+), ?(mf?\d)", re.M)

_UNKNOWN_CPU = "not a recognized processor"
_MIN_MODELLED = 0.99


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
        text = "\n".join(lines) + "\n"
        command = [self._tool, f"-mtriple={self.target.name}-linux-gnu", f"-mcpu={self.cpu}",
                   f"-iterations={iterations}", "-all-views=false", "-summary-view", *options]

        def simulate() -> int:
            report = run(command, stdin=text)
            found = re.search(r"^Instructions:\s+(\d+)\nTotal Cycles:\s+(\d+)", report, re.M)
            # llvm-mca may skip what it cannot parse or model, and go on with the rest.
            expected = iterations * sum(not line.startswith("#") for line in lines)
            if not found or _UNKNOWN_CPU in report or int(found[1]) < _MIN_MODELLED * expected:
                raise CompareError(f"llvm-mca cannot model this on {self.cpu}:\n{report[:1000]}")
            return int(found[2])

        return self._cache.remember([command, digest(text)], simulate)
