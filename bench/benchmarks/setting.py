"""What a benchmark is given: its inputs, variants and models, as the command line chose them."""

import argparse
import os
import re
import shlex
import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import corpus
from snug_compare import (CLANG, Build, Clang, CompareError, Gcc, Model, Unit, Variant, Workshop,
                          parallel_map, rewrite_section, standard_variants, static)

MACHINE_FLAGS = {"s390x": ["-march=z16"], "x86_64": ["-march=x86-64-v3"]}
# GCC's defaults at -O2, so that both compilers schedule the same operations.
CLANG_FLAGS = ("-ffp-contract=fast", "-fno-unroll-loops")
Figure = TypeVar("Figure")


def try_build(workshop: Workshop, unit: Unit, variant: Variant) -> Build | CompareError:
    try:
        return workshop.compile(unit, variant)
    except CompareError as error:
        return error


class Setting:
    def __init__(self, arguments: argparse.Namespace, workshop: Workshop, only_pass: str) -> None:
        self.arguments = arguments
        self.workshop = workshop
        self.gcc = Gcc.find(arguments.gcc)
        self.target = self.gcc.target.name
        self.only: str = arguments.only
        self.more_flags = shlex.split(arguments.flags)
        self.flags = ["-O2", *MACHINE_FLAGS.get(self.target, [])]
        self.options = [*([f"only={only_pass}"] if only_pass else []),
                        *shlex.split(arguments.snug), *arguments.set]
        # Stock GCC, -fno-schedule-insns and snug.
        self.variants = standard_variants(self.gcc, arguments.plugin, settings=self.options)
        self.failures: list[str] = []  # They are printed last, and fail the run.

    def describe(self) -> str:
        return " ".join([self.gcc.triple, *self.flags, *self.more_flags, *self.options])

    def choose(self, units: Iterable[Unit]) -> list[Unit]:
        """Applies --only and --flags."""
        return [replace(unit, flags=(*unit.flags, *self.more_flags))
                for unit in units if re.search(self.only, unit.name)]

    def corpus(self) -> list[Unit]:
        return self.choose(corpus.units(self.flags, self.only))

    def snug(self, name: str, options: Sequence[str]) -> Variant:
        return Variant.snug(self.gcc, self.arguments.plugin, [*self.options, *options], name)

    def others(self) -> list[Variant]:
        """Returns a variant for each --with."""
        variants = []
        for other in dict.fromkeys(self.arguments.others):
            words = shlex.split(other)
            has_plugin = words and words[0].endswith(".so")
            plugin = Path(words.pop(0)) if has_plugin else self.arguments.plugin
            variants.append(Variant.snug(self.gcc, plugin, [*self.options, *words], other))
        return variants

    def checked(self, variants: list[Variant]) -> list[Variant]:
        """Raises CompareError if a plugin does not load, or rejects its options."""
        for variant in variants:
            static.check_plugin(self.workshop, variant)
        return variants

    def plain_clang(self) -> Variant:
        return Variant(CLANG, Clang.find("clang-22", self.gcc))

    def clangs(self, names: Sequence[str] = ("clang-22", "clang-23")) -> list[Variant]:
        drivers = {"clang-22": "clang-22", "clang-23": os.environ.get("SNUG_CLANG23") or "clang-23"}
        variants = []
        for name in names:
            driver = drivers[name]
            if shutil.which(driver):
                variants.append(Variant(name, Clang.find(driver, self.gcc), CLANG_FLAGS))
            else:
                print(f"{driver} is not installed, so there is no column for {name}")
        return variants

    def model(self, cpu: str | None = None) -> Model:
        return Model(self.gcc.target, cpu, self.workshop.cache)

    def measure(self, figure: Callable[[Workshop, Unit, Variant], Figure], units: Sequence[Unit],
                variants: Sequence[Variant]) -> list[list[Figure]]:
        """Returns FIGURE for each unit and, within that, each variant."""
        jobs = [(unit, variant) for unit in units for variant in variants]
        values = parallel_map(lambda job: figure(self.workshop, *job), jobs, "measuring")
        return [values[start:start + len(variants)] for start in range(0, len(jobs), len(variants))]

    def dump(self, unit: Unit, snug_pass: str, options: Sequence[str]) -> tuple[str, str]:
        """Returns the assembly of UNIT under snug with OPTIONS, and the dump of SNUG_PASS."""
        with self.workshop.folder() as folder:
            assembly, dump = folder / "out.s", folder / "dump"
            variant = self.snug("dump", [*options, f"-fdump-rtl-snug_{snug_pass}={dump}"])
            self.workshop.run_compiler(unit, variant.command(unit), assembly)
            return assembly.read_text(), dump.read_text() if dump.exists() else ""

    def publish(self, section: str, text: str) -> None:
        """Puts TEXT in the manual, unless it comes from a subset or from other settings."""
        if not (self.more_flags or self.options or self.only):
            rewrite_section(corpus.BENCH.parent / "docs/compared-with-llvm.md", section, text)
