"""Compiles units to assembly in a scratch folder, and counts the result."""

import functools
import os
import re
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import assembly, elf, feedback
from .assembly import Counts, Function
from .cache import Cache, default_folder, digest, file_digest
from .compilers import Variant
from .errors import CompareError
from .flags import search_folders
from .process import parallel_map, run, run_timed
from .units import Unit

_AFFECTS_COMPILING = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "GCC_EXEC_PREFIX",
                      "COMPILER_PATH", "CCC_OVERRIDE_OPTIONS")
_COUNTING_MODULES = ("assembly", "pairs", "parking", "saves", "spills", "statements", "targets",
                     "workshop")
_WRITES_FILES = ("DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES")
_GCC_FRAME = re.compile(r'^node: \{ title: "(?:[^"\n]*:)?\*?([^":\n]+)" .*\\n(\d+) bytes', re.M)
_CLANG_FRAME = re.compile(r"([^:\n]+)\t(\d+)\t\w+$", re.M)
_FORTRAN_READS_FILES = re.compile(r"^[^!\n]*\b(use|include|submodule)\b", re.I | re.M)


@dataclass(frozen=True)
class Build:
    """One unit, compiled one way."""

    unit: Unit
    variant: Variant
    counts: dict[str, Counts]  # By assembler name.
    text: str  # The assembly.
    profile_problem: str = ""  # Why -fprofile-use could not use the profile.
    seconds: float = 0  # The compiler's CPU time, when the build was made.

    @property
    def total(self) -> Counts:
        return assembly.total(self.counts.values())

    def functions(self) -> dict[str, Function]:
        return assembly.parse(self.text, self.variant.gcc.target, self.variant.is_clang)


@functools.cache
def counting_rules() -> list[str]:
    """Identifies the code that counts, so that a change to it makes cached counts stale."""
    here = Path(__file__).parent
    return [file_digest(here / f"{name}.py") for name in _COUNTING_MODULES]


def _prerequisites(rule: str) -> list[str]:
    """Returns the files that a make rule, as -MD writes it, depends on."""
    words = re.findall(r"(?:\\.|[^\s\\])+", rule.replace("\\\n", " ").partition(": ")[2])
    return [re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") if "\\" in word or "$" in word
            else word for word in words]


def _take(path: str) -> str:
    """Reads and removes a file that a compiler may have written."""
    try:
        with open(path, "rb") as stream:
            data = stream.read()
    except FileNotFoundError:
        return ""
    os.unlink(path)
    return data.decode(errors="surrogateescape")


