#!/usr/bin/env python3
"""Compiles random tuple kernels with snug, and runs them under qemu against a scalar reference."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kernels import write_file

HERE = Path(__file__).resolve().parent
KERNELS_PER_FILE = 100


@dataclass(frozen=True)
class Machine:
    target: str
    isa: str
    flags: tuple[str, ...]
    cpus: dict[int, str]  # qemu's -cpu, by the number of 32-bit elements in a vector.


def _arm_cpus(*lengths: int) -> dict[int, str]:
    return {n // 4: f"max,sve-default-vector-length={n},sme-default-vector-length={n}"
            for n in lengths}


def _rvv(lmul: str, elements: int, vlen: int) -> Machine:
    return Machine("riscv64", "rvv", ("-march=rv64gcv", f"-DLMUL={lmul}"), {
        elements: f"max,vlen={vlen}",
        4 * elements: f"max,vlen={4 * vlen},rvv_ta_all_1s=true,rvv_ma_all_1s=true"})


MACHINES = {
    "neon": Machine("aarch64", "neon", ("-march=armv8-a",), {4: "max"}),
    "sve": Machine("aarch64", "sve", ("-march=armv9-a",), _arm_cpus(16, 64)),
    "sme2": Machine("aarch64", "sme2", ("-march=armv9-a+sme2",), _arm_cpus(16, 64)),
    "rvv": _rvv("m1", 4, 128),
    "rvv-m2": _rvv("m2", 8, 128),
    # GCC 14.2 crashes while expanding some of these, before snug runs.
    "rvv-mf2": _rvv("mf2", 4, 256),
}


@dataclass
class Outcome:
    ran: int = 0
    changed: int = 0  # The changes that snug reported.
    wrong: list[str] = field(default_factory=list)


class StockCrash(RuntimeError):
    """GCC crashes without snug too, in the kernel with this seed."""

    def __init__(self, seed: int) -> None:
        super().__init__(f"stock GCC crashes in k{seed}")
        self.seed = seed


def run(*command: str | Path) -> str:
    done = subprocess.run(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          timeout=900, check=False)
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{done.stdout[-3000:]}")
    return done.stdout


def qemu_for(machine: Machine) -> str:
    if machine.isa != "sme2":
        return f"qemu-{machine.target}"
    # Debian 13's qemu does not know SME2.
    fetch = HERE.parents[2] / "tools/setup/debian-fetch"
    return run(fetch, "binary", "qemu-user", "forky").splitlines()[-1] + "/usr/bin/qemu-aarch64"


def compile_kernels(command: Sequence[str | Path]) -> str:
    try:
        return run(*command)
    except RuntimeError:
        try:
            run(*(word for word in command if not str(word).startswith(("-fplugin", "-fopt-info"))))
        except RuntimeError as error:
            if crash := re.search(r"In function .k(\d+).:\n.*internal compiler error", str(error)):
                raise StockCrash(int(crash[1])) from None
        raise


def check(name: str, kernels: str, build: Path, settings: Sequence[Sequence[str]],
          folder: Path) -> Outcome:
    """Checks the text KERNELS once with each of SETTINGS: snug's options, or GCC's flags."""
    machine = MACHINES[name]
    gcc = [f"{machine.target}-linux-gnu-gcc-{os.environ.get('GCC_VERSION', '14')}", f"-I{HERE}"]
    source = folder / "kernels.c"
    source.write_text(kernels)
    objects = [folder / f"{part}.o" for part in ("reference", "driver", "caller", "kernels")]
    run(*gcc, "-include", "scalar.h", "-c", source, "-o", objects[0])
    run(*gcc, "-O1", "-c", HERE / "driver.c", "-o", objects[1])
    run(*gcc, *machine.flags, "-O1", "-c", HERE / "caller.c", "-o", objects[2])
    outcome = Outcome(ran=kernels.count("KERNEL("))
    for setting in settings:
        flags = [word if word.startswith("-") else f"-fplugin-arg-snug-{word}"
                 for word in ("verify", *setting)]
        remarks = compile_kernels([
            *gcc, *machine.flags, "-O2", f"-fplugin={build / machine.target}/snug.so", "-fopt-info",
            *flags, "-include", f"{machine.isa}.h", "-c", source, "-o", objects[3]])
        outcome.changed += remarks.count("snug:")
        run(*gcc, "-static", *objects, "-o", folder / "program")
        wrong = set()
        for elements, cpu in machine.cpus.items():
            *failures, last = run(qemu_for(machine), "-cpu", cpu, folder / "program",
                                  str(elements)).splitlines()
            if last != f"ran {outcome.ran}":
                raise RuntimeError(f"the driver ended with '{last}'")
            wrong |= {line.split()[1] for line in failures}
        outcome.wrong += [f"{name} {kernel} {' '.join(setting)}" for kernel in sorted(wrong)]
    return outcome


def check_seeds(name: str, seeds: Sequence[int], arguments: argparse.Namespace,
                folder: Path) -> Outcome:
    """Leaves out the generated kernels on which stock GCC crashes."""
    kernels = (arguments.source.read_text() if arguments.source
               else write_file(MACHINES[name].isa, arguments.branchy, seeds))
    try:
        return check(name, kernels, arguments.build.resolve(), arguments.settings or [[]], folder)
    except RuntimeError as error:
        if isinstance(error, StockCrash) and not arguments.source and len(seeds) > 1:
            print(f"skipped: {name}: {error}", flush=True)
            others = [seed for seed in seeds if seed != error.seed]
            return check_seeds(name, others, arguments, folder)
        return Outcome(wrong=[f"{name} k{seeds[0]} to k{seeds[-1]}: {error}"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("machines", nargs="+", choices=MACHINES)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--branchy", action="store_true", help="stress if/else arms")
    parser.add_argument("--count", type=int, default=1000, help="kernels for each machine")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first kernel")
    parser.add_argument("--with", dest="settings", action="append", type=str.split,
                        metavar="OPTIONS", help="compile with these; repeat for more runs")
    parser.add_argument("--keep", type=Path, help="work in this folder, and leave it")
    parser.add_argument("--source", type=Path, help="check this file's kernels, not random ones")
    arguments = parser.parse_args()
    end, failed = arguments.first + (1 if arguments.source else arguments.count), False
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        for name in arguments.machines:
            total = Outcome()
            for first in range(arguments.first, end, KERNELS_PER_FILE):
                seeds = range(first, min(first + KERNELS_PER_FILE, end))
                outcome = check_seeds(name, seeds, arguments, folder)
                for kernel in outcome.wrong:
                    print(f"wrong: {kernel}", flush=True)
                total = Outcome(total.ran + outcome.ran, total.changed + outcome.changed,
                                total.wrong + outcome.wrong)
            print(f"{name}: {total.ran} kernels, {total.changed} changes by snug, "
                  f"{len(total.wrong)} wrong", flush=True)
            failed |= bool(total.wrong)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
