"""How to configure, build and test each library. One folder serves all variants of a target, so
that configure runs once and the test programs are compiled once, by stock GCC."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from snug_compare import CompareError

SOURCES, WORK = Path("/srv/sources"), Path("/srv/work")
SPECS = "-specs=snug.specs"
Verdicts = dict[str, str]  # Automake's word (PASS, SKIP, FAIL...) for each test.


@dataclass
class Job:
    target: str
    variant: str
    jobs: int
    log: TextIO

    @property
    def gcc(self) -> str:
        return f"{self.target}-linux-gnu-gcc-14"

    @property
    def emulator(self) -> str:
        native = self.target == "x86_64"
        return "" if native else f"qemu-{self.target} -L /usr/{self.target}-linux-gnu"

    def succeeds(self, folder: Path, *command: str) -> bool:
        print("+", *command, file=self.log, flush=True)
        return subprocess.call(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=self.log,
                               stderr=self.log) == 0

    def run(self, folder: Path, *command: str) -> None:
        if not self.succeeds(folder, *command):
            raise CompareError(f"{command[0]} failed in {folder}; see {self.log.name}")


class Library:
    """A library that uses Automake, unless a subclass says otherwise."""

    name: str
    package: str
    test_folder = "tests"
    test_level = "-O0"
    goal = "all"
    needs_autoreconf = True

    def version(self) -> str:
        return (SOURCES / self.package / "debian/changelog").read_text().split()[1].strip("()")

    def home(self) -> Path:
        return WORK / f"{self.name}-{re.sub(r'[^0-9A-Za-z.]', '-', self.version())}"

    def tree(self, job: Job) -> Path:
        return self.home() / job.target

    def prepare(self, job: Job) -> None:
        """Leaves a configured folder with no object of the library in it."""
        source, tree = self.home() / "source", self.tree(job)
        if not (source / ".ready").exists():
            shutil.rmtree(source, ignore_errors=True)
            shutil.copytree(SOURCES / self.package, source, symlinks=True)
            if self.needs_autoreconf:
                job.run(source, "autoreconf", "--force", "--install")
            (source / ".ready").touch()
        if not (tree / ".ready").exists():
            shutil.rmtree(tree, ignore_errors=True)
            tree.mkdir()
            self.configure(job)
            (tree / ".ready").touch()
        for path in self.products(job, ".o", ".lo", ".a", ".la", ".s", ".i"):
            path.unlink()

    def products(self, job: Job, *suffixes: str) -> list[Path]:
        tree = self.tree(job)
        return sorted(path for path in tree.rglob("*") if path.suffix in suffixes
                      and not path.is_relative_to(tree / self.test_folder))

    def settings(self, job: Job) -> list[str]:
        """Returns more variables for both configure and make."""
        return []

    def configure(self, job: Job) -> None:
        tree = self.tree(job)
        job.run(tree, "../source/configure", "--build=x86_64-linux-gnu",
                f"--host={job.target}-linux-gnu", "--disable-shared", "--disable-maintainer-mode",
                "--disable-dependency-tracking", f"CC={job.gcc} {SPECS}", "CFLAGS=-O2",
                "CC_FOR_BUILD=gcc", *self.settings(job))
        # Otherwise the first variant's time would include the generators of tables.
        (tree / "generate.mk").write_text("include Makefile\ngenerate: $(BUILT_SOURCES)\n")
        job.run(tree, "make", "-f", "generate.mk", "generate")

    def make(self, job: Job, *flags: str) -> list[str]:
        return ["make", f"-j{job.jobs}", f"CC={' '.join([job.gcc, *flags])}", "MAKEINFO=true",
                *self.settings(job)]

    def build(self, job: Job, *flags: str) -> None:
        job.run(self.tree(job), *self.make(job, *flags), self.goal)

    def test(self, job: Job) -> Verdicts:
        folder = self.tree(job) / self.test_folder
        for stale in folder.rglob("*.trs"):
            stale.with_suffix("").unlink(missing_ok=True)  # It holds another variant's library.
            stale.unlink()
        passed = job.succeeds(folder, *self.make(job), "-k", "check",
                              f"CFLAGS={self.test_level}", f"LOG_COMPILER={job.emulator}")
        verdicts = {str(path.relative_to(folder).with_suffix("")): found[1]
                    for path in sorted(folder.rglob("*.trs"))
                    if (found := re.search(r":test-result: (\w+)", path.read_text()))}
        if not verdicts or not (passed or {"FAIL", "ERROR"} & set(verdicts.values())):
            raise CompareError(f"cannot build the tests in {folder}; see {job.log.name}")
        return verdicts


class Gmp(Library):
    name = package = "gmp"
    test_level = "-O1"  # The tests spend most of their time in reference code of their own.

    def installed(self, job: Job) -> Path:
        return self.home() / f"{job.target}-{job.variant}"

    def build(self, job: Job, *flags: str) -> None:
        super().build(job, *flags)
        self.installed(job).mkdir(exist_ok=True)
        for name in "gmp.h", ".libs/libgmp.a":
            shutil.copy2(self.tree(job) / name, self.installed(job))


class Mpfr(Library):
    """Each variant runs on the same variant of GMP."""

    name, package = "mpfr", "mpfr4"
    needs_autoreconf = False

    def settings(self, job: Job) -> list[str]:
        gmp = Gmp().installed(job)
        return [f"CPPFLAGS=-I{gmp}", f"LDFLAGS=-L{gmp}"]


class Sodium(Library):
    name = package = "libsodium"
    test_folder = "test"


class Zlib(Library):
    name = package = "zlib"
    goal = "libz.a"
    needs_autoreconf = False

    def configure(self, job: Job) -> None:
        job.run(self.tree(job), "env", f"CHOST={job.target}-linux-gnu", f"CC={job.gcc} {SPECS}",
                "CFLAGS=-O2", "../source/configure", "--static")

    def test(self, job: Job) -> Verdicts:
        job.run(self.tree(job), *self.make(job), "static", "all64")
        make = [*self.make(job), f"QEMU_RUN={job.emulator}"]
        return {goal: "PASS" if job.succeeds(self.tree(job), *make, goal) else "FAIL"
                for goal in ("teststatic", "test64")}
