"""Moves, spills and instructions under the tuples and arms passes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import corpus
import intrinsics_corpus
import lane_cases
from lane_cases import cases
from snug_compare import (NO_SCHED, SNUG, STOCK, Build, Counts, Table, Unit, Variant, parallel_map,
                          total)

from .compile_time import added_work
from .setting import Setting, try_build

TUPLE_MODES = {"default": "", "hooks": "tuple-fusion=hooks", "no fusion": "tuple-fusion=off",
               "no registers": "tuple-registers=off",
               "hooks, no registers": "tuple-fusion=hooks tuple-registers=off"}


def _figures(counts: Counts) -> tuple[int, int, int]:
    return counts.moves, counts.spills, counts.instructions


def _show(*counts: Counts) -> str:
    return " / ".join(map(str, _figures(total(counts))))


def totals(builds: dict[str, list[Build]]) -> list[str]:
    return [_show(*(build.total for build in column)) for column in builds.values()]


def _by_file(setting: Setting, title: str, units: list[Unit], variants: list[Variant]) -> Table:
    builds = setting.workshop.compile_all(setting.choose(units), variants)
    table = Table(f"{title}: moves / spills / instructions", ["file", *builds])
    for row in zip(*builds.values()):
        table.add(row[0].unit.name, *(_show(build.total) for build in row))
    if table.rows:
        table.add("total", *totals(builds))
    return table


def _real_code(setting: Setting, title: str, packages: dict[str, list[Unit]]) -> Iterator[Table]:
    """The files that stock GCC rejects with the benchmark's flags are left out."""
    table = Table(f"{title}: moves / spills / instructions", [
        "package", "files", "left out", "functions", STOCK, NO_SCHED, SNUG, "better", "worse"])
    losses = Table("Functions that snug made worse", ["function", STOCK, SNUG])
    for package, found in packages.items():
        tried = setting.measure(try_build, setting.choose(found), setting.variants[:1])
        units = [build.unit for build, in tried if isinstance(build, Build)]
        builds = setting.workshop.compile_all(units, setting.variants)
        functions = [(f"{stock.unit.name}: {name}", counts, ours.counts[name])
                     for stock, ours in zip(builds[STOCK], builds[SNUG])
                     for name, counts in stock.counts.items()]
        changed = sum(_figures(old) != _figures(new) for _, old, new in functions)
        worse = [(name, _show(old), _show(new)) for name, old, new in functions
                 if any(after > before for before, after in zip(_figures(old), _figures(new)))]
        losses.rows += worse
        if tried:
            table.add(package, len(units), len(tried) - len(units), len(functions),
                      *totals(builds), changed - len(worse), len(worse))
    yield from (table, losses)


def _in_loops(build: Build) -> dict[str, tuple[int, int]]:
    """Returns the moves and the spills in the innermost loops of each function."""
    loops = {name: [each for loop in function.loops(build.variant.gcc.target) for each in loop]
             for name, function in build.functions().items()}
    return {name: (sum(each.kind == "move" for each in body), sum(each.spills for each in body))
            for name, body in loops.items()}


def vector_loops(setting: Setting) -> Iterator[Table]:
    """The files that stock GCC or clang rejects with the benchmark's flags are left out."""
    clang = setting.clangs()[:1]
    variants = setting.variants + setting.others() + clang
    table = Table(f"{setting.gcc.triple}, innermost loops: moves / spills", [
        "package", "files", "left out", *(each.name for each in variants), "better", "worse"])
    losses = Table("Functions whose loops snug made worse", ["function", STOCK, SNUG])
    for package, found in intrinsics_corpus.loop_packages(setting.target).items():
        tried = setting.measure(try_build, setting.choose(found), setting.variants[:1] + clang)
        units = [row[0].unit for row in tried if isinstance(row[0], Build)
                 and isinstance(row[-1], Build)]
        if not units:
            continue
        counts = {name: {f"{build.unit.name}: {function}": figures for build in column
                         for function, figures in _in_loops(build).items()}
                  for name, column in setting.workshop.compile_all(units, variants).items()}
        pairs = [(name, old, counts[SNUG][name]) for name, old in counts[STOCK].items()]
        worse = [(name, "%d / %d" % old, "%d / %d" % new) for name, old, new in pairs
                 if sum(new) > sum(old)]
        losses.rows += worse
        table.add(package, len(units), len(tried) - len(units),
                  *(" / ".join(str(sum(each)) for each in zip(*column.values()))
                    for column in counts.values()),
                  sum(sum(new) < sum(old) for _, old, new in pairs), len(worse))
    yield from (table, losses)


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

    table = Table("The filter: off -> on", ["input", "attempts", "ratio", "pairs", "fused"])
    for name, found in (("cases/tuples", cases("tuples")),
                        ("libjpeg-turbo", intrinsics_corpus.libjpeg_turbo()),
                        ("libwebp", intrinsics_corpus.libwebp())):
        if units := setting.choose(found):
            off, on = (fusion_counts(units, f"tuple-filter={state}") for state in ("off", "on"))
            attempts, *rest = (f"{off[key]} -> {on[key]}" for key in ("attempts", "pairs", "fused"))
            ratio = f"{off['attempts'] / on['attempts']:.1f}" if on["attempts"] else None
            table.add(name, attempts, ratio, *rest)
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
