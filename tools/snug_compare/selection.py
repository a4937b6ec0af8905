"""Chooses the compiler to measure, and its files, when a database names several compilers."""

from typing import NamedTuple

from .compilers import Gcc
from .database import Database
from .errors import CompareError
from .units import Unit


class Selection(NamedTuple):
    gcc: Gcc
    units: list[Unit]
    notes: list[str]


def _describe(gcc: Gcc) -> str:
    """gcc, g++ and gfortran of one installation have the same description."""
    return f"{gcc.version} for {gcc.triple}"


def select(sources: Database, asked: str | None) -> Selection:
    """Takes the GCC that was ASKED for, or else the one that compiles the most files."""
    compiler_of: dict[str, str] = {}
    usable: dict[str, Gcc] = {}
    problems = []
    for driver in dict.fromkeys(sources.drivers.values()):
        try:
            found = Gcc.find(driver)
        except CompareError as error:
            problems.append(error)
            compiler_of[driver] = driver
        else:
            compiler_of[driver] = _describe(found)
            usable.setdefault(_describe(found), found)
    files: dict[str, list[Unit]] = {}
    for unit in sources.units:
        files.setdefault(compiler_of.get(sources.drivers.get(unit.name, ""), ""), []).append(unit)

    if asked:
        gcc = Gcc.find(asked)
    elif usable:
        gcc = usable[max(usable, key=lambda name: len(files[name]))]
    else:
        raise CompareError(f"the database names no GCC that can be measured ({problems[0]}); "
                           "name one with --gcc")
    if len(files) == 1:
        return Selection(gcc, sources.units, [])
    if _describe(gcc) not in files:
        return Selection(gcc, sources.units, [
            f"The database names several compilers ({'; '.join(files)}). "
            f"All files were compiled with {asked} instead."])
    return Selection(gcc, files.pop(_describe(gcc)), [
        f"Skipped, as the database compiles them with {name}, not {_describe(gcc)}: "
        f"{', '.join(unit.name for unit in units)}. --gcc chooses the compiler."
        for name, units in files.items()])
