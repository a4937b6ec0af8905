"""Whole programs from Debian's source packages, in a set to tune on and a held-out one."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import distribution_programs
from distribution_programs import OWN_UNITS, Entry
from snug_compare import (Build, CompareError, Table, Unit, Variant, Workshop, dynamic, run, static,
                          views)
from snug_compare.programs import Program, is_native
from snug_compare.result import Benchmark, Executed, to_json

from . import distribution_tables as tables
from . import distribution_times as times
from .setting import Setting, try_build

_FAST = "effort=fast"


def _variants(setting: Setting) -> list[Variant]:
    if setting.arguments.stock_only:
        return setting.variants[:1]
    others = [each for each in setting.others() if each.name != _FAST]
    return setting.checked([*setting.variants, setting.snug(_FAST, [_FAST]), *others,
                            *(setting.clangs() if setting.arguments.clang else ())])


def _has_fortran(setting: Setting) -> bool:
    return os.path.isabs(run([setting.gcc.driver, "-print-prog-name=f951"]))


def _flags(setting: Setting) -> list[str]:
    return [*setting.flags, "-fPIE", *setting.more_flags]


def describe(setting: Setting) -> str:
    return " ".join([setting.gcc.triple, *_flags(setting), *setting.options])


def chosen_programs(setting: Setting, entries: Iterable[Entry]) -> dict[Entry, Program]:
    """Applies --only and --flags."""
    programs = {}
    for entry in entries:
        if not re.search(setting.only, entry.package):
            continue
        if entry.is_fortran and not _has_fortran(setting):
            print(f"{entry.package} is left out: gfortran is not installed for {setting.target}")
            continue
        try:
            programs[entry] = entry.program(_flags(setting), setting.workshop.scratch)
        except CompareError as error:
            setting.failures.append(f"{entry.package} is left out of every figure: {error}")
    return programs


def _without_text(workshop: Workshop, unit: Unit, variant: Variant) -> Build | None:
    build = try_build(workshop, unit, variant)
    return replace(build, text="") if isinstance(build, Build) else None


def _compile(setting: Setting, programs: dict[Entry, Program],
             variants: list[Variant]) -> tables.Builds:
    """A file's variants follow each other, so that their times meet the same load.

    A file that does not compile is absent. To link its program will tell why.
    """
    libraries = {entry: program.units[:-OWN_UNITS] for entry, program in programs.items()}
    units = [unit for library in libraries.values() for unit in library]
    rows = dict(zip(units, setting.measure(_without_text, units, variants)))
    return {entry: {variant.name: [build for unit in library if (build := rows[unit][column])]
                    for column, variant in enumerate(variants)}
            for entry, library in libraries.items()}


def _without_driver(whole: Benchmark, program: Program) -> Benchmark:
    ours = {unit.name for unit in program.units[-OWN_UNITS:]}
    functions = [spot for spot in whole.functions if spot.file not in ours]
    executed = {name: Executed(*map(sum, zip(*(spot.of(name) for spot in functions))))
                for name in whole.executed}
    kinds = {name: {kind: sum(spot.kinds.get(name, {}).get(kind, 0) for spot in functions)
                    for kind in counts} for name, counts in whole.kinds.items()}
    return replace(whole, executed=executed, kinds=kinds, functions=functions,
                   loops=[spot for spot in whole.loops if spot.file not in ours])


def record(setting: Setting, runs: tables.Runs, variants: list[Variant], cpu: str = "") -> None:
    """Notes the failures, and applies --save."""
    result = replace(static.empty_result(variants), model_cpu=cpu, benchmarks=list(runs.values()))
    setting.failures += map(":\n".join, views.failures(result))
    if setting.arguments.save:
        setting.arguments.save.write_text(to_json(result))


def _run(setting: Setting, programs: dict[Entry, Program],
         variants: list[Variant]) -> Iterator[Table]:
    arguments, model = setting.arguments, setting.model(setting.arguments.cpu)
    model.check()
    names, builds = [variant.name for variant in variants], _compile(setting, programs, variants)
    whole = dict(zip(programs, dynamic.measure(
        setting.workshop, list(programs.values()), variants, model, sample=arguments.sample,
        breakdown=True)))
    runs = {entry: _without_driver(each, programs[entry]) for entry, each in whole.items()}
    builds = {entry: {name: builds[entry][name] for name in each.executed}
              for entry, each in runs.items()}
    yield tables.overview(runs, whole)
    yield from (tables.hottest(each, names, arguments.hottest) for each in runs.values())
    if variants[1:]:
        yield from tables.executed(runs, names, model.cpu)
        yield tables.changed_functions(runs, names)
        yield tables.written_spills(builds, names)
    yield tables.compile_time(builds, names)
    if is_native(setting.gcc.target) and arguments.rounds:
        for entry, each in runs.items():
            times.time_workload(setting.workshop, programs[entry], variants, each, arguments.rounds)
        yield tables.timed(runs, names)
    record(setting, runs, variants, model.cpu)


def measure(setting: Setting) -> Iterator[Table | str]:
    half, variants = setting.arguments.half, _variants(setting)
    entries = (entry for entry in distribution_programs.entries() if entry.half == half)
    if programs := chosen_programs(setting, entries):
        yield f"The {'tuning' if half == 'tuning' else 'held-out'} set: {describe(setting)}\n"
        yield from _run(setting, programs, variants)
