"""Writes bytes, halfwords and words that are loaded, joined, compared and extended both ways, under
register pressure."""

import random
from collections.abc import Callable

import crowded
from hashed_kernels import Kernel

CPUS = {
    "s390x": ["-march=z196", "-march=z13", "-march=z16", "-march=z16"],
    "aarch64": ["-march=armv8-a"],
    "riscv64": ["-march=rv64gc", "-march=rv64gc", "-march=rv64gc_zba_zbb_zbs_zicond"],
    "x86_64": ["-march=x86-64"],
}
TYPES = ["uint8_t", "uint8_t", "int8_t", "uint16_t", "int16_t", "uint32_t", "int32_t"]
NUMBERS = [0, 0, 1, 7, 92, 127, 128, 200, 255, 256, 32767, 32768, 65535, 123456, -1, -128]


def narrow(dice: random.Random, value: Callable[[], str]) -> str:
    """a, b and c live round a loop, and each statement may be skipped."""
    def name() -> str:
        return dice.choice("abc")

    def memory() -> str:
        index = dice.choice([f"{value()} & 63", f"(uint8_t) {name()}", "i"])
        return f"(({dice.choice(TYPES)} *) w)[{index}]"

    def leaf() -> str:
        return dice.choice([name(), name(), f"({dice.choice(TYPES)}) {name()}", memory(), memory(),
                            value(), str(dice.choice(NUMBERS))])

    def expression() -> str:
        return dice.choice([
            leaf(), leaf(), leaf(), f"(uint32_t) {leaf()} {dice.choice('+-&|^')} {leaf()}",
            f"{leaf()} {dice.choice('&|^')} {leaf()}", f"~{leaf()}",
            f"{leaf()} >> {dice.choice([1, 7, 8, 16, 24, 31])}",
            f"(uint32_t) {leaf()} << {dice.choice([1, 3, 8, 16, 24])}",
            f"__builtin_bswap16 ({leaf()})", f"{test()} ? {leaf()} : {leaf()}"])

    def test() -> str:
        return (f"{dice.choice([name(), memory()])} {dice.choice(['==', '!=', '<', '>'])} "
                f"{dice.choice([name(), *map(str, NUMBERS)])}")

    def statement() -> str:
        guard = dice.choice(["", f"if ({test()}) "])
        return guard + dice.choice([
            f"{name()} = {expression()};", f"{name()} = {leaf()};", f"{name()} = {memory()};",
            f"{value()} += {expression()};", f"{value()} ^= {name()};", f"{memory()} = {name()};",
            f"{value()} = ({value()} & ~0xfful) | (uint8_t) {memory()};", f"report ({name()});"])

    shared = dice.choice(TYPES)
    starts = "".join(f"{dice.choice([shared, dice.choice(TYPES)])} {each} = "
                     f"{dice.choice([value(), '0', '-1', f'(({shared} *) w)[3]'])}; "
                     for each in "abc")
    body = " ".join(statement() for _ in range(dice.randint(3, 7)))
    return (f"{{ {starts}for (int i = {value()} & 15; i > 0; i--) {{ {body} }} "
            f"{value()} += a; {value()} ^= b; {value()} -= c; }}")


def kernels_and_flags(seed: int, target: str, count: int) -> tuple[list[Kernel], list[str]]:
    dice = random.Random(f"{seed} {target}")
    flags = f"{dice.choice(crowded.LEVELS)} {dice.choice(CPUS[target])} -fno-strict-aliasing"
    return crowded.kernels(dice, target, count, narrow), flags.split()
