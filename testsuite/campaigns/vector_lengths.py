"""Chooses the emulated machines whose vector lengths and extensions suit a program's flags."""

import re
from collections.abc import Sequence

from rig import Machine


def last_value(option: str, flags: Sequence[str]) -> str:
    values = [flag.partition("=")[2] for flag in flags if flag.startswith(f"{option}=")]
    return values[-1] if values else ""


def arm_machines(flags: Sequence[str]) -> list[Machine]:
    bits = last_value("-msve-vector-bits", flags)
    has_sve = re.search("sve|armv9|neoverse", " ".join(flags))
    lengths = [int(bits)] if bits.isdecimal() else [128, 512] if has_sve else [128]
    return [Machine(f"max,pauth=off,sve-default-vector-length={length // 8}") for length in lengths]


def riscv_machines(flags: Sequence[str]) -> list[Machine]:
    isa = last_value("-march", flags)
    least = max([128, *map(int, re.findall(r"zvl(\d+)b", isa))])
    is_scalable = re.match(r"rv64[a-z]*v", isa) and last_value("-mrvv-vector-bits", flags) != "zvl"
    # qemu's "max" has no vendor's extensions, and no vector is longer than 1024 bits.
    vendors = "".join(f",{name}=true" for name in re.findall(r"xthead[a-z]+", isa))
    return [Machine(f"max,vlen={length},rvv_ta_all_1s=true,rvv_ma_all_1s=true{vendors}")
            for length in ([least, min(4 * least, 1024)] if is_scalable else [least])]


def machines_for(target: str, flags: Sequence[str]) -> tuple[Machine, ...]:
    """Code for a fixed length runs on just that length, and scalable code on two."""
    choose = {"aarch64": arm_machines, "riscv64": riscv_machines}.get(target)
    return tuple(choose(flags)) if choose else (Machine(),)
