"""The RVV kernels of bench/merge/kernels.tsv."""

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


def kernels() -> list[Kernel]:
    result = []
    for row in (FOLDER / "kernels.tsv").read_text().splitlines():
        if not row.startswith("#"):
            package, file, flags, function, call = row.split("\t")
            all_flags = ["-O2", "-march=rv64gcv", "-DNDEBUG", f"-I{FOLDER / 'include'}", "-Isrc",
                         "-Iinclude", *flags.split()]
            root = FOLDER / package if package == "cases" else corpus.fetch(package)
            result.append(Kernel(Unit.of(file, all_flags, root, Path(file).stem), function, call))
    return result
