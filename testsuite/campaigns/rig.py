"""Compiles a program with snug, runs it, and judges the result.

A program is linked and run only if snug changed its assembly, and stock GCC's build of it only if
snug's failed. The assemblers must accept it first. A failure counts against snug unless stock GCC
has it too.
"""

import enum
import functools
import itertools
import platform
import random
import re
import string
import tempfile
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from assemblers import new_complaints
from snug_compare import CompareError, run
from snug_compare.cache import Cache, default_folder, digest, file_digest
from verdicts import CHANGED, COMPILED, FAILED, SAME, SKIPPED, STOCK_WRONG, Outcome

Item = TypeVar("Item")
PROJECT = Path(__file__).resolve().parents[2]
COMPILE_SECONDS, RUN_SECONDS = 120, 10
WHOLE_RUN = "the run"
DRIVERS = {".c": "gcc", ".C": "g++", ".cc": "g++", ".f": "gfortran", ".F": "gfortran"}

# The flags of each target at -O2 and -O3. RISC-V needs its vectors for merge to act.
LEVELS = {
    "s390x": ("-O2", "-O3 -march=z15"),
    "aarch64": ("-O2", "-O3 -march=armv8.2-a+sve"),
    "riscv64": ("-O2 -march=rv64gcv", "-O3 -march=rv64gcv -mtune=sifive-7-series"),
    "x86_64": ("-O2", "-O3 -march=x86-64-v3"),
}
# Emulating pointer authentication would take a quarter of the time.
QEMU_CPUS = {"aarch64": "max,pauth=off",
             "riscv64": "max,vlen=256,rvv_ta_all_1s=true,rvv_ma_all_1s=true"}


class Interrupted(Exception):
    """The campaign was stopped, which says nothing about a program and must not be remembered."""


class Oracle(enum.Enum):
    NONE = "it need only compile"
    STATUS = "it must exit with 0"
    STATUS_ALWAYS = "it must exit with 0 even if stock's does not, since snug guards against that"
    GCC_TEST = "it must exit with 0, but may need something that the target lacks"
    STOCK = "it must print what stock's does"
    UNOPTIMIZED = "it must print what stock's does at -O0"


@dataclass(frozen=True)
class Machine:
    cpu: str = ""  # qemu's -cpu, if not the target's usual one.
    arguments: tuple[str, ...] = ()
    qemu: str = ""


@dataclass(frozen=True)
class Program:
    source: Path
    flags: tuple[str, ...]
    oracle: Oracle = Oracle.NONE
    seed: int = 0  # For the stress mode, unless the user gives one.
    machines: tuple[Machine, ...] = (Machine(),)
    support: tuple["Program", ...] = ()  # Compiled by stock GCC, and linked in.
    headers: tuple[Path, ...] = ()  # A change in these makes remembered results stale.
    run_seconds: int = RUN_SECONDS
    directory: Path = Path()


def limited(seconds: int) -> list[str]:
    return ["prlimit", f"--cpu={seconds}:{seconds + 5}", "--core=0"]


def loading(plugin: str | Path, settings: Sequence[str] | None) -> list[str]:
    """SETTINGS are the plugin's options; None leaves the plugin out."""
    return [] if settings is None else [
        f"-fplugin={plugin}", *(f"-fplugin-arg-snug-{word}" for word in settings)]


