"""How many variables a debugger can find, and in how much of their scope."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from snug_compare import Table, Unit, Variant, Workshop, run

from .setting import Setting

TARGET_SHARE = 0.95


class Located(NamedTuple):
    variables: int
    scope: float  # The share of their scopes' bytes in which they have a location.


def located(workshop: Workshop, unit: Unit, variant: Variant) -> Located:
    # llvm-dwarfdump does not apply the relocations that RISC-V's linker relaxation needs.
    flags = ["-g", *(["-mno-relax"] if variant.gcc.target.name == "riscv64" else [])]
    with workshop.folder() as folder:
        run([*variant.command(unit), *flags, "-w", "-c", unit.source, "-o", folder / "out.o"],
            cwd=unit.directory)
        run(["llvm-dwarfdump-22", "--statistics", "out.o", "-o", "out.json"], cwd=folder)
        figures = json.loads((folder / "out.json").read_text())
    covered = figures["sum_all_variables(#bytes in parent scope covered by DW_AT_location)"]
    return Located(figures["#source variables with location"],
                   covered / figures["sum_all_variables(#bytes in parent scope)"])


def on_corpus(setting: Setting) -> Iterator[Table]:
    units = setting.corpus()
    rows = setting.measure(located, units, setting.variants)
    names = [variant.name for variant in setting.variants]
    table = Table(f"Variables with a location, and covered scope, at -g: {setting.describe()}",
                  ["file", *names, *(f"{name}, scope" for name in names)])
    for unit, row in zip(units, rows):
        table.add(unit.name, *(each.variables for each in row), *(each.scope for each in row))
    yield table
    summary = Table("Ratios to stock GCC", ["", *names[1:]])
    for index, figure in enumerate(Located._fields):
        columns = [[row[column][index] / row[0][index] for row in rows]
                   for column in range(1, len(names))]
        summary.add(f"{figure}: mean", *(sum(column) / len(column) for column in columns))
        summary.add(f"{figure}: worst file", *map(min, columns))
        summary.add(f"{figure}: files below {TARGET_SHARE}, of {len(rows)}",
                    *(sum(ratio < TARGET_SHARE for ratio in column) for column in columns))
    yield summary
