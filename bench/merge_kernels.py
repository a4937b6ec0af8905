"""The RVV kernels of bench/merge/kernels.tsv."""

import functools
from dataclasses import dataclass
from pathlib import Path
from subprocess import check_output

from snug_compare import Unit

FOLDER = Path(__file__).resolve().parent / "merge"
ROOT = FOLDER.parent.parent


@dataclass(frozen=True)
class Kernel:
    unit: Unit
    function: str
    call: str


@functools.cache
def sources(package: str) -> Path:
    if package == "cases":
        return FOLDER / package
    fetch = [str(ROOT / "tools/setup/debian-fetch"), "source", package]
    return Path(check_output(fetch, text=True).strip())


def kernels() -> list[Kernel]:
    result = []
    for row in (FOLDER / "kernels.tsv").read_text().splitlines():
        if not row.startswith("#"):
            package, file, flags, function, call = row.split("\t")
            all_flags = ["-O2", "-march=rv64gcv", "-DNDEBUG", f"-I{FOLDER / 'include'}", "-Isrc",
                         "-Iinclude", *flags.split()]
            unit = Unit.of(file, all_flags, sources(package), Path(file).stem)
            result.append(Kernel(unit, function, call))
    return result
