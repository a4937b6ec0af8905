"""AVX2 kernels and interpreters from Debian's source packages, timed by the clock."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import avx2_programs
from distribution_programs import OWN_UNITS, Entry
from snug_compare import Build, CompareError, Function, Table, Variant, dynamic
from snug_compare.programs import Program, is_native
from snug_compare.targets import Target

from . import distribution
from . import distribution_tables as tables
from . import distribution_times as times
from .figures import VECTOR_FIGURES, rows_of, vector_figures
from .setting import Setting

_CPU_INFO = Path("/proc/cpuinfo")
# What -march=x86-64-v3 adds, as Linux names it.
_FEATURES = {"abm", "avx", "avx2", "bmi1", "bmi2", "f16c", "fma", "movbe"}


def check_machine(target: Target) -> None:
    if target.name != "x86_64":
        raise CompareError(f"the AVX2 benchmark needs a GCC for x86_64, not for {target.name}")
    if not is_native(target):
        raise CompareError("the AVX2 benchmark is timed by the clock, so it needs an x86-64 CPU")
    if missing := _FEATURES - set(_CPU_INFO.read_text().split()):
        raise CompareError("the AVX2 benchmark needs a CPU of level x86-64-v3, and this one lacks "
                           + ", ".join(sorted(missing)))


def _in_loops(builds: Sequence[Build], functions: str) -> Sequence[int | None]:
    """A function without a loop counts whole: its caller has the loop."""
    counts = [Function(loop).counts() for build in builds
              for name, function in build.functions().items() if re.match(functions, name)
              for loop in function.loops(build.variant.gcc.target) or [function.instructions]]
    if not counts:
        return [None] * len(VECTOR_FIGURES)
    return vector_figures(counts)


def _loops(setting: Setting, programs: dict[Entry, Program], variants: list[Variant]) -> Table:
    table = Table("The kernels' innermost loops, as written",
                  ["program", "figure", *(variant.name for variant in variants)], names=2)
    for entry, functions in avx2_programs.kernels().items():
        if entry in programs:
            builds = setting.workshop.compile_all(programs[entry].units[:-OWN_UNITS], variants)
            table.rows += rows_of(entry.package, VECTOR_FIGURES,
                                  (_in_loops(column, functions) for column in builds.values()))
    return table


def measure(setting: Setting) -> Iterator[Table | str]:
    check_machine(setting.gcc.target)
    variants = setting.checked(setting.variants + setting.others() + setting.clangs(["clang-22"]))
    programs = distribution.chosen_programs(
        setting, [*avx2_programs.kernels(), *avx2_programs.interpreters()])
    if not programs:
        return
    yield f"AVX2 kernels and interpreters: {distribution.describe(setting)}\n"
    runs = dict(zip(programs, dynamic.measure(setting.workshop, list(programs.values()), variants,
                                              model=None)))
    yield _loops(setting, {entry: program for entry, program in programs.items()
                           if not runs[entry].failures}, variants)
    if rounds := setting.arguments.rounds:
        for entry, run in runs.items():
            times.time_workload(setting.workshop, programs[entry], variants, run, rounds)
        yield tables.timed(runs, [variant.name for variant in variants])
    distribution.record(setting, runs, variants)
