"""Runs real and generated RVV kernels under qemu, and compares snug's results with stock GCC's."""

import argparse
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import rvv_kernels
from merge_kernels import FOLDER, kernels
from snug_compare import CompareError, parallel_map, run, run_main

MACHINES = [f"max,vlen={vlen},rvv_ta_all_1s={ones},rvv_ma_all_1s={ones}"
            for vlen in (128, 256, 512) for ones in ("false", "true")]
FLAGS = ["-O2", "-O3 -g", "-O2 -mtune=sifive-7-series", "-O2 -funroll-loops -fPIC",
         "-O2 -mtune=generic-ooo -frename-registers", "-O2 -fno-schedule-insns"]
KERNELS_FOR_EACH_SEED = 30


@dataclass
class Program:
    name: str
    arguments: list[str]
    directory: Path
    seed: int


def check(gcc: str, plugin: Path, program: Program) -> bool:
    def results(settings: list[str]) -> list[str]:
        options = [f"-fplugin-arg-snug-{setting}" for setting in ["verify", *settings]]
        with tempfile.TemporaryDirectory() as folder:
            run([gcc, f"-fplugin={plugin}", *options, "-fchecking", "-w", *program.arguments,
                 "-static", "-lm", "-o", f"{folder}/program"], cwd=program.directory)
            return [run(["qemu-riscv64", "-cpu", cpu, f"{folder}/program"]) for cpu in MACHINES]

    try:
        expected = results(["disable"])
    except CompareError as error:
        print(f"FAILED with stock GCC: {program.name}: {error}", flush=True)
        return False
    for settings in [], ["only=merge", f"stress={program.seed}"]:
        try:
            problem = "" if results(settings) == expected else "the output differs"
        except CompareError as error:
            problem = str(error)
        if problem:
            print(f"FAILED: {program.name} {' '.join(settings)}: {problem}", flush=True)
            return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gcc")
    parser.add_argument("plugin", type=Path)
    parser.add_argument("seeds", type=int, help="how many programs to generate")
    parser.add_argument("--generated-only", action="store_true")
    arguments = parser.parse_args()
    programs = [] if arguments.generated_only else [
        Program(kernel.unit.name, [*kernel.unit.flags, "-include", str(kernel.unit.path),
                                   f"-DKERNEL={kernel.function}", f"-DCALL={kernel.call}",
                                   str(FOLDER / "driver.c")], kernel.unit.directory, 1)
        for kernel in kernels()]
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(1, arguments.seeds + 1):
            Path(folder, f"{seed}.c").write_text(rvv_kernels.program(seed, KERNELS_FOR_EACH_SEED))
            flags = FLAGS[seed % len(FLAGS)]
            programs.append(Program(f"seed {seed} {flags}",
                                    [*flags.split(), "-march=rv64gcv", f"{seed}.c"],
                                    Path(folder), seed))
        passed = sum(parallel_map(
            lambda program: check(arguments.gcc, arguments.plugin.absolute(), program), programs))
    print(f"{passed} of {len(programs)} programs agree with stock on {len(MACHINES)} machines")
    return passed != len(programs)


if __name__ == "__main__":
    sys.exit(run_main(main))
