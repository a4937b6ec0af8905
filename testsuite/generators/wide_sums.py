"""Writes 128-bit sums and products whose halves go their own ways, under register pressure."""

import random
from collections.abc import Callable

import crowded
from hashed_kernels import Kernel

CPUS = {
    "s390x": ["-march=z196", "-march=z13", "-march=z16"],
    "aarch64": ["-march=armv8-a"],
    "riscv64": ["-march=rv64gc"],
    "x86_64": ["-march=x86-64", "-march=x86-64-v3"],
}
NUMBERS = ["1", "(U) -1", "(U) ~0ul", "((U) 1 << 64)", "((U) 5 << 70 | 0x8000000000000003)"]


def sums(dice: random.Random, value: Callable[[], str]) -> str:
    """a and b live round a loop."""
    def name() -> str:
        return dice.choice("ab")

    def word() -> str:
        return dice.choice([value(), f"~{value()}", f"-({value()} & 1ul)",
                            f"w[{dice.randrange(8)} + i]", f"(u64) {name()}",
                            f"(u64) ({name()} >> 64)"])

    def term() -> str:
        return dice.choice([name(), f"(U) {word()}", f"(U) {word()}", f"(U) {word()} * {word()}",
                            f"(U) {word()} * {word()}", f"({name()} >> 64)", dice.choice(NUMBERS),
                            f"({name()} & {dice.choice(NUMBERS)})"])

    def total() -> str:
        return " + ".join(term() for _ in range(dice.randint(2, 4)))

    def statement() -> str:
        if dice.random() < 0.05:
            return dice.choice([f"{name()} -= {term()};", f"{value()} += {name()} >> 51;",
                                f"{value()} += a < b;"])
        guard = dice.choice(["", "", f"if ({word()} > {word()}) "])
        return guard + dice.choice([
            f"{name()} = {total()};", f"{name()} = {total()};", f"{name()} += {term()};",
            f"{{ u64 y = {word()}; {value()} += y + (u64) (({total()}) >> 64) < y; }}",
            f"{value()} ^= {word()};", f"w[i] = {word()};", f"report ((uint8_t) {name()});"])

    body = " ".join(statement() for _ in range(dice.randint(2, 6)))
    return (f"{{ typedef unsigned __int128 U; U a = {value()}, b = (U) {value()} + ~{value()}; "
            f"for (int i = {value()} & 7; i > 0; i--) {{ {body} }} "
            f"{value()} += a; {value()} ^= a >> 64; {value()} -= b; {value()} += b >> 64; }}")


def kernels_and_flags(seed: int, target: str, count: int) -> tuple[list[Kernel], list[str]]:
    dice = random.Random(f"{seed} {target}")
    flags = f"{dice.choice(crowded.LEVELS)} {dice.choice(CPUS[target])} -fno-strict-aliasing"
    return crowded.kernels(dice, target, count, sums), flags.split()
