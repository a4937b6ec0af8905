"""LLVM's experiments with the forms of its liveness rule, repeated on the corpus with GCC."""

import sys
from typing import NamedTuple

from setting import Setting, kernel_cycles, made_worse, make_parser, mean_ratio
from snug_compare import STOCK, Model, Table, Workshop, percent, run_main, total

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
BASE = ("strategy=liveness preserved-latency=on distance=on subsumed=off high-set=off "
        "top-cycles=2 tiny-region=0")


def main() -> None:
    setting = Setting.of(make_parser(__doc__).parse_args())
    rows = {row.name: row for row in ROWS}
    variants = setting.gcc_variants() + [
        setting.snug(row.name, f"{BASE} {row.options}".split()) for row in ROWS]
    table = Table(f"Forms of LLVM's rule: {setting.describe()}", [
        "variant", "spills", "change", "copies", "functions made worse", "modelled cycles",
        "LLVM: spills", "LLVM: speed"])
    units = setting.corpus()
    with Workshop() as workshop:
        model = Model(setting.gcc.target, None, workshop.cache)
        stock = workshop.compile_all(units, variants[:1])[STOCK]
        stock_spills = sum(build.total.spills for build in stock)
        stock_cycles = kernel_cycles(model, stock)
        for variant in variants:
            builds = workshop.compile_all(units, [variant])[variant.name]
            counts = total(build.total for build in builds)
            row = rows.get(variant.name, Row(variant.name, ""))
            table.add(row.name, counts.spills, percent(stock_spills, counts.spills), counts.copies,
                      len(made_worse(stock, builds)),
                      mean_ratio(stock_cycles, kernel_cycles(model, builds)),
                      row.llvm_spills and percent(LLVM_SPILLS, LLVM_SPILLS + row.llvm_spills, 2),
                      row.llvm_speed)
    print(table.text())
    setting.publish("variants", table.markdown())


if __name__ == "__main__":
    sys.exit(run_main(main))
