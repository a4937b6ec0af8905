"""LLVM's experiments with the forms of its liveness rule, repeated on the corpus with GCC."""

from collections.abc import Iterator
from typing import NamedTuple

from snug_compare import Table, percent, total

from .liveness import kernel_cycles, made_worse, mean_ratio
from .setting import Setting

# LLVM's spills and reloads over SPEC CPU 2017 before the rule, from its pull request 135076.
LLVM_SPILLS = 532_477


class Row(NamedTuple):
    name: str
    options: str
    llvm_spills: int | None = None
    llvm_speed: str | None = None


ROWS = [
    Row("no liveness rule", "liveness-rule=off", -16, "slightly worse"),
    Row("neither tiny-region limit nor high set", ""),
    Row("tiny-region limit", "tiny-region=10", -3957),
    Row("high set", "high-set=on", -2406, "reference"),
    Row("high set, preserved latency or subsumed", "high-set=on subsumed=on", -3902, "similar"),
    Row("high set, subsumed only", "high-set=on subsumed=on preserved-latency=off", -4009,
        "slightly worse"),
    *(Row(f"high set, TopCycles {cycles}", f"high-set=on top-cycles={cycles}", None, "slower")
      for cycles in range(3, 8)),
    *(Row(f"high set, no distance, TopCycles {cycles}",
          f"high-set=on distance=off top-cycles={cycles}", -1468 if cycles == 6 else None,
          "similar" if cycles in (6, 7) else None) for cycles in range(2, 12)),
]
# Every row starts from these, so that a change of snug's defaults does not change its meaning.
BASE = ("only=liveness strategy=liveness preserved-latency=on distance=on subsumed=off "
        "high-set=off top-cycles=2 tiny-region=0")


def forms(setting: Setting) -> Iterator[Table]:
    baselines = setting.variants[:2]
    rows = [*(Row(variant.name, "") for variant in baselines), *ROWS]
    variants = baselines + [setting.snug(row.name, f"{BASE} {row.options}".split()) for row in ROWS]
    units, model = setting.corpus(), setting.model()
    columns = list(setting.workshop.compile_all(units, variants).values())
    totals = [total(build.total for build in builds) for builds in columns]
    cycles = [kernel_cycles(model, builds) for builds in columns]
    table = Table(f"Forms of LLVM's rule: {setting.describe()}", [
        "variant", "spills", "change", "copies", "functions made worse", "modelled cycles",
        "LLVM: spills", "LLVM: speed"])
    for row, builds, counts, times in zip(rows, columns, totals, cycles):
        table.add(row.name, counts.spills, percent(totals[0].spills, counts.spills), counts.copies,
                  len(made_worse(columns[0], builds)), mean_ratio(cycles[0], times),
                  row.llvm_spills and percent(LLVM_SPILLS, LLVM_SPILLS + row.llvm_spills, 2),
                  row.llvm_speed)
    yield table
    if setting.target == "s390x":
        setting.publish("variants", table.markdown())
