"""Puts statements into functions that have more live values than registers, and calls on some
paths. There snug chooses the registers, in place of IRA.

The statements may use the pointers p and end into "nodes", and the pointer w into a row.
"""

import random
from collections.abc import Callable

from hashed_kernels import NODES, Kernel

# Takes the dice, and a function that names one of the live values.
Statement = Callable[[random.Random, Callable[[], str]], str]
LIVE_VALUES = {"s390x": (6, 14), "aarch64": (10, 24), "riscv64": (10, 24), "x86_64": (5, 14)}
LEVELS = ["-O2", "-O2", "-O2", "-O2 -fno-tree-vectorize", "-O3", "-Os"]


def kernel(dice: random.Random, name: str, live: int, statement: Statement) -> Kernel:
    def value() -> str:
        return f"v{dice.randrange(live)}"

    def sometimes(chance: float) -> str:
        return statement(dice, value) if dice.random() < chance else ""

    def arm() -> str:
        if dice.random() < 0.4:
            return f"report ({value()});" + "".join(
                f" {value()}++;" for _ in range(dice.randrange(5)))
        return f"{value()} += {value()}; {value()} ^= {value()}; {sometimes(0.3)}"

    values = [f"v{number}" for number in range(live)]
    return ("\n".join([
        f"u64\n{name} (struct node *p, struct node *end, u64 *w, const u64 *in, int n)\n{{",
        *(f"  u64 {each} = in[{number}];" for number, each in enumerate(values)),
        f"  {sometimes(0.7)}",
        "  for (int t = 0; t < n; t++)\n    switch (in[t & 31] & 7)\n      {",
        *(f"      case {number}: {arm()} break;" for number in range(dice.randint(4, 8))),
        f"      }}\n  {sometimes(0.3)}\n  return {' + '.join(values)};\n}}\n"]),
        f"report ({name} (nodes + 8, nodes + {NODES - 8}, (u64 *) rows[1], "
        "(u64 *) rows[2], 40));")


def kernels(dice: random.Random, target: str, count: int, statement: Statement) -> list[Kernel]:
    return [kernel(dice, f"k{number}", dice.randint(*LIVE_VALUES[target]), statement)
            for number in range(count)]
