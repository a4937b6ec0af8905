"""The real code that the benchmarks measure, from Debian's source packages."""

import csv
import functools
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from snug_compare import CompareError, Unit, run
from snug_compare.cache import default_folder, digest, file_digest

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
def is_available(package: str) -> bool:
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


@functools.cache
def configured(package: str) -> Path | None:
    """Returns a folder that stands in for what the package's build would write, if it needs one.

    It holds config/PACKAGE, and what a generate.sh there makes. It is in the cache, and named by
    its contents, so that every checkout compiles with the same flags and shares the builds.
    """
    ours, source = BENCH / "config" / package, fetch(package)
    if not ours.is_dir():
        return None
    version = digest(repr([file_digest(source / "debian/changelog"), sorted(
        (str(path.relative_to(ours)), file_digest(path)) for path in ours.rglob("*"))]))
    folder = default_folder().with_name("configured") / f"{package}-{version}"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            partial = Path(shutil.copytree(ours, f"{scratch}/{package}"))
            if (partial / "generate.sh").exists():
                run(["sh", "generate.sh", source], cwd=partial)
            try:
                partial.rename(folder)
            except OSError:
                if not folder.exists():  # Otherwise another run was quicker.
                    raise
    return folder


def find(package: str, pattern: str) -> list[Path]:
    """Returns the package's files that match, or else those of its configured folder."""
    made = configured(package)
    return sorted(fetch(package).glob(pattern)) or sorted(made.glob(pattern) if made else ())


def unit(package: str, file: str, flags: Sequence[str]) -> Unit:
    include = [f"-I{made}"] if (made := configured(package)) else []
    name = f"{package}/{Path(file).name if Path(file).is_absolute() else file}"
    return Unit.of(file, [*flags, *include], fetch(package), name)


def matching(package: str, patterns: str, flags: Sequence[str]) -> list[Unit]:
    files = (str(path).removeprefix(f"{fetch(package)}/")
             for each in patterns.split() for path in find(package, each))
    return [unit(package, file, flags) for file in sorted(files)]


def rows(table: str) -> list[dict[str, str]]:
    with open(BENCH / table, newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def select(flags: Sequence[str], only: str = "") -> list[Unit]:
    """Returns the files of corpus.tsv whose PACKAGE/FILE matches the regular expression ONLY."""
    return [unit(row["package"], row["file"], [*flags, *row["flags"].split()])
            for row in rows("corpus.tsv")
            if re.search(only, f"{row['package']}/{row['file']}") and is_available(row["package"])]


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
