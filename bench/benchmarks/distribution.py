"""Whole programs from Debian's source packages, in a half to tune on and a half to check on."""

import re
from collections.abc import Iterator
from dataclasses import replace

import distribution_programs
from distribution_programs import Entry
from snug_compare import CompareError, Table, Variant, dynamic, static, views
from snug_compare.programs import Program, is_native
from snug_compare.result import to_json

from . import distribution_tables as tables
from . import distribution_times as times
from .setting import Setting

# A program's last units are its driver and the harness.
_OWN_UNITS = 2


def _variants(setting: Setting) -> list[Variant]:
    if setting.arguments.stock_only:
        return setting.variants[:1]
    variants = [*setting.variants, *setting.others(),
                *(setting.clangs() if setting.arguments.clang else ())]
    for variant in variants:
        static.check_plugin(setting.workshop, variant)
    return variants


def _programs(setting: Setting, flags: list[str]) -> dict[Entry, Program]:
    programs = {}
    for entry in distribution_programs.entries():
        if entry.half == setting.arguments.half and re.search(setting.only, entry.package):
            try:
                programs[entry] = entry.program(flags, setting.workshop.scratch)
            except CompareError as error:
                setting.failures.append(f"{entry.package} is left out of every figure: {error}")
    return programs


def _run(setting: Setting, programs: dict[Entry, Program],
         variants: list[Variant]) -> Iterator[Table]:
    arguments, model = setting.arguments, setting.model(setting.arguments.cpu)
    model.check()
    runs = dict(zip(programs, dynamic.measure(
        setting.workshop, list(programs.values()), variants, model, sample=arguments.sample,
        breakdown=True)))
    names = [variant.name for variant in variants]
    yield tables.overview(runs)
    yield from (tables.hottest(run, names, arguments.hottest) for run in runs.values())
    if variants[1:]:
        yield from tables.executed(runs, names, model.cpu)
        yield tables.changed_functions(runs, names)
        units = [unit for entry, program in programs.items() if not runs[entry].failures
                 for unit in program.units[:-_OWN_UNITS]]
        yield tables.written_spills(setting.workshop.compile_all(units, variants))
    if is_native(setting.gcc.target) and arguments.rounds:
        for entry, run in runs.items():
            times.time_workload(setting.workshop, programs[entry], variants, run, arguments.rounds)
        yield tables.timed(runs, names)
    result = replace(static.empty_result(variants), model_cpu=model.cpu,
                     benchmarks=list(runs.values()))
    setting.failures += map(":\n".join, views.failures(result))
    if arguments.save:
        arguments.save.write_text(to_json(result))


def _compile_time(setting: Setting, entries: list[Entry], flags: list[str],
                  variants: list[Variant]) -> Table:
    seconds = {entry: times.compiler_seconds(setting.workshop, entry.library(flags), variants)
               for entry in entries}
    return tables.ratios("The compiler's CPU time on the library's files, in seconds", seconds,
                         [variant.name for variant in variants])


def measure(setting: Setting) -> Iterator[Table | str]:
    flags = [*setting.flags, "-fPIE", *setting.more_flags]
    variants = _variants(setting)
    if programs := _programs(setting, flags):
        described = " ".join([setting.gcc.triple, *flags, *setting.options])
        yield f"The {setting.arguments.half} half: {described}\n"
        if setting.arguments.compile_time:
            yield _compile_time(setting, list(programs), flags, variants)
        else:
            yield from _run(setting, programs, variants)
