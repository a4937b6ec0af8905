"""Finds GCC's own tests, and the flags that they ask for."""

import fnmatch
import re
import shlex
import shutil
from argparse import Namespace
from pathlib import Path

from rig import Program, Rig, debian_package, scratch_folder
from snug_compare import run

# Folders of gcc.target, with the flags that their .exp files would give.
TARGET_TESTS = {
    "s390x": {"s390/vector": "-march=z15 -mzarch", "s390/zvector": "-march=z15 -mzarch -mzvector"},
    "aarch64": {"aarch64/simd": "", "aarch64/sve": "-march=armv8.2-a+sve",
                "aarch64/sme": "-march=armv9-a+sme"},
    "riscv64": {"riscv/rvv/base": "-march=rv64gcv", "riscv/rvv/vsetvl": "-march=rv64gcv",
                "riscv/rvv/autovec": "-march=rv64gcv_zvfh -O3",
                "riscv/rvv/autovec/struct": "-march=rv64gcv_zvfh -O3"},
    "x86_64": {"i386": ""},
}
OPTIONS = re.compile(r'\{\s*dg-(?:additional-)?options\s+(?:\{\s*)?"([^"]*)"\s*'
                     r'(?:\{\s*target\s+(.*?)\s*\}\s*)?\}')


def gcc_testsuite() -> Path:
    folder = scratch_folder("gcc-14") / "testsuite"
    if not folder.is_dir():
        (archive,) = debian_package("gcc-14-source").glob("usr/src/gcc-14/gcc-*.tar.xz")
        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        run(["tar", "-xf", archive, "-C", partial, "--strip-components=3", "--wildcards",
             "*/gcc/testsuite/*"])
        partial.rename(folder)
    return folder


def own_options(source: Path, target: str) -> list[str]:
    """Returns the test's dg-options, less those for other targets or for effective targets."""
    return [word for options, selector in OPTIONS.findall(source.read_text(errors="replace"))
            if not selector or any(fnmatch.fnmatch(f"{target}-unknown-linux-gnu", pattern)
                                   for pattern in selector.strip("{} ").split())
            for word in shlex.split(options)
            if not re.match(r"-fdump|-fopt-info|--?save-temps", word)]


def tests_in(folder: str, flags: tuple[str, ...], rig: Rig, options: Namespace) -> list[Program]:
    return [Program(source, (*flags, *own_options(source, rig.target)))
            for source in sorted((gcc_testsuite() / folder).glob("*.c"))
            if re.search(options.pattern, str(source))]


def compile_tests(rig: Rig, options: Namespace) -> list[Program]:
    return [test for level in options.levels
            for test in tests_in("gcc.c-torture/compile", rig.level(level), rig, options)]


def target_tests(rig: Rig, options: Namespace) -> list[Program]:
    return [test for folder, flags in TARGET_TESTS[rig.target].items()
            for test in tests_in(f"gcc.target/{folder}", ("-O2", *flags.split()), rig, options)]
