"""The command line that the benchmarks of the liveness pass share, and the variants it names."""

import argparse
import os
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import corpus
from snug_compare import (Build, Clang, Counts, Gcc, Model, Unit, Variant, geometric_mean,
                          parallel_map, rewrite_section, standard_variants)

MACHINE_FLAGS = {
    "s390x": ["-march=z16"],
    "aarch64": [],
    "riscv64": [],
    "x86_64": ["-march=x86-64-v3"],
}
# GCC's defaults at -O2, so that both compilers schedule the same operations.
CLANG_FLAGS = ("-ffp-contract=fast", "-fno-unroll-loops")


def make_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--gcc", required=True)
    parser.add_argument("--plugin", required=True, type=Path)
    parser.add_argument("--snug", default="", metavar="OPTIONS",
                        help="more options for snug's column, such as 'top-cycles=3 verify'")
    parser.add_argument("--flags", default="", help="more flags for every column")
    parser.add_argument("--only", default="", metavar="REGEX", help="measure a subset, by name")
    return parser


@dataclass
class Setting:
    gcc: Gcc
    plugin: Path
    options: list[str]
    flags: list[str]
    only: str

    @staticmethod
    def of(arguments: argparse.Namespace) -> "Setting":
        gcc = Gcc.find(arguments.gcc)
        forced = [] if gcc.target.name == "s390x" else ["only=liveness"]
        return Setting(gcc, arguments.plugin, forced + shlex.split(arguments.snug),
                       ["-O2", *MACHINE_FLAGS[gcc.target.name], *shlex.split(arguments.flags)],
                       arguments.only)

    def corpus(self) -> list[Unit]:
        return corpus.units(self.flags, self.only)

    def gcc_variants(self) -> list[Variant]:
        """Returns stock GCC, -fno-schedule-insns and snug."""
        return standard_variants(self.gcc, self.plugin, settings=self.options)

    def clang_variants(self) -> list[Variant]:
        drivers = {"clang-22": "clang-22", "clang-23": os.environ.get("SNUG_CLANG23") or "clang-23"}
        variants = []
        for name, driver in drivers.items():
            if shutil.which(driver):
                variants.append(Variant(name, Clang.find(driver, self.gcc), CLANG_FLAGS))
            else:
                print(f"{driver} is not installed, so there is no column for {name}")
        return variants

    def snug(self, name: str, options: Sequence[str]) -> Variant:
        return Variant.snug(self.gcc, self.plugin, [*self.options, *options], name)

    def publish(self, section: str, text: str) -> None:
        """Puts TEXT in the manual, unless it comes from a subset or from other settings."""
        if self.flags == ["-O2", *MACHINE_FLAGS["s390x"]] and not self.options and not self.only:
            rewrite_section(corpus.BENCH.parent / "docs/compared-with-llvm.md", section, text)

    def describe(self) -> str:
        return " ".join([self.gcc.triple, *self.flags, *self.options])


def kernel_cycles(model: Model, builds: Sequence[Build]) -> dict[str, int]:
    """Returns the modelled cycles of each kernel among BUILDS."""
    def cycles(build: Build) -> int:
        return model.cycles(each for function in build.functions().values()
                            for each in function.instructions)

    names = corpus.kernel_names()
    kernels = [build for build in builds if build.unit.name in names]
    return dict(zip((build.unit.name for build in kernels), parallel_map(cycles, kernels)))


def mean_ratio(stock: dict[str, int], other: dict[str, int]) -> float | None:
    return geometric_mean(other[name] / stock[name] for name in stock) if stock else None


def made_worse(stock: Sequence[Build], other: Sequence[Build]) -> list[tuple[str, int, int]]:
    """Returns the functions with more than 2 spills and more than 5% above stock GCC's."""
    pairs = ((f"{before.unit.name}: {name}", counts.spills, after.counts.get(name, Counts()).spills)
             for before, after in zip(stock, other) for name, counts in before.counts.items())
    return [(name, old, new) for name, old, new in pairs if new > old + 2 and new > 1.05 * old]
