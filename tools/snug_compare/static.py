"""Counts every unit under every variant, and lines the functions up."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from . import flow, weights
from .assembly import Counts
from .cache import digest, file_digest
from .compilers import SNUG, STOCK, Clang, Variant
from .errors import CompareError
from .flags import last_value
from .process import find_tool, parallel_map, run
from .result import Failure, FileResult, FunctionResult, Result, Weighted
from .units import Unit
from .workshop import Workshop, counting_rules

_CLONE_SUFFIX = re.compile(r"(\.(isra|constprop|part)\.\d+)+$")
_MAX_ERROR_LINES = 12


def check_plugin(workshop: Workshop, variant: Variant) -> None:
    """Fails once and early if the plugin or its options are wrong, not once for each file."""
    def compile_nothing() -> bool:
        nothing = Unit.of("/dev/null", ["-xc"])
        try:
            with workshop.folder() as folder:
                workshop.run_compiler(nothing, variant.command(nothing), folder / "out.s")
        except CompareError as error:
            raise CompareError(f"{variant.gcc.driver} does not run with the plugin "
                               f"{variant.plugin} as '{variant.name}':\n{error}") from None
        return True

    if variant.plugin:
        workshop.cache.remember(["loads", variant.gcc.identity, variant.plugin.name,
                                 file_digest(variant.plugin), variant.flags], compile_nothing)


def original(symbol: str) -> str:
    """Returns the function that SYMBOL is a clone of, or SYMBOL."""
    return _CLONE_SUFFIX.sub("", symbol)


def demangle(symbols: Iterable[str]) -> dict[str, str]:
    names = {symbol: re.sub(r"^__(\w+)_MOD_", r"\1::", symbol) for symbol in symbols}
    mangled = [symbol for symbol in names if symbol.startswith("_Z") and symbol.isprintable()]
    if mangled:
        plain = run([find_tool("c++filt", "binutils")], stdin="\n".join(mangled))
        names.update(zip(mangled, plain.split("\n")))
    return names


def shorten(error: CompareError) -> str:
    """Keeps a compiler's message from its first error on, and not too much of that."""
    lines = str(error).splitlines()
    if len(lines) <= _MAX_ERROR_LINES:
        return str(error)
    first = next((index for index, line in enumerate(lines) if "error" in line.lower()), 0)
    start = max(0, first - 4)
    return "\n".join([*lines[start:start + _MAX_ERROR_LINES], "..."])


def _line_up(counts: dict[str, dict[str, Counts]]) -> list[FunctionResult]:
    """COUNTS is by variant, then by symbol. Where GCC has only f.isra.0, that is clang's f."""
    clones: dict[str, list[str]] = {}
    for symbol in counts[STOCK]:
        clones.setdefault(original(symbol), []).append(symbol)
    functions: dict[str, FunctionResult] = {}
    for variant, by_symbol in counts.items():
        for symbol, each in by_symbol.items():
            stand_ins = clones.get(symbol, [])
            if len(stand_ins) == 1 and stand_ins[0] not in by_symbol:
                symbol = stand_ins[0]
            function = functions.setdefault(symbol, FunctionResult(symbol, symbol, {}))
            function.counts[variant] = each
    return list(functions.values())


def _notes(units: Sequence[Unit], variants: Sequence[Variant]) -> list[str]:
    notes = []
    unoptimized = sum(last_value(unit.flags, "-O") in (None, "0", "", "1", "g") for unit in units)
    if unoptimized:
        notes.append(f"{unoptimized} of {len(units)} files are compiled below -O2, "
                     "where snug does nothing.")
    for variant in variants:
        if isinstance(clang := variant.compiler, Clang):
            refused = {flag for unit in units if not unit.is_fortran
                       for flag in clang.refused_flags(unit)}
            if refused:
                notes.append(f"{variant.name} ran without these flags, which it does not take: "
                             + " ".join(sorted(refused)))
    return notes


def empty_result(variants: Sequence[Variant]) -> Result:
    return Result(variants[0].gcc.triple, {variant.name: " ".join([
        variant.compiler.version, *(["-fplugin=snug"] if variant.plugin else []), *variant.flags])
        for variant in variants})


class _Counted(NamedTuple):
    counts: dict[str, Counts]
    weighted: dict[str, Weighted]
    code: str  # A digest of the instructions.
    profiled: bool
    profile_problem: str
    seconds: float


def _count(workshop: Workshop, unit: Unit, variant: Variant) -> _Counted | Failure:
    def study() -> tuple[dict[str, Weighted], str]:
        return weights.weigh(build), digest(repr([
            [each.text for each in function.instructions]
            for function in build.functions().values()]))

    try:
        build = workshop.compile(unit, variant)
    except CompareError as error:
        return Failure(unit.name, variant.name, shorten(error))
    profiled = weights.has_profile(build)
    rules = [*counting_rules(), *(file_digest(str(module.__file__)) for module in (flow, weights))]
    weighted, code = ({}, "") if variant.name not in (STOCK, SNUG) else workshop.cache.remember(
        ["weights", rules, digest(build.text), profiled], study)
    return _Counted(build.counts, {symbol: Weighted(*each) for symbol, each in weighted.items()},
                    code, profiled, build.profile_problem, build.seconds)


def _file_result(name: str, row: dict[str, _Counted]) -> FileResult:
    functions = _line_up({variant: each.counts for variant, each in row.items()})
    for function in functions:
        function.weighted = {variant: each.weighted[function.symbol]
                             for variant, each in row.items() if function.symbol in each.weighted}
    return FileResult(name, functions, row[STOCK].profiled,
                      SNUG in row and row[SNUG].code != row[STOCK].code,
                      {variant: each.seconds for variant, each in row.items()})


def compare(workshop: Workshop, units: Sequence[Unit], variants: Sequence[Variant]) -> Result:
    result = empty_result(variants)
    result.notes = _notes(units, variants)
    outcomes = iter(parallel_map(lambda job: _count(workshop, *job), list(product(units, variants)),
                                 "compiling", workshop.jobs))
    for unit in units:
        row = {variant.name: next(outcomes) for variant in variants}
        counted = {name: each for name, each in row.items() if not isinstance(each, Failure)}
        result.failures += (each for each in row.values() if isinstance(each, Failure))
        if len(counted) == len(row):
            result.files.append(_file_result(unit.name, counted))
            if why := counted[STOCK].profile_problem:
                result.notes.append(
                    f"{unit.name} is compiled without its profile, or part of it: {why}.")
    names = demangle(function.symbol for _, function in result.functions())
    for _, function in result.functions():
        function.name = names[function.symbol]
    return result
