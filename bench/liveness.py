"""Spills and modelled cycles on the corpus: stock GCC, -fno-schedule-insns and snug."""

import sys

import corpus
from setting import Setting, kernel_cycles, made_worse, make_parser, mean_ratio
from snug_compare import SNUG, STOCK, Build, Model, Table, Workshop, change, run_main, total

Builds = dict[str, list[Build]]


def spills_by_file(builds: Builds) -> Table:
    table = Table("Spills by file", ["file", *builds, "snug's change"])
    for row in zip(*builds.values()):
        spills = {build.variant.name: build.total.spills for build in row}
        table.add(row[0].unit.name, *spills.values(), change(spills[STOCK], spills[SNUG]))
    return table


def losses(builds: Builds) -> Table:
    table = Table("Functions that snug made worse", ["function", STOCK, SNUG])
    table.rows += made_worse(builds[STOCK], builds[SNUG])
    return table


def cycles_by_kernel(title: str, cycles: dict[str, dict[str, int]]) -> Table:
    others = [name for name in cycles if name != STOCK]
    table = Table(title, ["kernel", STOCK, *others])
    for kernel, stock in cycles[STOCK].items():
        table.add(kernel, stock, *(cycles[name][kernel] / stock for name in others))
    return table


def summary(title: str, builds: Builds) -> Table:
    totals = [total(build.total for build in column) for column in builds.values()]
    spilling = sum(counts.spills > 0 for build in builds[STOCK] for counts in build.counts.values())
    table = Table(title, ["", *builds])
    table.add("spills", *(counts.spills for counts in totals))
    table.add("copies", *(counts.copies for counts in totals))
    table.add("instructions", *(counts.instructions for counts in totals))
    table.add(f"functions made worse, of {spilling} that spill",
              *(len(made_worse(builds[STOCK], column)) for column in builds.values()))
    return table


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--cpu", action="append", help="a core for llvm-mca; may be repeated")
    parser.add_argument("--half", type=int, choices=(1, 2),
                        help="take every other file, to tune on one half and check on the other")
    arguments = parser.parse_args()
    setting = Setting.of(arguments)
    units = setting.corpus()
    if arguments.half:
        units = units[arguments.half - 1::2]
    with Workshop() as workshop:
        builds = workshop.compile_all(units, setting.gcc_variants())
        kernels = [unit for unit in units if unit.name in corpus.kernel_names()]
        with_clang = builds | workshop.compile_all(kernels, setting.clang_variants())
        tables = [spills_by_file(builds), losses(builds)]
        overall = summary(f"{len(units)} files, {setting.describe()}", builds)
        for cpu in arguments.cpu or [None] if kernels else []:
            model = Model(setting.gcc.target, cpu, workshop.cache)
            cycles = {name: kernel_cycles(model, column) for name, column in with_clang.items()}
            means = {name: mean_ratio(cycles[STOCK], cycles[name]) for name in cycles}
            tables.append(cycles_by_kernel(f"Modelled cycles on {model.cpu}, and ratios", cycles))
            tables[-1].add("geometric mean", *means.values())
            overall.add(f"modelled cycles on {model.cpu}, {len(kernels)} kernels",
                        *(means[name] for name in builds))
    print(*(table.text() for table in (*tables, overall) if table.rows), sep="\n")


if __name__ == "__main__":
    sys.exit(run_main(main))
