"""What the distribution benchmark takes from a clock: run time, and the compiler's CPU time."""

import shutil
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from snug_compare import STOCK, CompareError, Unit, Variant, Workshop, parallel_map, static
from snug_compare.clock import CONTROL
from snug_compare.process import find_tool
from snug_compare.programs import Program, link, output_of
from snug_compare.result import Benchmark, Failure
from snug_compare.targets import Target

RUNS_IN_A_TURN = 60


def _in_turn(program: Program, executables: Mapping[str, Path], target: Target,
             rounds: int) -> dict[str, list[float]]:
    """Taking turns spreads a change of load evenly. The harness pins itself and does the timing."""
    timed, names = replace(program, arguments=[str(RUNS_IN_A_TURN)]), list(executables)
    seconds: dict[str, list[float]] = {name: [] for name in names}
    for turn in range(rounds):
        first = turn % len(names)
        for name in names[first:] + names[:first]:
            nanoseconds = output_of(timed, executables[name], target, emulated=False)
            seconds[name].append(int(nanoseconds) / 1e9)
    return seconds


def time_workload(workshop: Workshop, program: Program, variants: Sequence[Variant],
                  run: Benchmark, rounds: int) -> None:
    """Adds the times to RUN, unless one of its builds has failed."""
    if run.failures:
        return
    with workshop.folder() as folder:
        executables: dict[str, Path] = {}
        for name, builds in workshop.compile_all(program.units, variants).items():
            linked = link(workshop, builds, program.link_flags, folder)
            executables[name] = Path(shutil.copy(linked, folder / f"{len(executables):04}"))
        executables[CONTROL] = Path(shutil.copy(executables[STOCK], folder / "same"))
        try:
            run.rounds = _in_turn(program, executables, variants[0].gcc.target, rounds)
        except CompareError as error:
            run.failures.append(Failure(program.name, "timing", static.shorten(error)))
    run.seconds = {name: statistics.median(each) for name, each in run.rounds.items()}


def compiler_seconds(workshop: Workshop, units: Sequence[Unit],
                     variants: Sequence[Variant]) -> dict[str, float]:
    """Returns each variant's CPU time from source to assembly, with that of any forked process."""
    time = find_tool("time", "time")

    def compile_one(job: tuple[Unit, Variant]) -> float:
        unit, variant = job
        with workshop.folder() as folder:
            report = folder / "report"
            command = [time, "-f", "%U %S", "-o", str(report), *variant.command(unit)]
            try:
                workshop.run_compiler(unit, command, folder / "out.s")
            except CompareError as error:
                raise CompareError(f"{unit.name} fails with {variant.name}:\n{error}") from None
            return sum(map(float, report.read_text().split()))

    # A file's variants follow each other, so that they meet the same load.
    seconds = parallel_map(compile_one, [(unit, variant) for unit in units for variant in variants],
                           "compiling", workshop.jobs)
    return {variant.name: sum(seconds[index::len(variants)])
            for index, variant in enumerate(variants)}
