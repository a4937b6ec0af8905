"""What the campaigns share: compile a program with snug, run it under qemu, and judge the result.

A program is linked and run only if snug changed its assembly, and stock GCC's program only if
snug's failed. A failure counts against snug unless stock GCC fails too.
"""

import argparse
import functools
import random
import re
import shlex
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from snug_compare import CompareError, parallel_map, run
from snug_compare.cache import Cache, default_folder, digest, file_digest

PROJECT = Path(__file__).resolve().parents[2]
ALL_PASSES = "only=liveness,tuples,arms,merge"
MODES = ["default", "stress"]
COMPILE_SECONDS, RUN_SECONDS = 120, 10

# The two ways in which each target is compiled. RISC-V needs its vectors for merge to act.
LEVELS = {
    "s390x": ("-O2", "-O3 -march=z15"),
    "aarch64": ("-O2", "-O3 -march=armv8.2-a+sve"),
    "riscv64": ("-O2 -march=rv64gcv", "-O3 -march=rv64gcv -mtune=sifive-7-series"),
    "x86_64": ("-O2", "-O3 -march=x86-64-v3"),
}
# Emulating pointer authentication would take a quarter of the time.
QEMU_CPUS = {"aarch64": "max,pauth=off",
             "riscv64": "max,vlen=256,rvv_ta_all_1s=true,rvv_ma_all_1s=true"}

VERDICTS = SAME, CHANGED, PASSED, UNSUPPORTED, SKIPPED, FAILED = (
    "same as stock", "changed and passed", "passed", "unsupported", "fail with stock too", "FAILED")


class Interrupted(Exception):
    """The campaign was stopped, which says nothing about a program and must not be remembered."""


def limited(seconds: int) -> list[str]:
    return ["prlimit", f"--cpu={seconds}:{seconds + 5}", "--core=0"]


def loading(plugin: str | Path, settings: Sequence[str] | None) -> list[str]:
    """SETTINGS are the plugin's options; None leaves the plugin out."""
    return [] if settings is None else [
        f"-fplugin={plugin}", *(f"-fplugin-arg-snug-{word}" for word in settings)]


def run_step(command: Sequence[str | Path], folder: Path | None) -> str:
    try:
        return run(command, cwd=folder)
    except CompareError as error:
        # The limit sends SIGXCPU, so SIGKILL is ours.
        if str(error) == "interrupted" or "killed by signal 9 " in str(error):
            raise Interrupted from None
        raise


@dataclass(frozen=True)
class Program:
    source: Path
    flags: tuple[str, ...]
    runs: bool = True
    # Is the exit status the whole verdict? Otherwise the output must also equal stock's.
    checks_itself: bool = True
    # Without this, stock GCC is asked only after a failure, which halves the time.
    counts_changes: bool = True
    seed: int = 1
    run_seconds: int = RUN_SECONDS
    directory: Path | None = None


