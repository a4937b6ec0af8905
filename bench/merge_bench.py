"""Measures the merge pass on RVV kernels: modelled cycles of their loops, and compile time."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import merge_trace
from merge_kernels import kernels
from snug_compare import (CLANG, SNUG, STOCK, Build, Clang, Function, Gcc, Instruction, Model,
                          Table, Unit, Variant, Workshop, compiler_instructions, geometric_mean,
                          parallel_map, percent, run_main, standard_variants)

CORES = ("spacemit-x60", "sifive-x280")
RENAME = "-frename-registers"
COST_SAMPLES = ("restrict_axpy", "gemmkernel_rvv_v1x8", "f32-raddstoreexpminusmax-rvv-rr2-p6-u2v")


@dataclass
class Loop:
    function: Function
    body: list[Instruction]

    @property
    def accesses(self) -> list[str]:
        names = (each.text.split()[0] for each in self.body if "(" in each.text)
        return sorted(name for name in names if name[0] == "v" and "r" not in name)

    @property
    def entry_vsetvl(self) -> str:
        earlier = [each.text for each in self.function.instructions
                   if each.line < self.body[0].line and each.text.startswith("vset")]
        return earlier[-1] if earlier else "vsetvli zero,a0,e32,m1,ta,ma"


Loops = dict[tuple[str, tuple[str, ...], int], Loop]


def vector_loops(builds: list[Build]) -> Loops:
    """Names each innermost loop by its kernel and vector accesses, which all compilers keep."""
    result: Loops = {}
    seen: Counter[tuple[str, tuple[str, ...]]] = Counter()
    for build in builds:
        for function in build.functions().values():
            for body in function.loops(build.variant.gcc.target):
                loop = Loop(function, body)
                name = build.unit.name, tuple(loop.accesses)
                # A stretch with a jump or return in it is not one path.
                if loop.accesses and not any(
                        each.text.split()[0] in ("j", "ret", "jr", "call") for each in body[:-1]):
                    result[(*name, seen[name])] = loop
                    seen[name] += 1
    return result


def compare(title: str, loops: dict[str, Loops], cycles: Callable[[Loop], float],
            details: bool) -> Table:
    """Each kernel counts once in a mean, however many loops it has."""
    times = {name: dict(zip(found, parallel_map(cycles, list(found.values()))))
             for name, found in loops.items()}
    shared = [key for key in times[STOCK] if all(key in each for each in times.values())]
    table = Table(f"{title}: {len(shared)} loops that all variants have, of {len(times[STOCK])}",
                  ["variant", "cycles / stock", "restrict_axpy", "worst loop", "loops > +2%"])
    for name, own in times.items():
        ratios = {key: own[key] / time for key, time in times[STOCK].items() if key in own}
        means = [geometric_mean(ratios[key] for key in shared if key[0] == kernel)
                 for kernel in sorted({key[0] for key in shared})]
        axpy = [f"{time:.1f}" for key, time in own.items() if key[0] == "restrict_axpy"]
        table.add(name, geometric_mean(means), axpy[0], percent(1, max(ratios.values())),
                  sum(ratio > 1.02 for ratio in ratios.values()))
    if details:
        rows = Table(title, ["loop", *times])
        for key in times[STOCK]:
            rows.add(f"{key[0]} {'/'.join(sorted(set(key[1])))[:24]}",
                     *(f"{own[key]:.1f}" if key in own else None for own in times.values()))
        print(rows.text())
    return table


def compile_cost(workshop: Workshop, units: list[Unit], stock: Variant, snug: Variant) -> Table:
    table = Table("Instructions that cc1 executes (callgrind)", ["file", "stock", "merge"])
    for unit in units:
        before, after = parallel_map(
            lambda variant: compiler_instructions(workshop, unit, variant), [stock, snug])
        table.add(unit.name, before, percent(before, after, 2))
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gcc")
    parser.add_argument("plugin", type=Path)
    parser.add_argument("--parts", default="mca,trace,cost", help="default: %(default)s")
    parser.add_argument("--loops", action="store_true", help="also list every loop")
    parser.add_argument("--set", action="append", default=[], help="an option for snug")
    arguments = parser.parse_args()
    gcc = Gcc.find(arguments.gcc)
    variants = standard_variants(gcc, arguments.plugin, Clang.find("clang-22", gcc), arguments.set)
    variants.insert(2, Variant(RENAME, gcc, (RENAME,)))
    units = [kernel.unit for kernel in kernels()]

    def snug(setting: str) -> Variant:
        return Variant.snug(gcc, arguments.plugin, [setting, *arguments.set], f"{SNUG} {setting}")

    with Workshop() as workshop:
        def loops_of(chosen: list[Variant]) -> dict[str, Loops]:
            builds = workshop.compile_all(units, chosen)
            return {name: vector_loops(each) for name, each in builds.items()}

        for core in CORES if "mca" in arguments.parts else ():
            model = Model(gcc.target, core, workshop.cache)
            print(compare(f"llvm-mca, {core}", loops_of([*variants, snug(f"core={core}")]),
                          lambda loop: model.loop_cycles(loop.function, loop.body),
                          arguments.loops).text())

        pipelines = (("sifive-p670", False), ("spacemit-x60", True))
        for core, in_order in pipelines if "trace" in arguments.parts else ():
            for read in "always", "tu":
                def traced(loop: Loop) -> float:
                    return merge_trace.cycles(merge_trace.decode(
                        loop.entry_vsetvl, [each.text for each in loop.body], core,
                        read == "always", workshop.cache), in_order)

                chosen = [each for each in variants if each.name not in (SNUG, CLANG)]
                title = f"Trace model, {core}'s times, assuming merge-read={read}"
                print(compare(title, loops_of([*chosen, snug(f"merge-read={read}")]), traced,
                              arguments.loops).text())

        if "cost" in arguments.parts:
            plain_c = Unit.of(Path(__file__).with_name("merge") / "vectorized.c",
                              ["-O3", "-march=rv64gcv"], name="vectorized")
            samples = [*(unit for unit in units if unit.name in COST_SAMPLES), plain_c]
            print(compile_cost(workshop, samples, variants[0], snug("only=merge")).text())


if __name__ == "__main__":
    sys.exit(run_main(main))
