"""What the benchmarks of the tuples and arms passes share."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from setting import Setting
from snug_compare import (NO_SCHED, SNUG, STOCK, Build, CompareError, Counts, Table, Unit, Variant,
                          Workshop, compiler_instructions, parallel_map, percent, total)

CASES = Path(__file__).resolve().parents[1] / "testsuite/cases"
WORK = Path("build/intrinsics").absolute()


def cases(folder: str, pattern: str = "*.c", flags: Sequence[str] = ()) -> list[Unit]:
    """Each case names its flags in its first line."""
    def unit(path: Path) -> Unit:
        own = path.read_text().partition("flags: ")[2].partition("*/")[0]
        return Unit.of(path, ["-O2", "-ffreestanding", *shlex.split(own), *flags], name=path.stem)

    return [unit(path) for path in sorted((CASES / folder).glob(pattern))]


def show(counts: Counts) -> str:
    return f"{counts.moves} / {counts.spills} / {counts.instructions}"


def by_file(workshop: Workshop, title: str, units: Sequence[Unit],
            variants: Sequence[Variant]) -> Table:
    builds = workshop.compile_all(units, variants)
    table = Table(f"{title}: moves / spills / instructions", ["file", *builds])
    for unit, *row in zip(units, *builds.values()):
        table.add(unit.name, *(show(build.total) for build in row))
    table.add("total", *(show(total(build.total for build in column))
                         for column in builds.values()))
    return table


def compilable(workshop: Workshop, setting: Setting, units: Sequence[Unit]) -> list[Unit]:
    """Returns the chosen UNITS that stock GCC compiles with the benchmark's flags."""
    def compiles(unit: Unit) -> bool:
        try:
            workshop.compile(unit, Variant(STOCK, setting.gcc))
        except CompareError:
            return False
        return True

    chosen = [unit for unit in units if re.search(setting.only, unit.name)]
    return [unit for unit, fine in zip(chosen, parallel_map(compiles, chosen, "checking")) if fine]


def _functions(builds: Sequence[Build]) -> dict[str, Counts]:
    return {f"{build.unit.name}: {name}": counts
            for build in builds for name, counts in build.counts.items()}


def real_code(workshop: Workshop, setting: Setting, title: str,
              packages: dict[str, list[Unit]]) -> str:
    """Returns a table of totals, and the functions that snug made worse."""
    table = Table(f"{title}: moves / spills / instructions", [
        "package", "files", "left out", "functions", STOCK, NO_SCHED, SNUG, "better", "worse"])
    losses = []
    for package, found in packages.items():
        units = compilable(workshop, setting, found)
        builds = workshop.compile_all(units, setting.gcc_variants())
        stock, ours = _functions(builds[STOCK]), _functions(builds[SNUG])
        changed = [name for name in stock if show(stock[name]) != show(ours[name])]
        worse = [name for name in changed
                 if any(getattr(ours[name], what) > getattr(stock[name], what)
                        for what in ("moves", "spills", "instructions"))]
        losses += [f"worse: {name}: {show(stock[name])} -> {show(ours[name])}\n" for name in worse]
        table.add(package, len(units), len(found) - len(units), len(stock),
                  *(show(total(build.total for build in column)) for column in builds.values()),
                  len(changed) - len(worse), len(worse))
    return table.text() + "".join(losses)


def compile_time(workshop: Workshop, setting: Setting, units: Sequence[Unit]) -> Table:
    table = Table(f"The compiler's instructions (callgrind): {setting.describe()}",
                  ["file", "gcc, M", "snug loaded, disabled", "with snug"])
    stock, _, snug = setting.gcc_variants()
    for unit in units:
        before, *after = (compiler_instructions(workshop, unit, each)
                          for each in (stock, setting.snug("disabled", ["disable"]), snug))
        table.add(unit.name, before // 10**6, *(percent(before, each, 2) for each in after))
    return table