class Workshop:
    """Holds the cache and the scratch folder. Use it in a with statement."""

    def __init__(self, cache: Cache | None = None, jobs: int | None = None) -> None:
        self.cache = cache or Cache(default_folder())
        self.jobs = jobs
        self._scratch = tempfile.TemporaryDirectory(prefix="snug-compare-")
        self.scratch = Path(self._scratch.name).absolute()
        self._sizes: dict[str, Counter[str]] = {}
        for name in _WRITES_FILES:
            os.environ.pop(name, None)

    def __enter__(self) -> "Workshop":
        return self

    def __exit__(self, *_exception: object) -> None:
        self._scratch.cleanup()

    @contextmanager
    def folder(self) -> Iterator[Path]:
        """Yields an empty folder, and removes it afterwards."""
        with tempfile.TemporaryDirectory(dir=self.scratch) as name:
            yield Path(name)

    def compile(self, unit: Unit, variant: Variant) -> Build:
        """Raises CompareError, with the compiler's message, if the unit does not compile."""
        command = variant.command(unit)
        key = [counting_rules(), variant.compiler.identity, command, unit.directory, unit.source,
               unit.language, [os.environ.get(name) for name in _AFFECTS_COMPILING]]
        entry = self.cache.load(key)
        if entry is None:
            started = time.time_ns()
            entry, read = self._compile(unit, variant, command)
            if read:
                searched = [os.path.dirname(unit.source), *search_folders(unit.flags)]
                self.cache.store(key, entry, [os.path.join(unit.directory, file) for file in read],
                                 [os.path.join(unit.directory, name) for name in searched], started)
        counts = {name: Counts(*values) for name, values in entry["counts"].items()}
        return Build(unit, variant, counts, entry["text"], entry["profile_problem"],
                     entry["seconds"])

    def compile_all(self, units: Sequence[Unit],
                    variants: Sequence[Variant]) -> dict[str, list[Build]]:
        """Returns, by the variant's name, a build of each unit. Stops at the first failure."""
        def compile_one(job: tuple[Unit, Variant]) -> Build:
            try:
                return self.compile(*job)
            except CompareError as error:
                raise CompareError(f"{job[0].name} fails with {job[1].name}:\n{error}") from None

        jobs = [(unit, variant) for unit in units for variant in variants]
        builds = parallel_map(compile_one, jobs, "compiling", self.jobs)
        return {variant.name: builds[index::len(variants)]
                for index, variant in enumerate(variants)}

    def run_compiler(self, unit: Unit, command: Sequence[str], output: str | Path,
                     warnings: bool = False) -> str:
        """Runs COMMAND on UNIT, with assembly to OUTPUT and all other files beside it."""
        return self._run_compiler(unit, command, output, warnings)[0]

    def _run_compiler(self, unit: Unit, command: Sequence[str], output: str | Path,
                      warnings: bool) -> tuple[str, float]:
        modules = ["-J", os.path.dirname(output)] if unit.is_fortran else []
        return run_timed([*command, *modules, *([] if warnings else ["-w"]), "-S", "-o", output,
                          "-x", unit.language, unit.source], cwd=unit.directory,
                         env={**os.environ, "LC_ALL": "C"} if warnings else None)

    def assemble(self, unit: Unit, variant: Variant, source: str | Path, output: Path) -> None:
        flags = tuple(flag for flag in unit.flags if flag.startswith(("-m", "-Wa,", "-B")))
        extensions = variant.gcc.target.all_extensions if variant.is_clang else ()
        try:
            run([*variant.gcc.assembler(flags), *extensions, "-o", output, source],
                cwd=unit.directory)
        except CompareError:
            if not variant.is_clang:
                raise
            # clang's own assembler takes all that clang writes, but is slow to start.
            run([*variant.command(unit), "-w", "-c", "-x", "assembler", source, "-o", output],
                cwd=unit.directory)

    def _compile(self, unit: Unit, variant: Variant,
                 command: list[str]) -> tuple[dict[str, Any], list[str]]:
        """Returns what to cache, and the files that it was made from if those are known."""
        folder = f"{self.scratch}/{threading.get_ident()}"
        os.makedirs(folder, exist_ok=True)
        stem = f"{folder}/out"
        profiled = bool(unit.profile) and not variant.is_clang
        extra = (["-fstack-usage", "-fno-addrsig"] if variant.is_clang
                 else ["-dA", *(feedback.REPORTING if profiled else ["-fcallgraph-info=su"])])
        if unit.is_preprocessed:
            extra += ["-MD", "-MF", f"{stem}.d"]
        said, seconds = self._run_compiler(unit, [*command, "-fverbose-asm", *extra], f"{stem}.s",
                                           profiled)

        text = Path(f"{stem}.s").read_text(errors="surrogateescape")
        functions = assembly.parse(text, variant.gcc.target, variant.is_clang)
        sizes = self._code_sizes(unit, variant, functions, stem)
        frames = feedback.frame_sizes(said) if profiled else dict(
            _CLANG_FRAME.findall(_take(f"{stem}.su")) if variant.is_clang
            else _GCC_FRAME.findall(_take(f"{stem}.ci")))
        counts = {name: function.counts()._replace(code_size=sizes[name],
                                                   frame_size=int(frames.get(name, 0)))
                  for name, function in functions.items()}
        # GCC does not list the profile among the files that it read.
        read = [] if profiled else self._files_read(unit, command, stem)
        if read and variant.plugin:
            read.append(str(variant.plugin))
        return {"counts": counts, "text": text, "profile_problem": feedback.problem(said),
                "seconds": round(seconds, 4)}, read

    def _code_sizes(self, unit: Unit, variant: Variant, functions: dict[str, Function],
                    stem: str) -> Counter[str]:
        # Variants often give the same code, which then needs assembling only once.
        code = digest(repr([unit, [(name, [each.text for each in function.instructions])
                                   for name, function in functions.items()]]))
        if code not in self._sizes:
            sizes: Counter[str] = Counter()
            if functions:
                self.assemble(unit, variant, f"{stem}.s", Path(f"{stem}.o"))
                for symbol in elf.symbols(Path(f"{stem}.o")):
                    sizes[assembly.owner(symbol.name)] += symbol.size
            self._sizes[code] = sizes
        return self._sizes[code]

    def _files_read(self, unit: Unit, command: list[str], stem: str) -> list[str]:
        if not unit.is_preprocessed:
            if not (unit.is_fortran
                    and _FORTRAN_READS_FILES.search(unit.path.read_text(errors="replace"))):
                return [unit.source]
            try:
                self.run_compiler(unit, [*command, "-cpp", "-fsyntax-only", "-MD", "-MF",
                                         f"{stem}.d"], f"{stem}.s")
            except CompareError:
                return []
        return _prerequisites(_take(f"{stem}.d"))
