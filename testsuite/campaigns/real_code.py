"""Makes the campaigns' programs from the test cases and the benchmarks' code."""

import re
from argparse import Namespace
from pathlib import Path

import corpus
import merge_kernels
from generated import RVV_MACHINES
from rig import PROJECT, Oracle, Program, Rig
from torture import own_options

# -g must never change the code.
DEBUG = ("-g", "-fcompare-debug")
# The folders of snug.dg whose cases a target can compile, and the flags that they may assume.
CASES = {"s390x": (["liveness"], "-march=z16"),
         "aarch64": (["liveness", "tuples", "arms"], "-march=armv9-a+sme2"),
         "riscv64": (["liveness", "merge", "arms"], "-march=rv64gcv"),
         "x86_64": (["liveness"], "-march=x86-64-v3")}


def debug_cases(rig: Rig, options: Namespace) -> list[Program]:
    folders, machine = CASES[rig.target]
    return [Program(source, ("-O2", machine, *DEBUG,
                             *(word for word in own_options(source, rig.target)
                               if not word.startswith("-fplugin"))))
            for folder in folders
            for source in sorted((PROJECT / "testsuite/snug.dg" / folder).rglob("*.c"))
            if re.search(options.pattern, str(source))]


def debug_corpus(rig: Rig, options: Namespace) -> list[Program]:
    return [Program(Path(unit.source), unit.flags, directory=unit.directory)
            for unit in corpus.units(["-O2", CASES[rig.target][1], *DEBUG], options.pattern)]


def rvv(_rig: Rig, options: Namespace) -> list[Program]:
    return [Program(merge_kernels.FOLDER / "driver.c",
                    (*kernel.unit.flags, "-fchecking", "-include", str(kernel.unit.path),
                     f"-DKERNEL={kernel.function}", f"-DCALL={kernel.call}"),
                    Oracle.STOCK, machines=RVV_MACHINES, headers=(kernel.unit.path,),
                    directory=kernel.unit.directory)
            for kernel in merge_kernels.kernels() if re.search(options.pattern, kernel.unit.name)]
