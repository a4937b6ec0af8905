"""Spills and modelled cycles of the liveness pass, on the corpus and on unseen code."""

from collections.abc import Iterator, Sequence

import corpus
from snug_compare import (SNUG, STOCK, Build, Counts, Model, Table, change, geometric_mean,
                          parallel_map, total)

from .setting import Setting

Builds = dict[str, list[Build]]


def straight_cycles(model: Model, build: Build) -> int:
    return model.cycles(each for function in build.functions().values()
                        for each in function.instructions)


def kernel_cycles(model: Model, builds: Sequence[Build]) -> list[int]:
    kernels = corpus.kernels([build.unit for build in builds])
    return parallel_map(lambda build: straight_cycles(model, build),
                        [build for build in builds if build.unit in kernels])


def mean_ratio(stock: Sequence[int], other: Sequence[int]) -> float | None:
    return geometric_mean(new / old for old, new in zip(stock, other)) if stock else None


def made_worse(stock: Sequence[Build], other: Sequence[Build]) -> list[tuple[str, int, int]]:
    """Returns the functions whose spills and saves are over 2 and 5% above stock GCC's."""
    def accesses(counts: Counts) -> int:
        return counts.spills + counts.saves

    pairs = ((f"{before.unit.name}: {name}", accesses(counts),
              accesses(after.counts.get(name, Counts())))
             for before, after in zip(stock, other) for name, counts in before.counts.items())
    return [(name, old, new) for name, old, new in pairs if new > old + 2 and new > 1.05 * old]


def _losses(builds: Builds) -> Table:
    return Table("Functions that snug made worse", ["function", STOCK, SNUG],
                 list(made_worse(builds[STOCK], builds[SNUG])))


def _summary(title: str, builds: Builds) -> Table:
    totals = [total(build.total for build in column) for column in builds.values()]
    spilling = sum(counts.spills > 0 for build in builds[STOCK] for counts in build.counts.values())
    table = Table(title, ["", *builds])
    for figure in "spills", "saves", "copies", "instructions":
        table.add(figure, *(getattr(counts, figure) for counts in totals))
    table.add(f"functions made worse, of {spilling} that spill",
              *(len(made_worse(builds[STOCK], column)) for column in builds.values()))
    return table


def on_corpus(setting: Setting) -> Iterator[Table]:
    units = setting.corpus()
    if setting.arguments.half:
        units = units[setting.arguments.half - 1::2]
    kernels = corpus.kernels(units)
    builds = setting.workshop.compile_all(units, setting.variants)
    with_clang = builds | setting.workshop.compile_all(kernels, setting.clangs())
    table = Table("Spills by file", ["file", *builds, "snug's change"])
    for unit, *row in zip(units, *builds.values()):
        spills = [build.total.spills for build in row]
        table.add(unit.name, *spills, change(spills[0], spills[-1]))
    yield table
    yield _losses(builds)
    overall = _summary(f"{len(units)} files, {setting.describe()}", builds)
    for model in map(setting.model, setting.arguments.cpu or [None]) if kernels else ():
        cycles = [kernel_cycles(model, column) for column in with_clang.values()]
        means = [mean_ratio(cycles[0], column) for column in cycles]
        table = Table(f"Modelled cycles on {model.cpu}, and ratios", ["kernel", *with_clang])
        for kernel, (stock, *others) in zip(kernels, zip(*cycles)):
            table.add(kernel.name, stock, *(each / stock for each in others))
        table.add("geometric mean", *means)
        yield table
        overall.add(f"modelled cycles on {model.cpu}, {len(kernels)} kernels", *means[:len(builds)])
    yield overall


def unseen(setting: Setting) -> Iterator[Table]:
    for kind in "related", "unrelated":
        if units := setting.choose(corpus.unseen(kind, setting.flags)):
            builds = setting.workshop.compile_all(units, setting.variants)
            yield _losses(builds)
            yield _summary(f"{len(units)} {kind} files, {setting.describe()}", builds)
