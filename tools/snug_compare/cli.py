"""snug-compare: from the command line to the report and the exit status."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from . import (database, details, dynamic, flags, formats, keep, regression, static, summary,
               verdict, views)
from .arguments import parse
from .cache import Cache
from .compilers import CLANG, STOCK, Clang, Gcc, Variant, standard_variants
from .database import Database
from .errors import CompareError
from .fortran import with_modules
from .mca import Model
from .process import find_tool
from .programs import WITHOUT_FRAME_SORTING, Program, emulator, is_native, second_builds
from .report import as_html
from .result import Failure, Result, load, to_json
from .selection import select
from .tables import printable
from .units import Unit
from .workshop import Workshop


def _sources(arguments: Namespace) -> Database:
    if arguments.database:
        return database.read(arguments.database, arguments.flags, arguments.files)
    units = {}
    for file in arguments.files:
        unit = Unit.of(file, arguments.flags)
        if not os.path.isfile(file):
            problem = "is not a file" if os.path.exists(file) else "does not exist"
            raise CompareError(f"the source {file} {problem}")
        if not unit.is_supported:
            raise CompareError(f"{file} is not C, C++ or Fortran; name its language with -x")
        units[os.path.realpath(file)] = unit
    return Database(list(units.values()), {}, [], {})


def _variants(arguments: Namespace, gcc: Gcc, units: Sequence[Unit]) -> list[Variant]:
    plugin = arguments.plugin or gcc.installed_plugin()
    settings = flags.split_words(arguments.snug, "--snug")
    variants = standard_variants(gcc, plugin, settings=settings)
    if arguments.clang:
        clang = Clang.find(arguments.clang, gcc)
        if not all(unit.is_fortran for unit in units):
            extra = flags.split_words(arguments.clang_flags, "--clang-flags")
            variants.append(Variant(CLANG, clang, tuple(extra)))
    for name, words in [*((each, each) for each in arguments.sweep), *arguments.variant]:
        if name == CLANG or any(variant.name == name for variant in variants):
            raise CompareError(f"the name '{name}' is taken by another variant")
        variants.append(Variant.snug(gcc, plugin, settings + flags.split_words(words, name), name))
    return variants


def _model(arguments: Namespace, workshop: Workshop, unit: Unit, gcc: Gcc) -> Model | None:
    """Also makes sure of the other tools that running needs, before the long work starts."""
    if arguments.stdin and not arguments.stdin.is_file():
        raise CompareError(f"the input {arguments.stdin} is not a file")
    if not (arguments.no_trace and is_native(gcc.target)):
        emulator(gcc.target)
    if arguments.no_trace:
        return None
    find_tool("llvm-objdump", "llvm-22")
    model = (Model(gcc.target, arguments.cpu, workshop.cache) if arguments.cpu
             else Model.for_flags(gcc.target, unit.flags, workshop.cache))
    model.check()
    return model


def _programs(arguments: Namespace, units: Sequence[Unit]) -> list[Program]:
    link_flags = [*flags.for_linking([*units[0].flags, *arguments.flags]), *WITHOUT_FRAME_SORTING]
    return [Program(f"run {words}".strip(), units, flags.split_words(words, "--run"), link_flags,
                    arguments.stdin or Path(os.devnull), timeout=arguments.timeout)
            for words in dict.fromkeys(arguments.run)]


def _measure(arguments: Namespace, workshop: Workshop) -> Result:
    sources = _sources(arguments)
    if not sources.units:
        raise CompareError("; ".join(f"{name}: {why}" for name, why in sources.unreadable.items()))
    gcc, units, notes = select(sources, arguments.gcc)
    variants = _variants(arguments, gcc, units)
    named = {variant.name: variant for variant in variants}
    for variant in variants:
        static.check_plugin(workshop, variant)
    units = with_modules(workshop, units, named[STOCK])
    model = _model(arguments, workshop, units[0], gcc) if arguments.run else None

    result = static.compare(workshop, units, variants)
    result.failures += (Failure(name, STOCK, why) for name, why in sources.unreadable.items())
    if arguments.clang and CLANG not in named:
        result.notes.append("There is no column for clang, which does not compile Fortran.")
    if sources.other_languages:
        result.notes.append("Skipped, as not C, C++ or Fortran sources: "
                            + ", ".join(sources.other_languages))
    result.notes += notes
    if strays := flags.strays(arguments.flags):
        result.notes.append("Ignored after --, as neither flags nor files to link (.a, .o): "
                            + " ".join(strays))
    if arguments.no_trace and not is_native(gcc.target):
        result.notes.append(f"This machine is not {gcc.target.name}, so with --no-trace the "
                            "builds' outputs were compared and nothing was measured.")
    programs = []
    if arguments.run:
        if repeated := second_builds(workshop, units, named[STOCK]):
            result.notes.append("Counted but not linked, as further builds of the same sources: "
                                + ", ".join(unit.name for unit in repeated))
        linked = [unit for unit in units if unit not in repeated]
        result.model_cpu = model.cpu if model else ""
        programs = _programs(arguments, linked)
        result.benchmarks = dynamic.measure(workshop, programs, variants, model, arguments.rounds,
                                            arguments.sample, breakdown=True)
    result.verdict = verdict.reach(result)
    if arguments.format == "html" or arguments.save:
        result.listings = details.collect(workshop, result, units, named, arguments.function)
    if arguments.keep:
        keep.write(workshop, arguments.keep, units, variants, programs[0] if programs else None)
    return result


def _report(arguments: Namespace, result: Result) -> str:
    if arguments.format == "html":
        return as_html(result, arguments.metric)
    if arguments.format in ("json", "csv"):
        return to_json(result) if arguments.format == "json" else formats.as_csv(result)
    if arguments.format == "markdown":
        return formats.as_markdown(result, arguments.metric, arguments.top)
    return (formats.as_text(result, arguments.metric, arguments.top) if arguments.full
            else summary.as_text(result))


def _write(text: str, path: Path | None) -> None:
    data = text.encode(errors="backslashreplace")
    if path:
        path.write_bytes(data)
    else:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


def _changes(arguments: Namespace, old: Result, new: Result) -> tuple[str, bool]:
    """Returns the comparison as text, and whether it found a regression."""
    findings = regression.judge(old, new, arguments.threshold, arguments.top)
    parts = (formats.markdown_sections(findings.tables) if arguments.format == "markdown"
             else [table.text() for table in findings.tables])
    opening = [f"Regression: {printable(each)}\n" for each in findings.regressions]
    if not findings.regressions:
        scope = " in what could be compared" if findings.not_compared else ""
        opening.append(f"No regression past {arguments.threshold:g}%{scope}.\n")
    opening += [f"Cannot tell: {printable(each)}, but within its error\n"
                for each in findings.uncertain]
    opening += [f"Not compared: {printable(each)}\n" for each in findings.not_compared]
    return "\n".join([*opening, *parts]), bool(findings.regressions)


def main(words: Sequence[str] | None = None) -> int:
    arguments = parse(sys.argv[1:] if words is None else words)
    for path in arguments.output, arguments.save:
        if path and (path.is_dir() or not path.parent.is_dir()):
            raise CompareError(f"cannot write {path}: it is a folder, or its folder is missing")
    if arguments.diff:
        text, regressed = _changes(arguments, *map(load, arguments.diff))
        _write(text, arguments.output)
        return int(regressed)
    if arguments.show:
        _write(_report(arguments, load(arguments.show)), arguments.output)
        return 0

    if arguments.keep:
        arguments.keep.mkdir(parents=True, exist_ok=True)
    baseline = load(arguments.baseline) if arguments.baseline else None
    with Workshop(jobs=arguments.jobs) as workshop:
        if arguments.no_cache:  # Linking and the listings still reuse what counting compiled.
            workshop.cache = Cache(workshop.scratch / "cache")
        result = _measure(arguments, workshop)
    if arguments.save:
        _write(to_json(result), arguments.save)
    _write(_report(arguments, result), arguments.output)
    if arguments.output or arguments.format not in ("text", "markdown"):
        for heading, message in views.failures(result):
            print(f"snug-compare: {printable(heading)}:\n{formats.indented(message)}", end="",
                  file=sys.stderr)
    if not result.files:
        raise CompareError("no file compiled under every variant")
    # clang may round differently by right; the builds of GCC must agree.
    failed = any(each.variant != CLANG for run in result.benchmarks for each in run.failures)
    if baseline:
        text, regressed = _changes(arguments, baseline, result)
        print(text, end="", file=sys.stderr)
        failed |= regressed
    return int(failed)
