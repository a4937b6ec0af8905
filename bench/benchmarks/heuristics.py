"""Each of LLVM's four heuristics, as ported and alone, beside stock GCC, all of snug and clang."""

from collections.abc import Iterator, Mapping, Sequence

import corpus
import intrinsics_corpus
import merge_kernels
from lane_cases import cases
from snug_compare import STOCK, Table, Unit, Variant, total
from snug_compare.compilers import PLUGIN_ARGUMENT
from snug_compare.tables import Cell

from . import lanes, merge
from .figures import VECTOR_FIGURES
from .liveness import kernel_cycles, mean_ratio
from .setting import Setting

PORT = "LLVM's heuristic"
Columns = list[tuple[str, Sequence[Cell]]]  # A heading, and a figure for each variant.


def _variants(setting: Setting, snug_pass: str, port: str) -> list[Variant]:
    """PORT holds the options that leave no more of SNUG_PASS than LLVM's heuristic."""
    stock, no_sched, snug = setting.variants
    alone = f"only={snug_pass}"
    return [stock, no_sched, setting.snug(PORT, [alone, *port.split()]),
            setting.snug(f"the {snug_pass} pass", [alone]), snug, *setting.clangs()]


def _flags(variant: Variant) -> str:
    return " ".join([*(["-fplugin=snug"] if variant.plugin else []),
                     *(flag.removeprefix(PLUGIN_ARGUMENT) for flag in variant.flags)])


def _table(setting: Setting, section: str, title: str, variants: Sequence[Variant],
           columns: Columns) -> Table:
    table = Table(title, ["variant", "flags", *(heading for heading, _ in columns)], names=2)
    for variant, *figures in zip(variants, *(column for _, column in columns)):
        table.add(variant.name, _flags(variant) or None, *figures)
    setting.publish(section, f"{title}:\n\n{table.markdown()}")
    return table


def liveness(setting: Setting) -> Iterator[Table]:
    if setting.target != "s390x":
        return
    if not (units := corpus.kernels(setting.choose(corpus.select(setting.flags, setting.only)))):
        return
    variants, model = _variants(setting, "liveness", "strategy=liveness"), setting.model()
    builds = setting.workshop.compile_all(units, variants).values()
    totals = [total(build.total for build in column) for column in builds]
    cycles = [kernel_cycles(model, column) for column in builds]
    columns: Columns = [
        *((figure, [getattr(counts, figure) for counts in totals])
          for figure in ("spills", "copies", "instructions")),
        ("modelled cycles", [mean_ratio(cycles[0], each) for each in cycles]),
        ("worst kernel", [max(new / old for old, new in zip(cycles[0], each)) for each in cycles])]
    yield _table(setting, "liveness", f"Liveness on s390x, {len(units)} straight-line kernels, "
                 f"{' '.join(setting.flags)}", variants, columns)


def _moves(setting: Setting, snug_pass: str, port: str,
           inputs: Mapping[str, list[Unit]]) -> Iterator[Table]:
    chosen = {name: units for name, found in inputs.items() if (units := setting.choose(found))}
    if chosen:
        variants = _variants(setting, snug_pass, port)
        columns: Columns = []
        for name, units in chosen.items():
            totals = lanes.totals(setting.workshop.compile_all(units, variants))
            headings = [f"{name}: {VECTOR_FIGURES[0]}", *VECTOR_FIGURES[1:]]
            columns += zip(headings, zip(*totals))
        yield _table(setting, snug_pass, f"{snug_pass.capitalize()} on AArch64, -O2 and each "
                     "input's own flags", variants, columns)


def tuples(setting: Setting) -> Iterator[Table]:
    if setting.target == "aarch64":
        yield from _moves(setting, "tuples", "tuple-fusion=hooks tuple-registers=off", {
            "cases/tuples": cases("tuples"),
            "jdmerge-neon.c": intrinsics_corpus.libjpeg_turbo("jdmerge")})


def arms(setting: Setting) -> Iterator[Table]:
    if setting.target == "aarch64":
        yield from _moves(setting, "arms", "arms-steps=order,hoist", {
            f"cases/{folder}": cases(folder, "a64") for folder in ("arms", "shapes")})


def merge_reads(setting: Setting) -> Iterator[Table]:
    if setting.target != "riscv64":
        return
    # XNNPACK's kernels are left to the merge benchmark, which takes longer.
    kernels = merge_kernels.kernels(("cases", "openblas"))
    if not (units := setting.choose(kernel.unit for kernel in kernels)):
        return
    # A kernel's first change is to tell GCC's scheduler of the reads. Renaming comes later.
    variants = _variants(setting, "merge", "max-changes=1")
    model = setting.model("spacemit-x60")
    models = {"X60, llvm-mca": merge.mca_cycles(model),
              "P670, with the read": merge.traced_cycles(setting, "sifive-p670", False, "always")}
    columns: Columns = []
    for name, cycles in models.items():
        times = merge.loop_times(setting, units, variants, cycles)
        if not (shared := merge.shared_loops(times)):
            return
        columns.append((name, [merge.mean_over_kernels(times[STOCK], own, shared)
                               for own in times.values()]))
    yield _table(setting, "merge", f"Merge reads on RISC-V, -O2 -march=rv64gcv, modelled cycles of "
                 f"{len(shared)} loops in {len({key[0] for key in shared})} kernels", variants,
                 columns)
