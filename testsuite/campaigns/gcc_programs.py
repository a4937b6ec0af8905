"""Makes programs of GCC's own execution tests, other than those of gcc.c-torture.

Target selectors are not read: one that the target cannot run fails with stock GCC too.
"""

import re
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rig import LEVELS, Oracle, Program, Rig
from torture import gcc_testsuite, own_options
from vector_lengths import machines_for

ACTION = re.compile(r"\{\s*dg-do\s+(\w+)")
# These need more than one compilation and a run that succeeds.
UNSUITABLE = re.compile(r"dg-(additional-sources|shouldfail|compile-aux-modules)|-flto")

SVE = [f"-march=armv8.2-a+sve -msve-vector-bits={bits}" for bits in ("scalable", 256, 512)]
RVV = ["-march=rv64gcv_zvfh -mrvv-vector-bits=scalable -mrvv-max-lmul=dynamic",
       "-march=rv64gcv_zvfh -mrvv-vector-bits=zvl",
       "-march=rv64gcv_zvfh_zvl256b -mrvv-vector-bits=zvl -mrvv-max-lmul=m2"]
VECTORS = {"s390x": ["-march=z15"], "aarch64": ["-march=armv8-a", *SVE], "riscv64": RVV,
           "x86_64": ["-march=x86-64-v2", "-march=x86-64-v3"]}
# vect.exp gives these flags to the tests whose names start so.
PREFIXES = {"fast-math-": "-ffast-math", "wrapv-": "-fwrapv", "O3-": "-O3", "Os-": "-Os",
            "no-math-errno-": "-fno-math-errno", "no-trapping-math-": "-fno-trapping-math",
            "no-scevccp-": "-fno-tree-scev-cprop"}


@dataclass(frozen=True)
class Suite:
    files: Sequence[str]  # Globs.
    flags: str
    variants: Mapping[str, Sequence[str]]  # For each target, the further flags of each build.
    default_action: str = "compile"


SUITES = {
    "vect": Suite(["gcc.dg/vect/*.c"], "-O2 -ftree-vectorize -fno-tree-loop-distribute-patterns "
                  "-fno-vect-cost-model", VECTORS, "run"),
    "sve": Suite(["gcc.target/aarch64/sve/*.[cC]"], "-O2", {"aarch64": SVE}),
    "autovec": Suite(["gcc.target/riscv/rvv/autovec/**/*.c"], "-O3", {"riscv64": RVV}),
    "torture": Suite(["gcc.dg/torture/*.c"], "", LEVELS),
    "torture-c++": Suite(["g++.dg/torture/*.C"], "", LEVELS),
    "fortran": Suite(["gfortran.dg/*.[fF]", "gfortran.dg/*.[fF][09][0358]"], "", LEVELS),
}


def is_execution_test(text: str, suite: Suite) -> bool:
    actions = ACTION.findall(text) or [suite.default_action]
    return "run" in actions and not UNSUITABLE.search(text)


def programs_of(suite: Suite) -> Callable[[Rig, Namespace], list[Program]]:
    def make(rig: Rig, options: Namespace) -> list[Program]:
        programs = []
        for source in sorted(file for glob in suite.files for file in gcc_testsuite().glob(glob)):
            if not (re.search(options.pattern, str(source))
                    and is_execution_test(source.read_text(errors="replace"), suite)):
                continue
            own = [*(flag for start, flag in PREFIXES.items() if source.name.startswith(start)),
                   *own_options(source, rig.target)]
            # Variants that differ only in what the test overrides are one.
            builds = {tuple(flag for flag in variant.split() if not is_overridden(flag, own)): None
                      for variant in suite.variants[rig.target]}
            programs += [Program(source, flags, Oracle.GCC_TEST,
                                 machines=machines_for(rig.target, flags))
                         for flags in ((*suite.flags.split(), *each, *own) for each in builds)]
        return programs

    return make


def is_overridden(flag: str, later: Sequence[str]) -> bool:
    name, equals, _ = flag.partition("=")
    return bool(equals) and any(other.startswith(f"{name}=") for other in later)
