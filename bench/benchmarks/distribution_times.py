"""Times the workloads of the distribution benchmark by the clock."""

import shutil
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from snug_compare import STOCK, CompareError, Variant, Workshop, static
from snug_compare.clock import CONTROL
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
