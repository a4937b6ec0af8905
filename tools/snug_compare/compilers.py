"""The compilers, and the variants (columns of a table) that are made from them."""

import functools
import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import feedback
from . import flags as flag_rules
from .errors import CompareError
from .process import run
from .targets import Target, target_of
from .units import Unit

PLUGIN_ARGUMENT = "-fplugin-arg-snug-"
STOCK, NO_SCHED, SNUG, CLANG = "gcc", "gcc-no-sched", "snug", "clang"


def _ask(command: Sequence[str]) -> str:
    """Runs a query whose answer is parsed, and so must not be translated."""
    return run(command, env={**os.environ, "LC_ALL": "C"}).strip()


def _locate(driver: str, kind: str) -> str:
    path = shutil.which(driver)
    if path is None:
        raise CompareError(f"cannot find the {kind} driver '{driver}': "
                           + ("it is not an executable file" if "/" in driver else "not on PATH"))
    return os.path.abspath(path)


def _stamp(program: str) -> str:
    status = os.stat(program)
    return f"{program} {status.st_size} {status.st_mtime_ns}"


def _configured_plugin_folders(data_folder: Path) -> list[str]:
    """Returns the SNUG_PLUGIN_DIR of this installation, which its CMake package records."""
    try:
        package = (data_folder / "cmake/Snug/SnugConfig.cmake").read_text(errors="surrogateescape")
    except OSError:
        return []
    return re.findall(r'set\(Snug_SPECS "(/.*)/snug\.specs"\)', package)


def machine_flags(flags: Sequence[str]) -> tuple[str, ...]:
    return tuple(flag for flag in flags if flag.startswith("-m"))


@dataclass(frozen=True)
class Gcc:
    driver: str
    version: str
    triple: str
    identity: str  # Changes when the compiler is replaced.

    @staticmethod
    @functools.cache
    def find(driver: str) -> "Gcc":
        path = _locate(driver, "GCC")
        about = _ask([path, "-v"])
        triple = re.search(r"^Target: (\S+)", about, re.M)
        version = re.search(r"^gcc version (.*\S)", about, re.M)
        if not triple or not version:
            raise CompareError(f"'{driver}' is not a GCC driver")
        target_of(triple[1])
        proper = _ask([path, "-print-prog-name=cc1"])
        stamps = [_stamp(program) for program in (path, proper) if os.path.isfile(program)]
        return Gcc(path, f"GCC {version[1]}", triple[1], " ".join([version[1], *stamps]))

    @property
    def target(self) -> Target:
        return target_of(self.triple)

    def command(self, unit: Unit) -> list[str]:
        naming = feedback.naming_flags(unit.profile) if unit.profile else []
        return [self.driver, *unit.flags, *naming]

    def installed_plugin(self) -> Path:
        """Looks in $SNUG_PLUGIN_DIR alone, or else where snug was installed, then in build/."""
        if named := os.environ.get("SNUG_PLUGIN_DIR"):
            if not Path(named, "snug.so").is_file():
                raise CompareError(f"SNUG_PLUGIN_DIR is {named}, and there is no snug.so in it")
            return Path(named, "snug.so")
        top = Path(__file__).resolve().parents[2]
        own = _ask([self.driver, "-print-file-name=plugin"])
        folders = [own if os.path.isabs(own) else None, *_configured_plugin_folders(top)]
        installed = [Path(folder, "snug.so") for folder in folders if folder]
        for plugin in *installed, top / "build" / self.target.name / "snug.so":
            if plugin.is_file():
                return plugin
        raise CompareError(f"the snug plugin is not installed for {self.driver} (there is no "
                           f"{' or '.join(map(str, installed)) or 'plugin folder'}); install "
                           "it, or name it with --plugin or its folder with SNUG_PLUGIN_DIR")

    @functools.cache
    def assembler(self, flags: tuple[str, ...]) -> list[str]:
        """Returns the command that the driver would assemble with, less input and output."""
        plan = _ask([self.driver, "-###", *flags, "-c", "-x", "assembler", os.devnull, "-o", "out"])
        commands = [line for line in plan.splitlines() if line.startswith(" ")]
        if not commands:
            raise CompareError(f"{self.driver} -### names no assembler")
        words = flag_rules.split_words(commands[0], self.driver)
        return words[:words.index("-o")]

    @functools.cache
    def with_defaults(self, flags: tuple[str, ...]) -> tuple[str, ...]:
        """Returns the -m FLAGS, with those that GCC was configured to add."""
        plan = _ask([self.driver, "-###", *flags, "-E", "-x", "c", os.devnull])
        given = re.search(r"^COLLECT_GCC_OPTIONS=(.*)", plan, re.M)
        return machine_flags(flag_rules.split_words(given[1], self.driver)) if given else flags


