"""Builds and runs programs under every variant, and checks that the outputs are equal."""

import statistics
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from . import elf, marks, modelling
from .clock import CONTROL
from .compilers import STOCK, Variant
from .errors import CompareError
from .mca import Model
from .process import parallel_map
from .programs import ONE_RUN_AT_A_TIME, Program, is_native, link, output_of
from .result import Benchmark, Failure
from .static import shorten
from .timing import time_in_turn
from .trace import Traced, trace
from .workshop import Workshop

Step = TypeVar("Step")
Job = tuple[Program, Variant]


class _Linked(NamedTuple):
    executable: Path
    twin: str  # The first variant of the program whose binary is the same; it alone is run.


class _Ran(NamedTuple):
    output: bytes
    traced: Traced | None


def _first_difference(expected: bytes, found: bytes) -> str:
    lines = zip([*expected.splitlines(True), b""], [*found.splitlines(True), b""])
    number, (old, new) = next(each for each in enumerate(lines, 1) if each[1][0] != each[1][1])
    return (f"its output differs from stock GCC's at line {number}: "
            f"{new[:80].decode(errors='replace')!r}, not {old[:80].decode(errors='replace')!r}")


def _judge(name: str, outcomes: dict[str, _Ran | Failure]) -> modelling.Run:
    benchmark = Benchmark(name)
    stock, traces = outcomes[STOCK], {}
    for variant, outcome in outcomes.items():
        if isinstance(outcome, Failure):
            benchmark.failures.append(Failure(name, variant, outcome.error))
        elif isinstance(stock, Failure):
            continue
        elif outcome.output != stock.output:
            benchmark.failures.append(
                Failure(name, variant, _first_difference(stock.output, outcome.output)))
        elif outcome.traced:
            traces[variant] = outcome.traced
            benchmark.blocks |= {(variant, site.file, site.symbol): counts
                                 for site, counts in outcome.traced.entries.items()}
    return modelling.Run(benchmark, traces)


def _time(workshop: Workshop, program: Program, benchmark: Benchmark, linked: dict[str, _Linked],
          rounds: int) -> None:
    failed = {failure.variant for failure in benchmark.failures}
    if STOCK in failed:
        return
    sound = {name: each for name, each in linked.items() if name not in failed}
    distinct = {name: each.executable for name, each in sound.items() if each.twin == name}
    try:
        with workshop.folder() as folder:
            times = time_in_turn(program, distinct | {CONTROL: distinct[STOCK]}, rounds, folder)
    except CompareError as error:
        benchmark.failures.append(Failure(program.name, "timing", shorten(error)))
        return
    benchmark.rounds = {name: times[each.twin] for name, each in sound.items()}
    benchmark.rounds[CONTROL] = times[CONTROL]
    benchmark.seconds = {name: statistics.median(each) for name, each in benchmark.rounds.items()}


def _attempt_all(workshop: Workshop, step: Callable[[int], Step], jobs: dict[int, Job],
                 label: str) -> dict[int, Step | Failure]:
    def attempt(number: int) -> Step | Failure:
        try:
            return step(number)
        except CompareError as error:
            program, variant = jobs[number]
            return Failure(program.name, variant.name, shorten(error))

    return dict(zip(jobs, parallel_map(attempt, list(jobs), label, workshop.jobs)))


def measure(workshop: Workshop, programs: Sequence[Program], variants: Sequence[Variant],
            model: Model | None, rounds: int = 0, sample: int = modelling.SAMPLE,
            breakdown: bool = False) -> list[Benchmark]:
    """Models SAMPLE instructions or more of each run, or traces nothing if MODEL is None.

    BREAKDOWN adds the figures by function and by loop. On the native target it also times ROUNDS
    turns of each build.
    """
    def build(number: int) -> Path:
        program, variant = jobs[number]
        builds = [workshop.compile(unit, variant) for unit in program.units]
        if model and breakdown:
            sites[number] = marks.sites(builds)
        return link(workshop, builds, program.link_flags,
                    Path(tempfile.mkdtemp(dir=workshop.scratch)))

    def execute(number: int) -> _Ran:
        program, executable = jobs[number][0], executables[number]
        if model:
            traced = trace(program, executable, target, sites.get(number, {}))
            return _Ran(traced.output, traced)
        with ONE_RUN_AT_A_TIME:
            return _Ran(output_of(program, executable, target, not is_native(target)), None)

    target = variants[0].gcc.target
    jobs = dict(enumerate(
        (program, variant) for program in programs for variant in variants
        if not (variant.is_clang and any(unit.is_fortran for unit in program.units))))
    sites: dict[int, dict[str, marks.Site]] = {}
    built = _attempt_all(workshop, build, jobs, "linking")
    executables = {number: each for number, each in built.items() if isinstance(each, Path)}
    first: dict[tuple[int, str], int] = {}
    twins = {number: first.setdefault((id(jobs[number][0]), elf.loaded_digest(path)), number)
             for number, path in executables.items()}
    outcomes = {number: each for number, each in built.items() if isinstance(each, Failure)} | (
        _attempt_all(workshop, execute, {each: jobs[each] for each in first.values()}, "running"))

    runs = []
    for program in programs:
        own = {job[1].name: number for number, job in jobs.items() if job[0] is program}
        runs.append(_judge(program.name, {name: outcomes[twins.get(number, number)]
                                          for name, number in own.items()}))
        benchmark = runs[-1].benchmark
        linked = {name: _Linked(executables[number], jobs[twins[number]][1].name)
                  for name, number in own.items() if number in executables}
        benchmark.identical = {name: each.twin for name, each in linked.items()
                               if each.twin != name}
        if rounds and is_native(target):
            _time(workshop, program, benchmark, linked, rounds)
    if model:
        modelling.model_all(runs, model, sample, breakdown, workshop.jobs,
                            [variant.name for variant in variants if not variant.is_clang])
    return [run.benchmark for run in runs]
