"""Writes each variant's assembly and executable into a folder, for perf and the like."""

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .compilers import Variant
from .errors import CompareError
from .programs import Program, link
from .units import Unit
from .workshop import Workshop


def _plain(names: Sequence[str]) -> list[str]:
    """Returns a different file name for each of NAMES, none of which leaves its folder."""
    plain: list[str] = []
    for name in names:
        word = re.sub(r"[^\w.+=-]+", "_", name).lstrip("._")[-200:] or "_"
        plain.append(f"{word}.{len(plain)}" if word in plain else word)
    return plain


def write(workshop: Workshop, folder: Path, units: Sequence[Unit], variants: Sequence[Variant],
          program: Program | None) -> None:
    """What does not compile or link is left out; the report lists it."""
    for variant, name in zip(variants, _plain([each.name for each in variants])):
        own = folder / name
        own.mkdir(exist_ok=True)
        for unit, file in zip(units, _plain([each.name for each in units])):
            (own / f"{file}.s").unlink(missing_ok=True)
            with suppress(CompareError):
                (own / f"{file}.s").write_text(workshop.compile(unit, variant).text,
                                               errors="surrogateescape")
        (own / "program").unlink(missing_ok=True)
        if program:
            with suppress(CompareError), workshop.folder() as scratch:
                builds = [workshop.compile(unit, variant) for unit in program.units]
                # perf would take the tracer's labels for functions.
                shutil.copy(link(workshop, builds, program.link_flags, scratch, marked=False), own)
