"""The RVV kernels of bench/merge/kernels.tsv."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import corpus
from snug_compare import Unit

FOLDER = corpus.BENCH / "merge"


@dataclass(frozen=True)
class Kernel:
    unit: Unit
    function: str
    call: str


def kernels(packages: Collection[str] = ()) -> list[Kernel]:
    """Returns those of PACKAGES, or all."""
    result = []
    for row in (FOLDER / "kernels.tsv").read_text().splitlines():
        if not row.startswith("#") and (not packages or row.partition("\t")[0] in packages):
            package, file, flags, function, call = row.split("\t")
            all_flags = ["-O2", "-march=rv64gcv", "-DNDEBUG", f"-I{FOLDER / 'include'}", "-Isrc",
                         "-Iinclude", *flags.split()]
            root = FOLDER / package if package == "cases" else corpus.fetch(package)
            result.append(Kernel(Unit.of(file, all_flags, root, Path(file).stem), function, call))
    return result
