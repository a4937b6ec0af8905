"""Makes the Fortran modules that units need from each other, outside the user's tree."""

import graphlib
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from .cache import digest
from .compilers import Variant
from .errors import CompareError
from .process import parallel_map
from .units import Unit
from .workshop import Workshop

_DEFINES = re.compile(r"^\s*(?:module\s+|submodule\s*\(.*\)\s*)(\w+)\s*(?:[!;]|$)", re.M)
_USES = re.compile(r"(?:^|;)\s*(?:use\b(?:\s*,\s*\w+)?[\s:&]*|submodule\s*\((?:.*:)?\s*)(\w+)",
                   re.M)


def _source(unit: Unit) -> str:
    try:
        return unit.path.read_text(errors="replace").lower()
    except OSError:
        return ""


def _module_folder(workshop: Workshop, providers: Sequence[Unit]) -> Path:
    """Its name is among the flags, so builds stay cached only if it lasts."""
    name = Path("modules", digest(repr(providers)))
    if workshop.cache.folder:
        with suppress(OSError):
            (workshop.cache.folder / name).mkdir(parents=True, exist_ok=True)
            return workshop.cache.folder / name
    (workshop.scratch / name).mkdir(parents=True, exist_ok=True)
    return workshop.scratch / name


def with_modules(workshop: Workshop, units: Sequence[Unit], stock: Variant) -> list[Unit]:
    """Returns UNITS with flags that find the modules, so that they compile in any order."""
    sources = {unit: _source(unit) for unit in units if unit.is_fortran}
    provider = {name: unit for unit, text in sources.items() for name in _DEFINES.findall(text)}
    if not provider:
        return list(units)
    folder = _module_folder(workshop, list(provider.values()))

    def finding_modules(unit: Unit) -> Unit:
        return replace(unit, flags=(f"-I{folder}", *unit.flags)) if unit.is_fortran else unit

    def make_modules(unit: Unit) -> None:
        with suppress(CompareError):  # The unit fails again, and is listed, when it is measured.
            workshop.run_compiler(unit, [*stock.command(finding_modules(unit)), "-fsyntax-only"],
                                  folder / "unused.s")

    order = graphlib.TopologicalSorter({
        unit: {provider.get(name, unit) for name in _USES.findall(sources[unit])} - {unit}
        for unit in provider.values()})
    with suppress(graphlib.CycleError):  # The compiler will say which module it lacks.
        order.prepare()
    while ready := order.get_ready():
        parallel_map(make_modules, ready, "Fortran modules", workshop.jobs)
        order.done(*ready)
    return [finding_modules(unit) for unit in units]
