"""Reads compile_commands.json, as CMake, Meson and Bear write it."""

import json
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .errors import CompareError
from .flags import split_words
from .units import Unit

_LAUNCHERS = frozenset(("ccache", "sccache", "distcc", "icecc", "buildcache", "env"))


@dataclass
class Database:
    units: list[Unit]
    unreadable: dict[str, str]  # Files whose command cannot be used, and why.
    other_languages: list[str]
    drivers: dict[str, str]  # Each unit's compiler, by the unit's name.


def without_launchers(words: Sequence[str]) -> Sequence[str]:
    """Drops what stands before the compiler: ccache and its kin, and VARIABLE=VALUE."""
    while words and (os.path.basename(words[0]) in _LAUNCHERS or re.match(r"\w+=", words[0])):
        words = words[1:]
    return words


def _entries(path: Path) -> list[object]:
    try:
        entries = json.loads(path.read_bytes().decode("utf-8-sig", "surrogateescape"))
    except OSError as error:
        raise CompareError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise CompareError(f"{path} is not valid JSON: {error}") from None
    if not isinstance(entries, list):
        raise CompareError(f"{path} is not a compilation database: it must hold a JSON array")
    if not entries:
        raise CompareError(f"{path} is empty: it lists no file")
    return entries


def _fields(entry: object, where: str) -> tuple[str, str, Sequence[str]]:
    """Returns an entry's directory, file and command."""
    if not isinstance(entry, dict):
        raise CompareError(f"{where} is not a JSON object")
    for name in "directory", "file":
        if not isinstance(entry.get(name), str):
            raise CompareError(f'{where} has no "{name}" string')
    if "arguments" in entry:
        words = entry["arguments"]
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            raise CompareError(f'{where}: "arguments" is not a list of strings')
    elif isinstance(entry.get("command"), str):
        words = split_words(entry["command"], f'{where}: "command"')
    else:
        raise CompareError(f'{where} has neither a "command" string nor "arguments"')
    if "\0" in "".join([entry["directory"], entry["file"], *words]):
        raise CompareError(f"{where} holds a null character")
    if not without_launchers(words):
        raise CompareError(f"{where} has an empty command")
    return entry["directory"], entry["file"], without_launchers(words)


def _spelling(file: str, directory: Path, words: Sequence[str]) -> str:
    """Returns FILE as the command names it; Bear makes "file" absolute."""
    wanted, base = os.path.normpath(directory / file), os.path.basename(file)
    return next((word for word in words if word.endswith(base)
                 and os.path.normpath(directory / word) == wanted), file)


def _selected(path: str, wanted: Sequence[str]) -> bool:
    return not wanted or any(f"{os.path.realpath(path)}/".startswith(each) for each in wanted)


def _with_short_names(units: Sequence[Unit]) -> list[Unit]:
    """Names files from their common folder, so that results compare between checkouts."""
    if not units:
        return []
    base = os.path.commonpath([os.path.dirname(unit.name) for unit in units]).rstrip("/")
    seen: Counter[str] = Counter()
    named = []
    for unit in units:
        name = unit.name[len(base) + 1:]
        seen[name] += 1
        named.append(replace(unit, name=name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return named


def read(path: Path, more_flags: Sequence[str] = (), only: Sequence[str] = ()) -> Database:
    """PATH is the database or its folder. ONLY picks files, or folders of them."""
    if path.is_dir():
        path /= "compile_commands.json"
    wanted = [os.path.join(os.path.realpath(each), "") for each in only]
    database = Database([], {}, [], {})
    drivers: dict[Unit, str] = {}
    for number, entry in enumerate(_entries(path), 1):
        folder, file, (driver, *words) = _fields(entry, f"{path}: entry {number}")
        directory = path.absolute().parent / folder
        name = os.path.normpath(directory / file)
        if "-cc1" in words or not _selected(name, wanted):
            continue
        as_cxx = ["-xc++"] if file.endswith(".c") and "++" in os.path.basename(driver) else []
        try:
            unit = Unit.of(_spelling(file, directory, words), [*as_cxx, *words, *more_flags],
                           directory, name)
        except CompareError as error:
            database.unreadable[name] = str(error)
            continue
        if unit.is_supported:
            drivers.setdefault(unit, str(directory / driver) if "/" in driver else driver)
        else:
            database.other_languages.append(file)
    if not drivers and not database.unreadable:
        raise CompareError(f"{path} has no C, C++ or Fortran file"
                           + (f" among {', '.join(only)}" if only else ""))
    database.units = _with_short_names(list(drivers))
    database.drivers = {unit.name: driver for unit, driver in zip(database.units, drivers.values())}
    return database
