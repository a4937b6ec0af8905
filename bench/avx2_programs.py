"""The programs of the AVX2 benchmark: the kernels of avx2.tsv, and interpreters."""

from pathlib import Path

import corpus
from distribution_programs import Entry, entries


class Kernel(Entry):
    """A row of avx2.tsv. A package may have several, so each is named PACKAGE/DRIVER."""

    @property
    def source(self) -> str:
        return self.package.partition("/")[0]

    @property
    def driver(self) -> Path:
        return corpus.BENCH / "avx2" / f"{self.package.partition('/')[2]}.c"


def kernels() -> dict[Entry, str]:
    """Returns for each a regular expression for the start of the names of its hot functions."""
    return {Kernel(row["package"], half="tuning", field="kernel", input=row["input"], uses="-",
                   flags=row["flags"], files=row["files"]): row["functions"]
            for row in corpus.rows("avx2.tsv")}


def interpreters() -> list[Entry]:
    return [entry for entry in entries() if (entry.half, entry.field) == ("tuning", "interpreter")]
