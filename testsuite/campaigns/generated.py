"""Makes the campaigns' programs from the generators. A program follows from its seed."""

import functools
import re
import tempfile
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import asm_outputs
import float_structs
import hashed_kernels
import join_kernels
import lane_kernels
import mixed_blocks
import narrow_values
import pointer_walks
import rare_calls
import rvv_kernels
import scalar_kernels
import vector_loops
import wide_sums
from hashed_kernels import Kernel
from rig import PROJECT, Machine, Oracle, Program, Rig, debian_package, scratch_folder
from snug_compare import parallel_map, run
from snug_compare.cache import digest
from vector_lengths import machines_for

# A file holds many kernels, since the headers of intrinsics are slow to read.
SCALAR_KERNELS, STRUCT_FUNCTIONS, RVV_KERNELS, LANE_KERNELS = 20, 100, 30, 100
HASHED_KERNELS = 25
STEPPED_FUNCTIONS, STEPPED_CALLS = 12, 6
# Small programs, because many of them find more than a few large ones in the same time.
CSMITH_OPTIONS = ["--max-funcs", "3", "--max-block-depth", "3", "--max-array-dim", "2",
                  "--max-array-len-per-dim", "4", "--no-packed-struct", "--concise"]
RVV_FLAGS = ["-O2", "-O3 -g", "-O2 -mtune=sifive-7-series", "-O2 -funroll-loops -fPIC",
             "-O2 -mtune=generic-ooo -frename-registers", "-O2 -fno-schedule-insns"]
RVV_MACHINES = tuple(Machine(f"max,vlen={vlen},rvv_ta_all_1s={ones},rvv_ma_all_1s={ones}")
                     for vlen in (128, 256, 512) for ones in ("false", "true"))
LANES = PROJECT / "testsuite/generators/lanes"
LANE_HEADERS = tuple(sorted(LANES.glob("*.h")))
STEPS = PROJECT / "testsuite/generators/steps"
ARM_CPUS = {size // 4: f"max,sve-default-vector-length={size},sme-default-vector-length={size}"
            for size in (16, 64)}


def rvv_cpus(elements: int, vlen: int) -> dict[int, str]:
    return {elements: f"max,vlen={vlen}",
            4 * elements: f"max,vlen={4 * vlen},rvv_ta_all_1s=true,rvv_ma_all_1s=true"}


# The target, the flags, and qemu's -cpu by the number of 32-bit elements in a vector.
LANE_ISAS = {
    "neon": ("aarch64", "-march=armv8-a", {4: "max"}),
    "neon-sve": ("aarch64", "-march=armv9-a", {4: ARM_CPUS[16]}),
    "sve": ("aarch64", "-march=armv9-a", ARM_CPUS),
    "sme2": ("aarch64", "-march=armv9-a+sme2", ARM_CPUS),
    "rvv": ("riscv64", "-march=rv64gcv -DLMUL=m1", rvv_cpus(4, 128)),
    "rvv-m2": ("riscv64", "-march=rv64gcv -DLMUL=m2", rvv_cpus(8, 128)),
    "rvv-mf2": ("riscv64", "-march=rv64gcv -DLMUL=mf2", rvv_cpus(4, 256)),
    "groups": ("riscv64", "-march=rv64gcv -DLMUL=m1 -DLMUL2=m2 -DLMUL4=m4", rvv_cpus(4, 128)),
    "groups-m2": ("riscv64", "-march=rv64gcv -DLMUL=m2 -DLMUL2=m4 -DLMUL4=m8", rvv_cpus(8, 128)),
}


def saved(folder: str, name: str, text: str) -> Path:
    """The digest keeps another version of a generator from overwriting a failure's input."""
    source = scratch_folder(folder) / f"{name}-{digest(text)[:6]}.c"
    if not source.exists() or source.read_text() != text:
        source.write_text(text)
    return source


def seeds_of(options: Namespace) -> range:
    return range(options.first, options.first + options.count)


def seeded(name: str, options: Namespace, model: Program,
           write: Callable[[int], tuple[str, Sequence[str]]]) -> list[Program]:
    """WRITE returns a seed's text and flags. The programs are otherwise like MODEL."""
    def make(seed: int) -> Program:
        text, flags = write(seed)
        return replace(model, source=saved(name, str(seed), text), flags=tuple(flags), seed=seed)

    return parallel_map(make, seeds_of(options), "generating")


def mixed(rig: Rig, options: Namespace) -> list[Program]:
    return seeded("mixed", options, Program(Path(), (), Oracle.UNOPTIMIZED, run_seconds=2),
                  lambda seed: mixed_blocks.program(seed, rig.target))


def kernels(rig: Rig, options: Namespace) -> list[Program]:
    return seeded("kernels", options, Program(Path(), (), Oracle.STATUS), lambda seed: (
        scalar_kernels.program(seed, SCALAR_KERNELS),
        (*rig.level(2 + seed % 2), "-ffp-contract=off")))


def structs(rig: Rig, options: Namespace) -> list[Program]:
    return seeded("structs", options, Program(Path(), (), Oracle.STOCK), lambda seed: (
        float_structs.program(seed, STRUCT_FUNCTIONS), rig.level(2 + seed % 2)))


def without_crashes(rig: Rig, numbers: Sequence[int],
                    make: Callable[[Sequence[int]], Program]) -> Program:
    """Makes a program of the kernels with these NUMBERS, less those that crash stock GCC."""
    program = make(numbers)
    _, error = rig.stock(program)
    crash = re.search(r"In function .k(\d+).:\n(?s:.*)internal compiler error", error)
    if not crash or len(numbers) == 1:
        return program
    print(f"skipped: stock GCC crashes in k{crash[1]} of {program.source}", flush=True)
    return without_crashes(rig, [number for number in numbers if number != int(crash[1])], make)


