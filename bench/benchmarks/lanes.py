"""Moves, spills and instructions under the tuples and arms passes."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter

import corpus
import intrinsics_corpus
import lane_cases
from lane_cases import cases
from snug_compare import SNUG, STOCK, Build, Table, Unit, Variant, parallel_map

from .compile_time import added_work
from .figures import VECTOR_FIGURES, rows_of, vector_figures
from .setting import Setting, try_build

TUPLE_MODES = {"default": "", "hooks": "tuple-fusion=hooks", "no fusion": "tuple-fusion=off",
               "no registers": "tuple-registers=off",
               "hooks, no registers": "tuple-fusion=hooks tuple-registers=off"}


def totals(builds: dict[str, list[Build]]) -> list[list[int]]:
    return [vector_figures(build.total for build in column) for column in builds.values()]


def _by_file(setting: Setting, title: str, units: list[Unit], variants: list[Variant]) -> Table:
    builds = setting.workshop.compile_all(setting.choose(units), variants)
    table = Table(title, ["file", "figure", *builds], names=2)
    for row in zip(*builds.values()):
        table.rows += rows_of(row[0].unit.name, VECTOR_FIGURES,
                              (vector_figures([build.total]) for build in row))
    if table.rows:
        table.rows += rows_of("total", VECTOR_FIGURES, totals(builds))
    return table


def _whole(build: Build) -> dict[str, list[int]]:
    return {name: vector_figures([counts]) for name, counts in build.counts.items()}


def _in_loops(build: Build) -> dict[str, list[int]]:
    """Returns the moves and the spills in the innermost loops of each function."""
    loops = {name: [each for loop in function.loops(build.variant.gcc.target) for each in loop]
             for name, function in build.functions().items()}
    return {name: [sum(each.kind == "move" for each in body), sum(each.spills for each in body)]
            for name, body in loops.items()}


def _any_rises(old: list[int], new: list[int]) -> bool:
    return any(after > before for before, after in zip(old, new))


def _sum_rises(old: list[int], new: list[int]) -> bool:
    return sum(new) > sum(old)


def _real_code(setting: Setting, title: str, packages: dict[str, list[Unit]],
               count: Callable[[Build], dict[str, list[int]]] = _whole,
               is_worse: Callable[[list[int], list[int]], bool] = _any_rises,
               more: Sequence[Variant] = (), clang: Sequence[Variant] = ()) -> Iterator[Table]:
    """The files that stock GCC or CLANG rejects with the benchmark's flags are left out."""
    variants = [*setting.variants, *more, *clang]
    table = Table(title, ["package", "figure", *(each.name for each in variants)], names=2)
    changes = Table("Files, and the functions that snug changed",
                    ["package", "files", "left out", "functions", "better", "worse"])
    losses = Table("Functions that snug made worse", ["function", "figure", STOCK, SNUG], names=2)
    for package, found in packages.items():
        tried = setting.measure(try_build, setting.choose(found), [variants[0], *clang])
        units = [row[0].unit for row in tried if isinstance(row[0], Build)
                 and isinstance(row[-1], Build)]
        if not tried:
            continue
        counts = {name: {f"{build.unit.name}: {function}": figures for build in column
                         for function, figures in count(build).items()}
                  for name, column in setting.workshop.compile_all(units, variants).items()}
        table.rows += rows_of(package, VECTOR_FIGURES, (list(map(sum, zip(*column.values())))
                                                        for column in counts.values()))
        pairs = {name: (old, counts[SNUG][name]) for name, old in counts[STOCK].items()}
        worse = [name for name, (old, new) in pairs.items() if is_worse(old, new)]
        losses.rows += (row for name in worse for row in rows_of(name, VECTOR_FIGURES, pairs[name]))
        better = sum(is_worse(new, old) and not is_worse(old, new) for old, new in pairs.values())
        changes.add(package, len(units), len(tried) - len(units), len(pairs), better, len(worse))
    yield from (table, changes, losses)


def vector_loops(setting: Setting) -> Iterator[Table]:
    return _real_code(setting, f"{setting.gcc.triple}, innermost loops",
                      intrinsics_corpus.loop_packages(setting.target), _in_loops, _sum_rises,
                      setting.others(), setting.clangs()[:1])


def _time(setting: Setting, plain: Sequence[Unit], jpeg: Sequence[Unit]) -> Table:
    return added_work(setting, [corpus.unit("zlib", "deflate.c", setting.flags), *plain, *jpeg], [
        setting.snug("snug loaded, disabled", ["disable"]), setting.snug("with snug", [])])


def tuple_cases(setting: Setting) -> Iterator[Table]:
    variants = setting.variants + setting.clangs()
    yield _by_file(setting, "cases/tuples", cases("tuples"), variants)
    yield _by_file(setting, "libjpeg-turbo", intrinsics_corpus.libjpeg_turbo("jdmerge"), variants)
    # Without clang, which writes invalid assembly for one of the controls.
    yield _by_file(setting, "cases/tuples-clean", cases("tuples-clean"), setting.variants)


def tuple_modes(setting: Setting) -> Iterator[Table]:
    yield _by_file(setting, "Modes", cases("tuples") + intrinsics_corpus.libjpeg_turbo("jdmerge"),
                   [setting.snug(name, mode.split()) for name, mode in TUPLE_MODES.items()])


def tuple_filter(setting: Setting) -> Iterator[Table]:
    def fusion_counts(units: list[Unit], option: str) -> Counter[str]:
        dumps = parallel_map(lambda unit: setting.dump(unit, "tuples", [option])[1], units)
        lines = " ".join(re.findall(r"^fusion: .*", "\n".join(dumps), re.M))
        counts: Counter[str] = Counter()
        for number, what in re.findall(r"(\d+) (\w+)", lines):
            counts[what] += int(number)
        return counts

    figures = "attempts", "pairs", "fused"
    table = Table("The filter", ["input", "figure", "off", "on"], names=2)
    for name, found in (("cases/tuples", cases("tuples")),
                        ("libjpeg-turbo", intrinsics_corpus.libjpeg_turbo()),
                        ("libwebp", intrinsics_corpus.libwebp())):
        if units := setting.choose(found):
            columns = [fusion_counts(units, f"tuple-filter={state}") for state in ("off", "on")]
            table.rows += rows_of(name, figures, map(itemgetter(*figures), columns))
    yield table


def tuple_real_code(setting: Setting) -> Iterator[Table]:
    return _real_code(setting, "Real code", intrinsics_corpus.packages(setting.target))


def tuple_time(setting: Setting) -> Iterator[Table]:
    yield _time(setting, [], intrinsics_corpus.libjpeg_turbo("jdmerge"))


def arm_cases(setting: Setting) -> Iterator[Table]:
    variants = setting.variants + setting.clangs()[-1:]
    for title, units in lane_cases.arms(setting.target, setting.flags).items():
        yield _by_file(setting, f"{setting.gcc.triple}, {title}", units, variants)


def arm_real_code(setting: Setting) -> Iterator[Table]:
    if packages := intrinsics_corpus.packages(setting.target):
        yield from _real_code(setting, f"{setting.gcc.triple}, real code",
                              {"corpus": corpus.select(setting.flags, setting.only), **packages})


def arm_time(setting: Setting) -> Iterator[Table]:
    if setting.target in ("aarch64", "riscv64"):
        jpeg = ("jdmerge", "jdsample") if setting.target == "aarch64" else ()
        yield _time(setting, corpus.select(setting.flags, "/n1_16.c"),
                    [unit for stem in jpeg for unit in intrinsics_corpus.libjpeg_turbo(stem)])
