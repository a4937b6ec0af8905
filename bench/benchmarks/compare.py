"""What other builds of the plugin, or other options, change in the code of the static benchmarks.

The baseline is --plugin. All builds are cached, and only files that differ go through llvm-mca.
"""

import re
from collections.abc import Callable, Iterator

import corpus
import intrinsics_corpus
import lane_cases
import merge_kernels
from snug_compare import (Build, CompareError, Counts, Function, Model, Table, Unit, Variant,
                          geometric_mean, parallel_map, percent, static, total)

from .liveness import straight_cycles
from .merge import vector_loops
from .setting import Setting, try_build

FIGURES = ("spills", "copies", "moves", "instructions")
Cycles = Callable[[Model, Build], float]
Pair = tuple[Build, Build]


def _variants(setting: Setting) -> list[Variant]:
    variants = [setting.snug("the baseline", []), *setting.others()]
    for variant in variants:
        static.check_plugin(setting.workshop, variant)
    return variants


def _code(build: Build) -> dict[str, str]:
    """Returns each function's instructions, with a place for each label, whose number may vary."""
    def code(function: Function) -> str:
        text = "\n".join(each.text for each in function.instructions)
        return re.sub(r"\.L\d+", lambda label: f"@{function.labels.get(label[0])}", text)

    return {name: code(function) for name, function in build.functions().items()}


def _from_to(before: int, after: int) -> str:
    return f"{before:,}" + (f" -> {after:,} ({percent(before, after, 2)})" * (after != before))


def _counts(before: Counts, after: Counts) -> list[str]:
    return [_from_to(getattr(before, figure), getattr(after, figure)) for figure in FIGURES]


def _cycles(model: Model, cycles: Cycles, differing: list[Pair], files: int) -> list[str | int]:
    def both(pair: Pair) -> list[float] | None:
        try:
            return [cycles(model, build) for build in pair]
        except CompareError:  # llvm-mca has no model of SME2.
            return None

    modelled = [pair for pair in parallel_map(both, differing, "modelling") if pair and all(pair)]
    if not modelled:
        return ["-", "-", "-", len(differing)]
    ratios = [after / before for before, after in modelled] + [1] * (files - len(differing))
    return [_from_to(*(round(sum(pair[side] for pair in modelled)) for side in (0, 1))),
            *(percent(1, pick(ratios), 2) for pick in (geometric_mean, max)),
            len(differing) - len(modelled)]


def _builds(setting: Setting, units: list[Unit], variants: list[Variant]) -> list[list[Build]]:
    """Returns a row for each unit that compiles. One that only snug rejects fails the run."""
    rows = []
    for unit, row in zip(units, setting.measure(try_build, units, variants)):
        builds = [each for each in row if isinstance(each, Build)]
        if len(builds) == len(row):
            rows.append(builds)
        elif builds or isinstance(try_build(setting.workshop, unit, setting.variants[0]), Build):
            setting.failures += (f"{unit.name} fails with {variant.name}:\n{static.shorten(each)}"
                                 for variant, each in zip(variants, row)
                                 if isinstance(each, CompareError))
    return rows


def _compare(setting: Setting, inputs: dict[str, list[Unit]],
             cycles: Cycles = straight_cycles) -> Iterator[Table]:
    variants = _variants(setting)
    models = [setting.model(cpu) for cpu in setting.arguments.cpu or [None]]
    for model in models:
        model.check()
    counts = Table(f"Changes from {setting.arguments.plugin}: {setting.describe()}", [
        "inputs", "with", "left out", "files differ", "functions differ", *FIGURES], names=2)
    times = Table("Modelled cycles", ["inputs", "with", "core", "of the files that differ",
                                      "mean of all files", "worst file", "not modelled"], names=3)
    listing = Table("Functions that differ", ["function", "with", *FIGURES], names=2)
    for title, found in inputs.items():
        units = setting.choose(found)
        rows = _builds(setting, units, variants)
        baseline = [_code(row[0]) for row in rows]
        for column, variant in enumerate(variants[1:], 1) if units else ():
            differing: list[Pair] = []
            functions: list[list[str]] = []
            for row, old in zip(rows, baseline):
                pair, new = (row[0], row[column]), _code(row[column])
                differing += [pair] * (old != new)
                functions += ([f"{row[0].unit.name}: {name}", variant.name,
                               *_counts(*(build.counts.get(name, Counts()) for build in pair))]
                              for name in old | new if old.get(name) != new.get(name))
            counts.add(title, variant.name, len(units) - len(rows),
                       f"{len(differing)} of {len(rows)}",
                       f"{len(functions):,} of {sum(map(len, baseline)):,}",
                       *_counts(*(total(row[side].total for row in rows) for side in (0, column))))
            listing.rows += functions if setting.arguments.list else ()
            for model in models if differing else ():
                times.add(title, variant.name, model.cpu,
                          *_cycles(model, cycles, differing, len(rows)))
    yield from (listing, counts, times)


def on_corpus(setting: Setting) -> Iterator[Table]:
    units = corpus.select(setting.flags, setting.only)
    return _compare(setting, {"corpus": units, "its kernels": corpus.kernels(units)})


def on_unseen(setting: Setting) -> Iterator[Table]:
    return _compare(setting, {kind: corpus.unseen(kind, setting.flags)
                              for kind in ("related", "unrelated")})


def on_cases(setting: Setting) -> Iterator[Table]:
    tuples = ("tuples", "tuples-clean") if setting.target == "aarch64" else ()
    return _compare(setting, {f"cases/{folder}": lane_cases.cases(folder) for folder in tuples}
                    | lane_cases.arms(setting.target, setting.flags))


def on_intrinsics(setting: Setting) -> Iterator[Table]:
    return _compare(setting, intrinsics_corpus.packages(setting.target))


def on_merge(setting: Setting) -> Iterator[Table]:
    kernels = merge_kernels.kernels() if setting.target == "riscv64" else []
    return _compare(setting, {"merge kernels": [kernel.unit for kernel in kernels]},
                    lambda model, build: sum(model.loop_cycles(loop.function, loop.body)
                                             for loop in vector_loops([build]).values()))