def hashed(name: str, write: Callable[[int, str, int], tuple[list[Kernel], list[str]]], rig: Rig,
           options: Namespace) -> list[Program]:
    def make(seed: int) -> Program:
        written, flags = write(seed, rig.target, HASHED_KERNELS)
        return without_crashes(rig, range(len(written)), lambda numbers: Program(
            saved(name, str(seed), hashed_kernels.program({n: written[n] for n in numbers})),
            tuple(flags), Oracle.UNOPTIMIZED, seed, machines_for(rig.target, flags)))

    return parallel_map(make, seeds_of(options), "generating")


loops = functools.partial(hashed, "loops", vector_loops.kernels_and_flags)
narrow = functools.partial(hashed, "narrow", narrow_values.kernels_and_flags)
wide = functools.partial(hashed, "wide", wide_sums.kernels_and_flags)
walks = functools.partial(hashed, "walks", pointer_walks.kernels_and_flags)
joins = functools.partial(hashed, "joins", join_kernels.kernels_and_flags)
asms = functools.partial(hashed, "asms", asm_outputs.kernels_and_flags)


def frames(rig: Rig, options: Namespace) -> list[Program]:
    def write(seed: int) -> tuple[str, Sequence[str]]:
        text, flags = rare_calls.program(seed, rig.target, STEPPED_FUNCTIONS, STEPPED_CALLS)
        return text, (*flags, f"-I{STEPS}", "-ffunction-sections", "-no-pie",
                      f"-Wl,-T,{STEPS}/stepped.ld")

    headers = (STEPS / "stepper.h", STEPS / "machine.h")
    stepper = Program(STEPS / "stepper.c", ("-O2", "-fomit-frame-pointer", "-fno-pie"),
                      headers=headers)
    # Return addresses are to be signed, with the algorithm that qemu is quick at.
    machine = Machine("max,pauth-impdef=on" if rig.target == "aarch64" else "")
    return seeded("frames", options, Program(Path(), (), Oracle.UNOPTIMIZED, machines=(machine,),
                                             support=(stepper,), headers=headers), write)


def csmith(rig: Rig, options: Namespace) -> list[Program]:
    def generate(seed: int) -> str:
        # csmith leaves a file in its working folder.
        with tempfile.TemporaryDirectory() as folder:
            return run(["csmith", "--seed", str(seed), *CSMITH_OPTIONS], cwd=Path(folder))

    # Those of csmith's programs that end at all end at once.
    model = Program(Path(), (), Oracle.STOCK, run_seconds=1)
    return seeded("csmith", options, model, lambda seed: (
        rig.cache.remember(["csmith", CSMITH_OPTIONS, seed], lambda: generate(seed)),
        (*rig.level(2 + seed % 2), "-I/usr/include/csmith")))


def rvv(_rig: Rig, options: Namespace) -> list[Program]:
    model = Program(Path(), (), Oracle.UNOPTIMIZED, machines=RVV_MACHINES)
    return seeded("rvv", options, model, lambda seed: (
        rvv_kernels.program(seed, RVV_KERNELS, with_blocks=True),
        (*RVV_FLAGS[seed % len(RVV_FLAGS)].split(), "-march=rv64gcv", "-fchecking")))


def lane_program(isa: str, source: Path) -> Program:
    """The same text is compiled twice: as vector code, and as its own scalar reference."""
    def part(file: Path, flags: str) -> Program:
        return Program(file, (f"-I{LANES}", *flags.split()), headers=LANE_HEADERS)

    _, flags, cpus = LANE_ISAS[isa]
    # Debian 13's qemu does not know SME2.
    qemu = f"{debian_package('qemu-user', 'forky')}/usr/bin/qemu-aarch64" if isa == "sme2" else ""
    return replace(
        part(source, f"-O2 {flags} -include {isa.partition('-')[0]}.h"),
        oracle=Oracle.STATUS_ALWAYS, run_seconds=300,
        machines=tuple(Machine(cpu, (str(elements),), qemu) for elements, cpu in cpus.items()),
        support=(part(source, "-include scalar.h"), part(LANES / "driver.c", "-O1"),
                 part(LANES / "caller.c", f"-O1 {flags}")))


def lanes(rig: Rig, options: Namespace, usual_isas: list[str], branchy: bool) -> list[Program]:
    def make(isa: str, seeds: Sequence[int]) -> Program:
        return without_crashes(rig, seeds, lambda kept: lane_program(isa, saved(
            "lanes", f"{isa}-{seeds[0]}",
            lane_kernels.write_file(isa.partition("-")[0], branchy, kept))))

    isas = [isa for isa in options.isas or usual_isas if LANE_ISAS[isa][0] == rig.target]
    if options.source:
        return [lane_program(isa, saved("lanes", isa, options.source.read_text())) for isa in isas]
    seeds = seeds_of(options)
    files = [(isa, seeds[start:start + LANE_KERNELS])
             for isa in isas for start in range(0, len(seeds), LANE_KERNELS)]
    return parallel_map(lambda file: make(*file), files, "generating")


def tuples(rig: Rig, options: Namespace) -> list[Program]:
    isas = ["sme2", "sve", "neon", "neon-sve", "rvv", "groups", "groups-m2"]
    return lanes(rig, options, isas, branchy=False)


def arms(rig: Rig, options: Namespace) -> list[Program]:
    return lanes(rig, options, ["neon", "sve", "sme2", "rvv", "rvv-m2", "groups"], branchy=True)


def vector_builds(rig: Rig, options: Namespace) -> list[Program]:
    return lanes(rig, options, ["neon", "sme2", "rvv"], branchy=True)