@dataclass(frozen=True)
class Rig:
    gcc: str
    plugin: Path

    @functools.cached_property
    def target(self) -> str:
        return run([self.gcc, "-dumpmachine"]).partition("-")[0]

    @functools.cached_property
    def version(self) -> str:
        return run([self.gcc, "--version"]).partition("\n")[0]

    @functools.cached_property
    def cache(self) -> Cache:
        return Cache(default_folder().parent / "campaigns")

    @property
    def levels(self) -> list[tuple[str, ...]]:
        return [tuple(level.split()) for level in LEVELS[self.target]]

    @property
    def emulator(self) -> list[str]:
        return [f"qemu-{self.target}", "-cpu", QEMU_CPUS.get(self.target, "max"),
                "-L", f"/usr/{self.target}-linux-gnu"]

    def command(self, program: Program, settings: Sequence[str] | None) -> list[str]:
        return [self.gcc, "-w", *program.flags, *loading(self.plugin, settings),
                str(program.source)]

    def assembly(self, program: Program, settings: Sequence[str] | None) -> str:
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "program.s")
            run_step([*limited(COMPILE_SECONDS), *self.command(program, settings),
                      "-gno-record-gcc-switches", "-S", "-o", output], program.directory)
            return output.read_text(errors="surrogateescape")

    def stock_assembly(self, program: Program) -> str:
        """Returns "" if stock GCC cannot compile PROGRAM."""
        def compute() -> str:
            try:
                return self.assembly(program, None)
            except CompareError:
                return ""

        source = (program.directory or Path()) / program.source
        return self.cache.remember(
            ["stock assembly", self.version, program.flags, source, file_digest(source)], compute)

    def output(self, program: Program, assembly: str) -> str:
        """Links and runs ASSEMBLY. Only a successful run is remembered."""
        def compute() -> str:
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "program.s").write_text(assembly, errors="surrogateescape")
                run_step([self.gcc, *program.flags, "program.s", "-lm", "-o", "program"],
                         Path(folder))
                return run_step([*limited(program.run_seconds), *self.emulator, "program"],
                                Path(folder))

        return self.cache.remember(["output", self.version, digest(assembly)], compute)

    def stock_output(self, program: Program) -> str | None:
        def compute() -> list[str]:
            try:
                return [self.output(program, self.stock_assembly(program))]
            except CompareError:
                return []

        key = ["stock output", self.version, program.flags, file_digest(program.source)]
        return next(iter(self.cache.remember(key, compute)), None)

    def judge(self, program: Program, settings: Sequence[str]) -> tuple[str, str]:
        """Returns the verdict, and for a failure its symptom."""
        try:
            assembly = self.assembly(program, settings)
        except CompareError as error:
            if not self.stock_assembly(program):
                return SKIPPED, ""
            crash = re.search(r"internal compiler error.*", str(error))
            return FAILED, f"does not compile: {crash[0] if crash else error}"
        if program.counts_changes and assembly == self.stock_assembly(program):
            return SAME, ""
        success = CHANGED if program.counts_changes else PASSED
        if not program.runs:
            return success, ""
        try:
            printed = self.output(program, assembly)
            if program.checks_itself or printed == self.stock_output(program):
                return success, ""
            symptom = "the output differs from stock's"
        except CompareError as error:
            symptom = str(error)
        if self.stock_output(program) is None:
            return SKIPPED, ""
        return FAILED, f"wrong result: {symptom}"


def settings_for(mode: str, seed: int) -> list[str]:
    return ["verify"] if mode == "default" else ["verify", ALL_PASSES, f"stress={seed}"]


def parser_for(description: str | None, with_modes: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("gcc", help="the compiler's driver")
    parser.add_argument("plugin", type=lambda name: Path(name).resolve(strict=True))
    if with_modes:
        parser.add_argument("--modes", nargs="+", choices=MODES, default=MODES)
    return parser


def scratch_folder(name: str) -> Path:
    """Returns where generated programs stay, so that a failure's command can be run again."""
    folder = default_folder().parent / "campaigns" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def report_failure(command: Sequence[str], symptom: str) -> None:
    print(f"FAILED: {shlex.join(command)}\n  {symptom[:400]}", flush=True)


def report_counts(title: str, verdicts: Sequence[str], planned: int) -> bool:
    """Prints a line of counts. Returns whether anything failed, or nothing was tested."""
    counts = Counter(verdicts)
    print(f"{title}: {len(verdicts)} of {planned} programs: "
          + ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS
                      if counts[verdict] or verdict == FAILED), flush=True)
    return counts[FAILED] > 0 or counts[SKIPPED] + counts[UNSUPPORTED] == planned


def campaign(title: str, rig: Rig, programs: Sequence[Program], modes: Sequence[str]) -> int:
    """Prints each failure with its command, and a line of counts. Returns the exit status.

    An interrupted run prints its counts too, and has tried a fair sample.
    """
    shuffled = random.Random(1).sample(programs, len(programs))

    def attempt(mode: str, verdicts: list[str], program: Program) -> None:
        settings = settings_for(mode, program.seed)
        verdict, symptom = rig.judge(program, settings)
        if verdict == FAILED:
            report_failure(rig.command(program, settings), symptom)
        verdicts.append(verdict)

    status = 0
    for mode in modes:
        verdicts: list[str] = []
        try:
            parallel_map(functools.partial(attempt, mode, verdicts), shuffled, title)
        finally:
            status |= report_counts(f"{title}, {rig.target}, {mode}", verdicts, len(programs))
    return status


def debian_package(name: str) -> Path:
    """Returns the folder of an unpacked binary package, downloading it the first time."""
    return Path(run([PROJECT / "tools/setup/debian-fetch", "binary", name]).splitlines()[-1])
