"""Builds and runs programs under every variant, and checks that the outputs are equal."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from .compilers import STOCK, Variant
from .errors import CompareError
from .mca import Model
from .process import parallel_map
from .programs import CONTROL, Program, is_native, link, median_seconds
from .result import Benchmark, Failure
from .static import shorten
from .trace import Traced, trace
from .workshop import Workshop


def _first_difference(expected: bytes, found: bytes) -> str:
    lines = zip([*expected.splitlines(True), b""], [*found.splitlines(True), b""])
    number, (old, new) = next(each for each in enumerate(lines, 1) if each[1][0] != each[1][1])
    return (f"its output differs from stock GCC's at line {number}: "
            f"{new[:80].decode(errors='replace')!r}, not {old[:80].decode(errors='replace')!r}")


def _judge(name: str, outcomes: dict[str, tuple[Path, Traced] | Failure]) -> Benchmark:
    benchmark = Benchmark(name)
    stock = outcomes[STOCK]
    for variant, outcome in outcomes.items():
        if isinstance(outcome, Failure):
            benchmark.failures.append(outcome)
        elif isinstance(stock, Failure):
            continue
        elif outcome[1].output != stock[1].output:
            benchmark.failures.append(
                Failure(name, variant, _first_difference(stock[1].output, outcome[1].output)))
        else:
            benchmark.executed[variant] = outcome[1].executed
            benchmark.sampled |= outcome[1].sampled
    return benchmark


def measure(workshop: Workshop, programs: Sequence[Program], variants: Sequence[Variant],
            model: Model, rounds: int = 0) -> list[Benchmark]:
    """On the native target it also times ROUNDS runs of each build."""
    def applies(program: Program, variant: Variant) -> bool:
        return not (variant.is_clang and any(unit.is_fortran for unit in program.units))

    def build_and_trace(job: tuple[Program, Variant]) -> tuple[Path, Traced] | Failure:
        program, variant = job
        try:
            builds = [workshop.compile(unit, variant) for unit in program.units]
            folder = Path(tempfile.mkdtemp(dir=workshop.scratch))
            executable = link(workshop, builds, program.link_flags, folder)
            return executable, trace(program, executable, model)
        except CompareError as error:
            return Failure(program.name, variant.name, shorten(error))

    jobs = [(program, variant) for program in programs for variant in variants
            if applies(program, variant)]
    finished = iter(parallel_map(build_and_trace, jobs, "running", workshop.jobs))
    benchmarks = []
    for program in programs:
        outcomes = {each.name: next(finished) for each in variants if applies(program, each)}
        benchmark = _judge(program.name, outcomes)
        executables = {name: outcome[0] for name, outcome in outcomes.items()
                       if name in benchmark.executed and not isinstance(outcome, Failure)}
        if rounds and executables and is_native(model.target):
            benchmark.seconds = median_seconds(
                program, executables | {CONTROL: executables[STOCK]}, rounds)
        benchmarks.append(benchmark)
    return benchmarks
