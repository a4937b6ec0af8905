"""What is compiled: a source file with its flags and the folder that they are relative to."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import feedback
from . import flags as flag_rules

_SUFFIXES = {
    "c": ".c",
    "cpp-output": ".i",
    "c++": ".cc .cp .cxx .cpp .CPP .c++ .C",
    "c++-cpp-output": ".ii",
    "f77": ".f .for .ftn",
    "f77-cpp-input": ".F .FOR .FTN .fpp .FPP",
    "f95": ".f90 .f95 .f03 .f08",
    "f95-cpp-input": ".F90 .F95 .F03 .F08",
}
_LANGUAGES = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


@dataclass(frozen=True)
class Unit:
    name: str  # As tables show it.
    source: str  # As the compiler is given it, which __FILE__ shows.
    directory: Path
    flags: tuple[str, ...]
    language: str  # As -x names it.
    profile: str = ""  # With -fprofile-use, the name that GCC finds the profile by.

    @staticmethod
    def of(source: str | Path, flags: Sequence[str] = (), directory: Path | None = None,
           name: str | None = None) -> "Unit":
        """Takes FLAGS as a build would give them. DIRECTORY defaults to the current one."""
        directory = (directory or Path()).absolute()
        language = _LANGUAGES.get(os.path.splitext(source)[1], "")
        kept: list[str] = []
        words = flag_rules.expand_response_files(flags, directory)
        for option in flag_rules.options(flag_rules.for_compiling(words)):
            if not option[0].startswith("-x"):
                kept += option
            elif (named := "".join(option)[2:]) != "none":
                language = named
        spelling = f"./{source}" if str(source).startswith(("-", "@")) else str(source)
        return Unit(name or str(source), spelling, directory, tuple(kept), language,
                    feedback.profile_name(str(source), words))

    @property
    def path(self) -> Path:
        return self.directory / self.source

    @property
    def is_supported(self) -> bool:
        return self.language in _SUFFIXES

    @property
    def is_fortran(self) -> bool:
        return self.language.startswith(("f77", "f95"))

    @property
    def is_preprocessed(self) -> bool:
        """Whether the compiler runs the preprocessor on it, and so can list what it reads."""
        if self.is_fortran:
            return "-nocpp" not in self.flags and (
                self.language.endswith("-cpp-input") or "-cpp" in self.flags)
        return not self.language.endswith("cpp-output") and "-fpreprocessed" not in self.flags
