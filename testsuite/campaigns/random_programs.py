"""Runs random programs: our kernels against GMP and MPFR, and the others against stock GCC."""

import sys
import tempfile
from pathlib import Path

import float_structs
import scalar_kernels
from rig import Program, Rig, campaign, parser_for, scratch_folder
from snug_compare import parallel_map, run, run_main

KERNELS_FOR_EACH_SEED = 20
STRUCT_FUNCTIONS_FOR_EACH_SEED = 100
# Small programs, because many of them find more than a few large ones in the same time.
CSMITH_OPTIONS = ["--max-funcs", "3", "--max-block-depth", "3", "--max-array-dim", "2",
                  "--max-array-len-per-dim", "4", "--no-packed-struct", "--concise"]


def kernels_program(rig: Rig, seed: int) -> Program:
    source = scratch_folder("kernels") / f"{rig.target}-{seed}.c"
    source.write_text(scalar_kernels.program(seed, KERNELS_FOR_EACH_SEED))
    return Program(source, (*rig.levels[seed % 2], "-ffp-contract=off"), counts_changes=False,
                   seed=seed)


def structs_program(rig: Rig, seed: int) -> Program:
    source = scratch_folder("structs") / f"{rig.target}-{seed}.c"
    source.write_text(float_structs.program(seed, STRUCT_FUNCTIONS_FOR_EACH_SEED))
    return Program(source, rig.levels[seed % 2], checks_itself=False, seed=seed)


def csmith_program(rig: Rig, seed: int) -> Program:
    def generate() -> str:
        # csmith leaves a file in its working folder.
        with tempfile.TemporaryDirectory() as folder:
            return run(["csmith", "--seed", str(seed), *CSMITH_OPTIONS], cwd=Path(folder))

    source = scratch_folder("csmith") / f"{rig.target}-{seed}.c"
    source.write_text(rig.cache.remember(["csmith", CSMITH_OPTIONS, seed], generate))
    # Those of csmith's programs that end at all end at once.
    return Program(source, (*rig.levels[seed % 2], "-I/usr/include/csmith"), checks_itself=False,
                   seed=seed, run_seconds=1)


def main() -> int:
    makers = {"kernels": kernels_program, "structs": structs_program, "csmith": csmith_program}
    parser = parser_for(__doc__)
    parser.add_argument("generator", choices=makers)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=500, help="how many seeds")
    arguments = parser.parse_args()
    rig = Rig(arguments.gcc, arguments.plugin)
    programs = parallel_map(lambda seed: makers[arguments.generator](rig, seed),
                            range(arguments.first, arguments.first + arguments.count), "generating")
    return campaign(arguments.generator, rig, programs, arguments.modes)


if __name__ == "__main__":
    sys.exit(run_main(main))