def seeded(settings: Sequence[str], seed: int, name: str) -> list[str]:
    """Fills in {seed}, {usual} with the default passes, and {drawn} with two thirds of all."""
    table = (PROJECT / "plugin/driver/passes.def").read_text()
    passes = re.findall(r'^SNUG_PASS \("(.*?)", .*?, (\w+),', table, re.M)
    dice = random.Random(f"{seed} {name}")
    usual = ",".join(row for row, effort in passes if effort != "max")
    drawn = ",".join(row for row, _ in dice.sample(passes, len(passes) * 2 // 3))
    return [word.format(seed=seed, usual=usual, drawn=drawn) for word in settings]


def sampled(items: Sequence[Item], options: Namespace) -> Sequence[Item]:
    """Applies --every and --sample."""
    items = items[::options.every]
    if options.sample is None or options.sample >= len(items):
        return items
    return random.Random(options.first).sample(items, options.sample)


def run_step(command: Sequence[str | Path], folder: Path) -> str:
    try:
        return run(command, cwd=folder)
    except CompareError as error:
        # The limit sends SIGXCPU, so SIGKILL is ours.
        if str(error) == "interrupted" or "killed by signal 9 " in str(error):
            raise Interrupted from None
        raise


def gist(error: object) -> str:
    found = re.search(r"(internal compiler )?error: .*", str(error))
    return found[0] if found else str(error)


def scratch_folder(name: str) -> Path:
    """Returns where generated programs stay, so that a failure's command can be run again."""
    folder = default_folder().parent / "campaigns" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@functools.cache
def debian_package(*name_and_suite: str) -> Path:
    """Returns the folder of an unpacked binary package, downloading it the first time."""
    fetch = PROJECT / "tools/setup/debian-fetch"
    return Path(run([fetch, "binary", *name_and_suite]).splitlines()[-1])


@dataclass(frozen=True)
class Rig:
    gcc: str
    plugin: Path
    flags: tuple[str, ...] = ()  # These follow a program's own.

    @functools.cached_property
    def target(self) -> str:
        return run([self.gcc, "-dumpmachine"]).partition("-")[0]

    @functools.cached_property
    def version(self) -> str:
        return run([self.gcc, "--version"]).partition("\n")[0]

    @functools.cached_property
    def cache(self) -> Cache:
        return Cache(scratch_folder("results"))

    @functools.cached_property
    def plain(self) -> "Rig":
        return replace(self, flags=()) if self.flags else self

    def level(self, number: int) -> tuple[str, ...]:
        return tuple(LEVELS[self.target][number - 2].split())

    def emulator(self, machine: Machine = Machine()) -> list[str]:
        if self.target == platform.machine() == "x86_64":
            return []
        return [machine.qemu or f"qemu-{self.target}", "-L", f"/usr/{self.target}-linux-gnu",
                "-cpu", machine.cpu or QEMU_CPUS.get(self.target, "max")]

    def driver(self, program: Program) -> str:
        name = DRIVERS.get(program.source.suffix.rstrip(string.digits), "gcc")
        return re.sub(r"gcc(?=[^/]*$)", name, self.gcc)

    def command(self, program: Program, settings: Sequence[str] | None) -> list[str]:
        return [self.driver(program), "-w", *program.flags, *self.flags,
                *loading(self.plugin, settings), str(program.source)]

    def compile(self, program: Program, settings: Sequence[str] | None) -> tuple[str, int]:
        """Returns the assembly, and how many changes snug reported."""
        with tempfile.TemporaryDirectory() as folder:
            output, remarks = Path(folder, "program.s"), Path(folder, "remarks")
            remarks.touch()
            modules = [f"-J{folder}"] if "gfortran" in self.driver(program) else []
            run_step([*limited(COMPILE_SECONDS), *self.command(program, settings), "-S", "-o",
                      output, "-gno-record-gcc-switches", f"-fopt-info-optimized={remarks}",
                      *modules], program.directory)
            return output.read_text(errors="surrogateescape"), remarks.read_bytes().count(b"snug:")

    def stock(self, program: Program) -> tuple[str, str]:
        """Returns stock GCC's assembly, or else its error."""
        def compute() -> tuple[str, str]:
            try:
                return self.compile(program, None)[0], ""
            except CompareError as error:
                return "", str(error)

        files = [program.directory / program.source, *program.headers]
        return self.cache.remember([self.version, self.command(program, None), program.directory,
                                    *map(file_digest, files)], compute)

    def outputs(self, program: Program, assembly: str) -> list[str]:
        """Links ASSEMBLY and runs it on each machine. Only a success is remembered."""
        parts = [assembly, *(self.plain.stock(part)[0] for part in program.support)]
        commands = [[*limited(program.run_seconds), *self.emulator(machine), "./program",
                     *machine.arguments] for machine in program.machines]

        def compute() -> list[str]:
            with tempfile.TemporaryDirectory() as folder:
                files = [Path(folder, f"{number}.s") for number in range(len(parts))]
                for file, text in zip(files, parts):
                    file.write_text(text, errors="surrogateescape")
                run_step([self.driver(program), *program.flags, *self.flags, *files, "-lm", "-o",
                          f"{folder}/program"], program.directory)
                return [run_step(command, Path(folder)) for command in commands]

        return self.cache.remember([self.version, commands, *map(digest, parts)], compute)

    def expected(self, program: Program) -> list[str] | None:
        """Returns what PROGRAM must print, if that matters. Raises if stock GCC cannot tell."""
        if program.oracle == Oracle.STOCK:
            return self.outputs(program, self.stock(program)[0])
        if program.oracle == Oracle.UNOPTIMIZED:
            unoptimized = replace(program, flags=(*program.flags, "-O0", "-g0"))
            return self.outputs(program, self.plain.stock(unoptimized)[0])
        return None

    def faults(self, program: Program, assembly: str, expected: list[str] | None) -> dict[str, str]:
        """Returns what is wrong, by place, so that stock's fault in a kernel hides no other."""
        try:
            outputs = self.outputs(program, assembly)
        except CompareError as error:
            return {WHOLE_RUN: str(error)}
        return {f"line {number} on {machine.cpu or self.target}": f"'{ours}', not '{right}'"
                for machine, printed, wanted in zip(program.machines, outputs, expected or [])
                for number, (ours, right) in enumerate(
                    itertools.zip_longest(printed.splitlines(), wanted.splitlines()), 1)
                if ours != right}

    def judge(self, program: Program, settings: Sequence[str]) -> Outcome:
        def skipped(reason: object) -> Outcome:
            # Stock GCC should manage all that our own generators write, so say why it did not.
            is_news = program.oracle not in (Oracle.NONE, Oracle.STOCK, Oracle.GCC_TEST)
            return Outcome(SKIPPED, gist(reason) if is_news else "")

        try:
            assembly, changes = self.compile(program, settings)
        except CompareError as error:
            _, stock_error = self.stock(program)
            return (skipped(stock_error) if stock_error
                    else Outcome(FAILED, f"does not compile: {gist(error)}"))
        # Taking snug's word for it halves the time of a program that is not run.
        is_run = program.oracle != Oracle.NONE
        stock = self.stock(program)[0] if is_run else ""
        if assembly != stock and (said := new_complaints(
                self.gcc, [*program.flags, *self.flags], assembly, lambda: self.stock(program)[0])):
            return Outcome(FAILED, f"does not assemble: {said}", changes)
        if not is_run:
            return Outcome(CHANGED if changes else COMPILED, "", changes)
        success = Outcome(SAME if assembly == stock else CHANGED, "", changes)
        is_strict = program.oracle == Oracle.STATUS_ALWAYS
        if assembly == stock and not is_strict:
            return success
        try:
            expected = self.expected(program)
        except CompareError as error:
            return skipped(error)
        if not (faults := self.faults(program, assembly, expected)):
            return success
        excused = {} if is_strict else self.faults(program, stock, expected)
        if WHOLE_RUN in excused:
            return skipped(excused[WHOLE_RUN])
        own = [place for place in faults if place not in excused]
        place = (own or list(faults))[0]
        return Outcome(FAILED if own else STOCK_WRONG, f"wrong result: {place}: {faults[place]}",
                       changes)
