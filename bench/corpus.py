"""The real code that the benchmarks measure, from Debian's source packages."""

import csv
import functools
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from snug_compare import CompareError, Unit

BENCH = Path(__file__).resolve().parent


@functools.cache
def fetch(package: str) -> Path:
    """Returns the folder of an unpacked source package, downloading it the first time."""
    done = subprocess.run([BENCH.parent / "tools/setup/debian-fetch", "source", package],
                          stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise CompareError(f"Debian's source package {package} is not available")
    return Path(done.stdout.rstrip("\n"))


def unit(package: str, file: str, flags: Sequence[str]) -> Unit:
    """A header in config/ stands in for the one that the package's configure would write."""
    config = BENCH / "config" / package
    include = [f"-I{config}"] if config.is_dir() else []
    return Unit.of(file, [*flags, *include], fetch(package), f"{package}/{file}")


def read_table(name: str) -> list[dict[str, str]]:
    with open(BENCH / name, newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def units(flags: Sequence[str], only: str = "") -> list[Unit]:
    """Returns the files of corpus.tsv whose PACKAGE/FILE matches the regular expression ONLY."""
    rows = [row for row in read_table("corpus.tsv")
            if re.search(only, f"{row['package']}/{row['file']}")]
    if not rows:
        raise CompareError(f"no file of the corpus matches '{only}'")
    missing = set()
    for package in sorted({row["package"] for row in rows}):
        try:
            fetch(package)
        except CompareError as error:
            print(f"{error}; its files are left out of every figure")
            missing.add(package)
    found = [unit(row["package"], row["file"], [*flags, *row["flags"].split()])
             for row in rows if row["package"] not in missing]
    if not found:
        raise CompareError("none of the corpus could be downloaded")
    return found


def kernel_names() -> set[str]:
    """Returns the files that are straight-line code, for which llvm-mca's cycles mean something."""
    return {f"{row['package']}/{row['file']}" for row in read_table("corpus.tsv")
            if row["kernel"] == "yes"}