@dataclass(frozen=True)
class Clang:
    """clang, set up to compile for the target and CPU that GCC does."""

    driver: str
    version: str
    gcc: Gcc
    identity: str

    @staticmethod
    def find(driver: str, gcc: Gcc) -> "Clang":
        path = _locate(driver, "clang")
        version = re.search(r"clang version (\S+)", _ask([path, "--version"]))
        if not version:
            raise CompareError(f"'{driver}' is not a clang driver")
        return Clang(path, f"clang {version[1]}", gcc, f"{version[1]} {_stamp(path)}")

    @property
    def target(self) -> Target:
        return self.gcc.target

    def command(self, unit: Unit) -> list[str]:
        if unit.is_fortran:
            raise CompareError("clang does not compile Fortran; run without --clang to count it")
        refused = self.refused_flags(unit)
        kept = [word for option in flag_rules.options(unit.flags)
                if option[0] not in refused and not option[0].startswith(("-specs", "--specs"))
                for word in option]
        return [*self._driver_for_target(), *self._default_cpu(machine_flags(unit.flags)), *kept]

    def refused_flags(self, unit: Unit) -> frozenset[str]:
        """Returns the flags of UNIT that only GCC takes."""
        return self._refused(tuple(
            flag for flag in unit.flags if flag.startswith(("-f", "-m", "-Wa,"))
            and "prefix-map=" not in flag and not flag.startswith("-frandom-seed")))

    def _driver_for_target(self) -> list[str]:
        return [self.driver, f"--target={self.gcc.triple}", "-fno-crash-diagnostics"]

    def _default_cpu(self, flags: tuple[str, ...]) -> list[str]:
        if any(flag.startswith(("-march=", "-mcpu=")) for flag in flags):
            return []
        return [flag for flag in self.gcc.with_defaults(flags) if flag.startswith("-march=")][:1]

    @functools.cache
    def _refused(self, flags: tuple[str, ...]) -> frozenset[str]:
        gcc_files = frozenset(flag for flag in flags
                              if flag.startswith(("-fplugin", *feedback.READS_PROFILE)))
        rest = tuple(flag for flag in flags if flag not in gcc_files)
        if self._accepts(rest):
            return gcc_files
        # Without the CPU the comparison would mean nothing, so that stays and fails.
        cpu = tuple(flag for flag in rest if flag.startswith(("-march=", "-mcpu=", "-mabi=")))
        if not self._accepts(cpu):
            return gcc_files
        return gcc_files | {flag for flag in rest if not self._accepts((*cpu, flag))}

    @functools.cache
    def _accepts(self, flags: tuple[str, ...]) -> bool:
        try:
            _ask([*self._driver_for_target(), *flags, "-w", "-fsyntax-only", "-xc", os.devnull])
        except CompareError:
            return False
        return True


@dataclass(frozen=True)
class Variant:
    """One way to compile every unit."""

    name: str
    compiler: Gcc | Clang
    flags: tuple[str, ...] = ()
    plugin: Path | None = None

    @staticmethod
    def snug(gcc: Gcc, plugin: Path, settings: Sequence[str] = (), name: str = SNUG) -> "Variant":
        """SETTINGS are snug's options, such as "top-cycles=3", or GCC's flags."""
        if not plugin.is_file():
            raise CompareError(f"the plugin {plugin} does not exist")
        flags = (word if word.startswith("-") else PLUGIN_ARGUMENT + word for word in settings)
        return Variant(name, gcc, tuple(flags), plugin.absolute())

    @property
    def gcc(self) -> Gcc:
        return self.compiler.gcc if isinstance(self.compiler, Clang) else self.compiler

    @property
    def is_clang(self) -> bool:
        return isinstance(self.compiler, Clang)

    def command(self, unit: Unit) -> list[str]:
        """Returns the driver and flags, without the source and what to make of it."""
        driver, *flags = self.compiler.command(unit)
        if self.plugin:
            return [driver, f"-fplugin={self.plugin}", *flags, *self.flags]
        return [driver, *(flag for flag in flags if not flag.startswith(PLUGIN_ARGUMENT)),
                *self.flags]


def standard_variants(gcc: Gcc, plugin: Path | None = None, clang: Clang | None = None,
                      settings: Sequence[str] = ()) -> list[Variant]:
    """Returns stock GCC and -fno-schedule-insns, then snug and clang if they are given."""
    variants = [Variant(STOCK, gcc), Variant(NO_SCHED, gcc, ("-fno-schedule-insns",))]
    if plugin:
        variants.append(Variant.snug(gcc, plugin, settings))
    if clang:
        variants.append(Variant(CLANG, clang))
    return variants
