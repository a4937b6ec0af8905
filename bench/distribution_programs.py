"""The programs of distribution.tsv: a library from Debian, its driver, and the harness."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

import corpus
from distribution_inputs import MAKERS
from snug_compare import CompareError, Unit
from snug_compare.programs import Program

DRIVERS = corpus.BENCH / "distribution"
HALVES = ("tuning", "checking")
KINDS = ("ordinary", "kernel")
OWN_UNITS = 2  # A program's last units are its driver and the harness.
# A static program would first sort its unwind tables, for some 100,000 instructions. Like a dynamic
# one, it gets an index from the linker instead.
_LINK_FLAGS = ("-Wl,--gc-sections,--eh-frame-hdr",
               "-Wl,--wrap=__register_frame_info,--wrap=__deregister_frame_info",
               # Files that the workload never runs are not compiled. To call into one is a crash.
               "-Wl,--unresolved-symbols=ignore-all")
Found = TypeVar("Found")


def _found(files: list[Found], package: str, pattern: str) -> list[Found]:
    if not files:
        raise CompareError(f"Debian's source package {package} has no {pattern}")
    return files


class Entry(NamedTuple):
    """A row of distribution.tsv."""

    package: str
    half: str
    field: str
    input: str  # One of MAKERS, PACKAGE:FILE, or a file in bench/.
    uses: str  # Another package whose headers it needs, or "-".
    flags: str
    files: str  # Patterns; PACKAGE:PATTERN is in another package.

    @property
    def kind(self) -> str:
        return "kernel" if self.field == "kernel" else "ordinary"

    @property
    def source(self) -> str:
        """The name of Debian's source package."""
        return self.package

    @property
    def is_fortran(self) -> bool:
        return self.files.endswith(".f")

    @property
    def driver(self) -> Path:
        return next(DRIVERS.glob(f"{self.package}.c*"))

    def library(self, flags: Sequence[str]) -> list[Unit]:
        """Raises CompareError if the package cannot be fetched, or lacks a file."""
        units = []
        for word in self.files.split():
            package, pattern = word.split(":") if ":" in word else (self.source, word)
            units += _found(corpus.matching(package, pattern, self._flags(flags)), package, pattern)
        return units

    def program(self, flags: Sequence[str], folder: Path) -> Program:
        """A made input goes in FOLDER."""
        driver = corpus.unit(self.source, str(self.driver), self._flags(flags))
        units = [*self.library(flags), replace(driver, name=f"the driver of {self.package}"),
                 harness(flags)]
        # The C library's start-up reads the environment, which would show in the counts.
        return Program(self.package, units, link_flags=_LINK_FLAGS, environment={},
                       stdin=self._input_file(folder))

    def _flags(self, flags: Sequence[str]) -> list[str]:
        headers = [] if self.uses == "-" else [corpus.fetch(self.uses) / "include",
                                               corpus.configured(self.uses)]
        return [*flags, *self.flags.split(), *(f"-I{folder}" for folder in headers if folder)]

    def _input_file(self, folder: Path) -> Path:
        if ":" in self.input:
            package, file = self.input.split(":")
            return _found(corpus.find(package, file), package, file)[0]
        if self.input not in MAKERS:
            return corpus.BENCH / self.input
        path = folder / f"{self.driver.stem}.input"
        path.write_bytes(MAKERS[self.input]())
        return path


def harness(flags: Sequence[str]) -> Unit:
    return Unit.of("harness.c", flags, DRIVERS)


def entries() -> list[Entry]:
    return [Entry(**row) for row in corpus.rows("distribution.tsv")]
