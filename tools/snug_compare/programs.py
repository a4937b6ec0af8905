"""Links the builds of a program, and runs the result."""

import os
import platform
import re
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import marks
from .compilers import Variant
from .errors import CompareError
from .process import describe_exit, find_tool, kill_group, run, started
from .targets import Target
from .units import Unit
from .workshop import Build, Workshop

# The runs share the current folder, where a program may keep files.
ONE_RUN_AT_A_TIME = threading.Lock()

# A static program would first sort its unwind tables, for some 100,000 instructions. Like a dynamic
# one, it gets an index from the linker instead.
WITHOUT_FRAME_SORTING = ("-Wl,--eh-frame-hdr",
                         "-Wl,--wrap=__register_frame_info,--wrap=__deregister_frame_info")

_GLOBAL = re.compile(r"^\s*\.globa?l\s+(\S+)", re.M)


class ProgramFailed(CompareError):
    """It ended in time, but not with status 0."""


@dataclass(frozen=True)
class Program:
    name: str
    units: Sequence[Unit]
    arguments: Sequence[str] = ()
    link_flags: Sequence[str] = ()
    stdin: Path = Path(os.devnull)
    environment: Mapping[str, str] | None = None  # By default, this process's.
    timeout: float = 600  # In seconds, for one run.


def second_builds(workshop: Workshop, units: Sequence[Unit], variant: Variant) -> list[Unit]:
    """Returns the units that define again what an earlier build of the same source does.

    A static and a shared library are made so. Builds whose flags rename the symbols all belong.
    """
    builds = Counter(unit.path.resolve() for unit in units)
    defined: dict[Path, set[str]] = {path: set() for path, count in builds.items() if count > 1}
    found = []
    for unit in units:
        if (earlier := defined.get(unit.path.resolve())) is not None:
            with suppress(CompareError):  # The report lists it among the failures.
                symbols = set(_GLOBAL.findall(workshop.compile(unit, variant).text))
                if symbols & earlier:
                    found.append(unit)
                else:
                    earlier |= symbols
    return found


def link(workshop: Workshop, builds: Sequence[Build], flags: Sequence[str], folder: Path,
         marked: bool = True) -> Path:
    """Links the very code that was counted, statically and always with GCC's libraries."""
    objects = []
    for number, build in enumerate(builds):
        source = folder / f"{number}.s"
        source.write_text(marks.marked(build, number) if marked else build.text,
                          errors="surrogateescape")
        objects.append(source.with_suffix(".o"))
        workshop.assemble(build.unit, build.variant, source, objects[-1])
    libraries = [
        *(["-lstdc++"] if any(build.unit.language.startswith("c++") for build in builds) else []),
        *(["-lgfortran"] if any(build.unit.is_fortran for build in builds) else [])]
    gcc, executable = builds[0].variant.gcc, folder / "program"
    if "-lgfortran" in libraries and gcc.target.name == "x86_64":
        libraries.append("-lquadmath")
    run([gcc.driver, "-static", "-o", executable, *objects, *flags, *libraries, "-lm"])
    return executable


def emulator(target: Target) -> list[str]:
    # The fixed name and seed keep the executed path the same from run to run.
    return [find_tool(f"qemu-{target.name}", "qemu-user"), "-cpu", "max", "-seed", "1",
            "-0", "program"]


def is_native(target: Target) -> bool:
    return platform.machine() == target.name


@dataclass
class Stopwatch:
    seconds: float = 0  # Set when the program has ended.


@contextmanager
def running(program: Program, command: Sequence[str | Path], output: Path,
            **options: Any) -> Iterator[Stopwatch]:
    """Runs COMMAND with the program's arguments, printing to OUTPUT. It must succeed in time."""
    def stop() -> None:
        launched.wait()
        for leader in leaders:
            kill_group(leader)

    stopwatch, launched = Stopwatch(), threading.Event()
    leaders: list[int] = []
    # All that can be is set up before the clock starts.
    watchdog = threading.Timer(program.timeout, stop)
    with (open(program.stdin, "rb") as stdin, open(output, "wb") as stdout,
          tempfile.TemporaryFile() as stderr):
        deadline = time.perf_counter() + program.timeout
        watchdog.start()
        try:
            start = time.perf_counter()
            with started([*command, *program.arguments], stdin=stdin, stdout=stdout, stderr=stderr,
                         env=program.environment, **options) as child:
                leaders.append(child.pid)
                launched.set()
                yield stopwatch
            stopwatch.seconds = time.perf_counter() - start
        finally:
            watchdog.cancel()
            launched.set()
        if child.returncode != 0:
            if time.perf_counter() >= deadline:
                raise CompareError(f"the program was stopped after {program.timeout:g} seconds")
            stderr.seek(0)
            said = stderr.read().decode(errors="replace")[-1000:]
            raise ProgramFailed(f"the program {describe_exit(child.returncode)}\n{said}".strip())


def output_of(program: Program, executable: Path, target: Target, emulated: bool = True) -> bytes:
    """Runs EXECUTABLE, and returns what it prints."""
    output = executable.with_suffix(".output")
    # As under qemu, every build must see the same name for itself.
    with (running(program, [*emulator(target), executable], output) if emulated
          else running(program, ["program"], output, executable=executable)):
        pass
    return output.read_bytes()
