"""Compiles GCC's own tests with snug: no crash that stock GCC does not have."""

import fnmatch
import re
import shlex
import shutil
import sys
from pathlib import Path

from rig import Program, Rig, campaign, debian_package, parser_for, scratch_folder
from snug_compare import run, run_main

# Each folder of vector tests, with the flags that its .exp file would give.
VECTOR_TESTS = {
    "s390x": {"s390/vector": "-march=z15 -mzarch", "s390/zvector": "-march=z15 -mzarch -mzvector"},
    "aarch64": {"aarch64/simd": "", "aarch64/sve": "-march=armv8.2-a+sve",
                "aarch64/sme": "-march=armv9-a+sme"},
    "riscv64": {"riscv/rvv/base": "-march=rv64gcv", "riscv/rvv/vsetvl": "-march=rv64gcv",
                "riscv/rvv/autovec": "-march=rv64gcv_zvfh -O3",
                "riscv/rvv/autovec/struct": "-march=rv64gcv_zvfh -O3"},
    "x86_64": {},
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


def tests_of(suite: str, rig: Rig, levels: list[int]) -> list[tuple[Path, tuple[str, ...]]]:
    root = gcc_testsuite()
    if suite == "vector":
        return [(source, ("-O2", *flags.split()))
                for folder, flags in VECTOR_TESTS[rig.target].items()
                for source in sorted((root / "gcc.target" / folder).glob("*.c"))]
    return [(source, rig.levels[level - 2]) for level in levels
            for source in sorted((root / "gcc.c-torture/compile").glob("*.c"))]


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("suite", choices=["compile", "vector"])
    parser.add_argument("--levels", type=int, nargs="+", choices=[2, 3], default=[2, 3])
    parser.add_argument("--only", default="", help="a regular expression for the tests' paths")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth test")
    parser.add_argument("--seed", type=int, default=1, help="for the stress mode")
    arguments = parser.parse_args()
    rig = Rig(arguments.gcc, arguments.plugin)
    tests = [test for test in tests_of(arguments.suite, rig, arguments.levels)
             if re.search(arguments.only, str(test[0]))]
    programs = [Program(source, (*flags, *own_options(source, rig.target)),
                        runs=False, counts_changes=False, seed=arguments.seed)
                for source, flags in tests[::arguments.every]]
    return campaign(arguments.suite, rig, programs, arguments.modes)


if __name__ == "__main__":
    sys.exit(run_main(main))
