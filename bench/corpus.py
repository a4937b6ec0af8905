"""The real code that the benchmarks measure, from Debian's source packages."""

import csv
import functools
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from snug_compare import CompareError, Unit
from snug_compare.programs import Program

BENCH = Path(__file__).resolve().parent
# Made inputs last from run to run, so that their builds stay cached.
WORK = Path("build/bench").absolute()


@functools.cache
def fetch(package: str, kind: str = "source") -> Path:
    """Returns the folder of an unpacked package, downloading it the first time."""
    done = subprocess.run([BENCH.parent / "tools/setup/debian-fetch", kind, package],
                          stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise CompareError(f"Debian's {kind} package {package} is not available")
    return Path(done.stdout.rstrip("\n"))


@functools.cache
def _is_available(package: str) -> bool:
    try:
        return bool(fetch(package))
    except CompareError as error:
        print(f"{error}; its files are left out of every figure")
        return False


def write(name: str, text: str) -> Path:
    """Makes the file NAME in WORK. One that is already right stays, as a run may be reading it."""
    path = WORK / name
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return path


def unit(package: str, file: str, flags: Sequence[str]) -> Unit:
    """A header in config/ stands in for the one that the package's configure would write."""
    config = BENCH / "config" / package
    include = [f"-I{config}"] if config.is_dir() else []
    return Unit.of(file, [*flags, *include], fetch(package), f"{package}/{file}")


def matching(package: str, patterns: str, flags: Sequence[str]) -> list[Unit]:
    root = fetch(package)
    files = (str(path.relative_to(root)) for each in patterns.split() for path in root.glob(each))
    return [unit(package, file, flags) for file in sorted(files)]


def rows(table: str) -> list[dict[str, str]]:
    with open(BENCH / table, newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def select(flags: Sequence[str], only: str = "") -> list[Unit]:
    """Returns the files of corpus.tsv whose PACKAGE/FILE matches the regular expression ONLY."""
    return [unit(row["package"], row["file"], [*flags, *row["flags"].split()])
            for row in rows("corpus.tsv")
            if re.search(only, f"{row['package']}/{row['file']}") and _is_available(row["package"])]


def units(flags: Sequence[str], only: str = "") -> list[Unit]:
    """Like select, but to find nothing is an error."""
    if found := select(flags, only):
        return found
    raise CompareError(f"no file of the corpus matches '{only}' and can be downloaded")


def kernels(among: Sequence[Unit]) -> list[Unit]:
    """Returns the files that are straight-line code, for which llvm-mca's cycles mean something."""
    names = {f"{row['package']}/{row['file']}" for row in rows("corpus.tsv")
             if row["kernel"] == "yes"}
    return [each for each in among if each.name in names]


def unseen(kind: str, flags: Sequence[str]) -> list[Unit]:
    """Returns files outside the corpus. The packages of "unrelated" ones had no part in tuning."""
    return [each for row in rows("unseen.tsv") if row["kind"] == kind
            for each in matching(row["package"], row["files"], [*flags, *row["flags"].split()])]


def programs(flags: Sequence[str], only: str = "") -> list[Program]:
    """Returns those of programs.tsv: a library from Debian, and a driver of ours in programs/."""
    def program(row: dict[str, str]) -> Program:
        files = [str(BENCH / "programs" / row["driver"]), *row["files"].split()]
        parts = [unit(row["package"], file, [*flags, *row["flags"].split()])
                 for file in files if file != "-"]
        # The C library's start-up reads the environment, which would show in the counts.
        return Program(row["name"], parts, link_flags=["-Wl,--gc-sections"], environment={})

    return [program(row) for row in rows("programs.tsv")
            if re.search(only, row["name"]) and _is_available(row["package"])]
