"""Writes walks of pointers that GCC turns into auto-increments, under register pressure.

Many of them store or load a copy of the pointer itself, which must not share its register.
"""

import random
from collections.abc import Callable

import crowded
from hashed_kernels import Kernel

CPUS = {
    "s390x": ["-march=z196", "-march=z16"],
    "aarch64": ["-march=armv8-a", "-march=armv8-a", "-mcpu=cortex-a53", "-mcpu=neoverse-v2"],
    "riscv64": ["-march=rv64gc_xtheadmemidx", "-march=rv64gc_xtheadmemidx_xtheadmempair",
                "-march=rv64gc_xtheadba_xtheadmemidx -mtune=thead-c906"],
    "x86_64": ["-march=x86-64", "-march=x86-64-v3"],
}


def walk_of_nodes(dice: random.Random, value: Callable[[], str]) -> str:
    """q is where the walk was, and the moving pointer where it is now."""
    moving, limit, step = dice.choice([("p", "end", "++"), ("end", "p", "--")])
    # A walk on a copy leaves something for the next one.
    start = dice.choice(["", f"struct node *r = {moving}; "])
    moving = "r" if start else moving
    accesses = [
        f"{moving}->link = q;", f"{moving}->link = q;", f"q->link = {moving};", "q->link = q;",
        f"{moving}->link = {moving};", f"{value()} += {moving}->link->key;",
        f"{value()} ^= q->link - q;", f"q->key = {value()};",
        f"*{moving} = (struct node) {{ q, {value()} }};", f"{value()} += q->key;"]
    body = " ".join(dice.sample(accesses, dice.choice([1, 1, 2])))
    head = dice.choice(["while", "while", "while", "if"])
    return (f"{{ {start}{head} ({moving} != {limit}) "
            f"{{ struct node *q = {moving}{step}; {body} }} }}")


def walk_of_numbers(dice: random.Random, value: Callable[[], str]) -> str:
    element = dice.choice(["uint8_t", "int8_t", "int16_t", "uint32_t", "int32_t", "u64"])
    a, b = (dice.choice([f"*{name}++", f"*++{name}", f"*{name}--", f"*--{name}",
                         f"*({name} += {dice.randint(2, 4)})"]) for name in "ab")
    body = dice.choice([f"{a} = {b};", f"{value()} += {a};", f"{a} = {value()}++;",
                        f"{value()} ^= {a} * (u64) {b};", f"{a} = {b} + {value()};"])
    after = dice.choice(["", f"{value()} += a - b;", f"{value()} += *a;"])
    return (f"{{ typedef {element} __attribute__ ((may_alias)) T; "
            "T *a = (T *) (w + 100), *b = (T *) (w + 300); "
            f"for (int i = {value()} & 15; i > 0; i--) {body} {after} }}")


def walk(dice: random.Random, value: Callable[[], str]) -> str:
    return dice.choice([walk_of_nodes, walk_of_nodes, walk_of_numbers])(dice, value)


def kernels_and_flags(seed: int, target: str, count: int) -> tuple[list[Kernel], list[str]]:
    dice = random.Random(f"{seed} {target}")
    flags = f"{dice.choice(crowded.LEVELS)} {dice.choice(CPUS[target])} -fno-strict-aliasing"
    return crowded.kernels(dice, target, count, walk), flags.split()
