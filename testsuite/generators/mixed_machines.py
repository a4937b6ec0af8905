"""What mixed_blocks.py must know of each target: flags to compile with, and registers to spoil."""

import random
from dataclasses import dataclass


@dataclass(frozen=True)
class Bank:
    spoil: str  # An instruction that overwrites the register {0}.
    registers: list[str]


@dataclass(frozen=True)
class Machine:
    cpus: list[str]
    # Those of Linux's flags under which a program can still call the C library.
    linux: list[str]
    integers: Bank
    floats: Bank
    # Registers that GCC may need for itself, and that an asm may take once it no longer does.
    spare_at_end: list[str]
    most_statements: int = 45  # Fewer where an unaligned access can take many instructions.


def numbered(prefix: str, *ranges: range) -> list[str]:
    return [f"{prefix}{number}" for numbers in ranges for number in numbers]


MACHINES = {
    "s390x": Machine(
        ["-march=z900", "-march=z10", "-march=z196", "-march=z13", "-march=z14", "-march=z15",
         "-march=z16", "-march=z16"],
        [f"-march={cpu} -mbackchain -mpacked-stack -msoft-float" for cpu in ("z196", "z13", "z16")],
        Bank("lghi %%{0},-3", numbered("r", range(11))),
        Bank("lzdr %%{0}", numbered("f", range(16))), ["r13"]),
    "aarch64": Machine(
        ["-march=armv8-a", "-march=armv8-a -mstrict-align", "-mcpu=cortex-a53", "-mcpu=neoverse-v2",
         "-march=armv8.2-a+sve", "-march=armv8.8-a"],
        ["-mgeneral-regs-only -ffixed-x18 -mbranch-protection=pac-ret+bti"],
        Bank("mov {0}, -3", numbered("x", range(18), range(19, 29))),
        Bank("movi {0}.16b, 3", numbered("v", range(32))), ["x30"], 35),
    "riscv64": Machine(
        ["-march=rv64gc", "-march=rv64gcv", "-march=rv64gc_zba_zbb_zbs_zicond",
         "-march=rv64gcv_zba_zbb_zbs -mtune=generic-ooo",
         "-march=rv64gc_zbb_zbkb -mtune=sifive-7-series -mno-strict-align"],
        [f"-march={isa} -mstrict-align -mcmodel=medany -mno-save-restore"
         for isa in ("rv64gc", "rv64gc_zba_zbb")],
        Bank("li {0}, -3",
             numbered("t", range(7)) + numbered("a", range(8)) + numbered("s", range(1, 12))),
        Bank("fmv.d.x {0}, zero", numbered("f", range(32))), ["ra"], 22),
    "x86_64": Machine(
        ["-march=x86-64", "-march=x86-64-v2", "-march=x86-64-v3", "-march=x86-64-v3 -mtune=znver4",
         "-march=x86-64-v4", "-march=x86-64 -mtune=atom"],
        [f"-mno-sse -mno-mmx -mno-80387 -mno-red-zone -mskip-rax-setup {branches}"
         for branches in ("-fcf-protection=branch -fno-jump-tables", "-mindirect-branch=thunk")],
        Bank("mov $-3, %%{0}", ["rax", "rbx", "rcx", "rdx", "rsi", "rdi",
                                *numbered("r", range(8, 16))]),
        Bank("pcmpeqd %%{0}, %%{0}", numbered("xmm", range(16))), ["rbx"]),
}
LINUX = ("-fno-strict-aliasing -fno-strict-overflow -fno-omit-frame-pointer -fconserve-stack "
         "-fno-delete-null-pointer-checks -fno-allow-store-data-races -fstack-protector-strong "
         "-ftrivial-auto-var-init=zero -fno-PIE -no-pie")
HABITS = ["", "", "", "-fno-tree-vectorize", "-fno-tree-vectorize", "-fPIC", "-fno-PIE -no-pie",
          "-fno-omit-frame-pointer", "-fno-schedule-insns", "-fstack-clash-protection", "-g"]


def choose_flags(dice: random.Random, machine: Machine, like_linux: bool) -> list[str]:
    level = dice.choice(["-O2", "-O2", "-O2", "-O2", "-O3", "-Os"])
    rest = (f"{dice.choice(machine.linux)} {LINUX}" if like_linux
            else f"{dice.choice(machine.cpus)} {dice.choice(HABITS)}")
    return [level, "-ffp-contract=off", *rest.split()]
