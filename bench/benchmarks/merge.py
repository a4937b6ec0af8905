"""Measures the merge pass on RVV kernels: modelled cycles of their loops, and compile time."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from merge_kernels import FOLDER, kernels
from snug_compare import (SNUG, STOCK, Build, Function, Instruction, Model, Table, Unit, Variant,
                          geometric_mean, parallel_map, percent)

from . import merge_trace
from .compile_time import added_work
from .setting import Setting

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


Key = tuple[str, tuple[str, ...], int]
Loops = dict[Key, Loop]
Times = dict[Key, float]
Cycles = Callable[[Loop], float]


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


def loop_times(setting: Setting, units: list[Unit], variants: list[Variant],
               cycles: Cycles) -> dict[str, Times]:
    times = {}
    for name, builds in setting.workshop.compile_all(units, variants).items():
        loops = vector_loops(builds)
        times[name] = dict(zip(loops, parallel_map(cycles, list(loops.values()))))
    return times


def shared_loops(times: dict[str, Times]) -> list[Key]:
    return [key for key in times[STOCK] if all(key in each for each in times.values())]


def mean_over_kernels(stock: Times, own: Times, loops: list[Key]) -> float:
    """Each kernel counts once, however many loops it has."""
    return geometric_mean(
        geometric_mean(own[key] / stock[key] for key in loops if key[0] == kernel)
        for kernel in sorted({key[0] for key in loops}))


def mca_cycles(model: Model) -> Cycles:
    return lambda loop: model.loop_cycles(loop.function, loop.body)


def traced_cycles(setting: Setting, core: str, in_order: bool, read: str) -> Cycles:
    return lambda loop: merge_trace.cycles(merge_trace.decode(
        loop.entry_vsetvl, [each.text for each in loop.body], core, read == "always",
        setting.workshop.cache), in_order)


def _times(setting: Setting, title: str, more: list[Variant], cycles: Cycles) -> Iterator[Table]:
    variants = [*setting.variants[:2], Variant(RENAME, setting.gcc, (RENAME,)), *more]
    units = setting.choose(kernel.unit for kernel in kernels())
    times = loop_times(setting, units, variants, cycles)
    if setting.arguments.loops:
        yield Table(title, ["loop", *times], [
            [f"{key[0]} {'/'.join(sorted(set(key[1])))[:24]}",
             *(f"{own[key]:.1f}" if key in own else None for own in times.values())]
            for key in times[STOCK]])
    shared = shared_loops(times)
    table = Table(f"{title}: {len(shared)} loops that all variants have, of {len(times[STOCK])}",
                  ["variant", "cycles / stock", "restrict_axpy", "worst loop", "loops > +2%"])
    for name, own in times.items() if shared else ():
        ratios = {key: own[key] / time for key, time in times[STOCK].items() if key in own}
        axpy = (f"{time:.1f}" for key, time in own.items() if key[0] == "restrict_axpy")
        table.add(name, mean_over_kernels(times[STOCK], own, shared), next(axpy, None),
                  percent(1, max(ratios.values())), sum(ratio > 1.02 for ratio in ratios.values()))
    yield table


def _snug(setting: Setting, option: str) -> Variant:
    return setting.snug(f"{SNUG} {option}", [option])


def by_mca(setting: Setting) -> Iterator[Table]:
    for model in map(setting.model, CORES):
        more = [setting.variants[2], setting.plain_clang(), _snug(setting, f"core={model.cpu}")]
        yield from _times(setting, f"llvm-mca, {model.cpu}", more, mca_cycles(model))


def by_trace(setting: Setting) -> Iterator[Table]:
    for core, in_order in ("sifive-p670", False), ("spacemit-x60", True):
        for read in "always", "tu":
            yield from _times(setting, f"Trace model, {core}'s times, assuming merge-read={read}",
                              [_snug(setting, f"merge-read={read}")],
                              traced_cycles(setting, core, in_order, read))


def cost(setting: Setting) -> Iterator[Table]:
    plain_c = Unit.of(FOLDER / "vectorized.c", ["-O3", "-march=rv64gcv"], name="vectorized")
    samples = [kernel.unit for kernel in kernels() if kernel.unit.name in COST_SAMPLES]
    yield added_work(setting, [*samples, plain_c], [setting.snug("merge", ["only=merge"])])
