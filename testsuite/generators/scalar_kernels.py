"""Writes a C program of random kernels with many live values, which checks its own results.

The kernels mix integer and floating-point arithmetic with loads and stores through pointers that
may overlap or advance, calls, branches and loops. GMP and MPFR compute the expected bits while the
program is written, so the oracle is no compiler. Compile with -ffp-contract=off.
"""

import argparse
import operator
import random
import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import gmpy2  # type: ignore[import-not-found,import-untyped,unused-ignore]

SLOTS = 24  # What one pointer reaches. The arrays are twice as long.
MASK = gmpy2.mpz(2) ** 64 - 1
DOUBLE, SINGLE = gmpy2.ieee(64), gmpy2.ieee(32)
MAX_STEPS = 5  # Three trips of these, from slot 7, stay within SLOTS.
KINDS = ("pressure", "aliasing", "calls", "branches")

PRELUDE = f"""typedef unsigned long long u64;
enum {{ SIZE = {2 * SLOTS} }};
u64 integers[SIZE];
double reals[SIZE];

__attribute__ ((noipa)) u64 swap (u64 *place, u64 x) {{ u64 old = *place; *place = x; return old; }}
__attribute__ ((noipa, pure)) u64 peek (u64 x) {{ return integers[x % SIZE]; }}
__attribute__ ((noipa, const)) double mean (double x, double y) {{ return (x + y) * 0.5; }}
__attribute__ ((noipa)) u64 many (u64 a, u64 b, u64 c, u64 d, u64 e, u64 f, u64 g, u64 h, u64 i)
{{
  return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i;
}}

typedef void kernel (u64 *, u64 *, double *, double *, int);

__attribute__ ((noipa, optimize ("O0"))) static int
wrong (int number, kernel *run, int offset, int trips, u64 expected)
{{
  u64 hash = 0, bits;
  for (int i = 0; i < SIZE; i++)
    {{
      integers[i] = (i + 1) * 0x9e3779b97f4a7c15ULL;
      reals[i] = (int) (integers[i] >> 40) * 0x1p-23 + 0.5;
    }}
  run (integers, integers + offset, reals, reals + offset, trips);
  for (int i = 0; i < SIZE; i++)
    {{
      __builtin_memcpy (&bits, &reals[i], 8);
      hash = (hash ^ hash >> 29 ^ integers[i]) * 0x100000001b3ULL;
      hash = (hash ^ hash >> 29 ^ bits) * 0x100000001b3ULL;
    }}
  if (hash != expected)
    __builtin_printf ("kernel %d is wrong\\n", number);
  return hash != expected;
}}
"""


class NotFinite(Exception):
    """The bits of a NaN differ between targets, so a kernel that could make one is dropped."""


@dataclass(eq=False)
class Machine:
    offset: int
    trips: int
    integers: list[Any] = field(default_factory=lambda: [
        gmpy2.mpz(i + 1) * 0x9e3779b97f4a7c15 & MASK for i in range(2 * SLOTS)])
    variables: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.reals = [DOUBLE.add(DOUBLE.div(gmpy2.mpfr(x >> 40), 2 ** 23), 0.5)
                      for x in self.integers]

    def locate(self, pointer: str, index: int) -> tuple[list[Any], int]:
        return (self.integers if pointer in "pq" else self.reals,
                index + (self.offset if pointer in "qy" else 0))

    def hash(self) -> int:
        result = gmpy2.mpz(0)
        for integer, real in zip(self.integers, self.reals):
            for bits in integer, *struct.unpack("Q", struct.pack("d", float(real))):
                result = (result ^ result >> 29 ^ bits) * 0x100000001b3 & MASK
        return int(result)


@dataclass(eq=False)
class Code:
    """An expression or a statement: its C text, and what it does."""

    text: str
    run: Callable[[Machine], Any]


@dataclass(eq=False)
class Place(Code):
    locate: Callable[[Machine], tuple[Any, Any]]


def place(text: str, locate: Callable[[Machine], tuple[Any, Any]]) -> Place:
    return Place(text, lambda machine: operator.getitem(*locate(machine)), locate)


def variable(name: str) -> Place:
    return place(name, lambda machine: (machine.variables, name))


def element(pointer: str, index: Code) -> Place:
    return place(f"{pointer}[{index.text}]",
                 lambda machine: machine.locate(pointer, int(index.run(machine))))


def next_element() -> Place:
    """Some targets do this with an auto-increment."""
    def locate(machine: Machine) -> tuple[list[Any], int]:
        machine.variables["(w - p)"] += 1
        return machine.locate("p", int(machine.variables["(w - p)"]))

    return place("*++w", locate)


def constant(value: int) -> Code:
    return Code(f"{value}ULL", lambda _: gmpy2.mpz(value))


def apply(form: str, function: Callable[..., Any], *operands: Code) -> Code:
    return Code(form.format(*(operand.text for operand in operands)),
                lambda machine: function(*(operand.run(machine) for operand in operands)))


def assign(target: Place, source: Code) -> Code:
    def run(machine: Machine) -> None:
        value = source.run(machine)
        if isinstance(value, gmpy2.mpfr) and not gmpy2.is_finite(value):
            raise NotFinite
        container, key = target.locate(machine)
        container[key] = value if isinstance(value, gmpy2.mpfr) else value & MASK

    return Code(f"  {target.text} = {source.text};\n", run)


def sequence(statements: list[Code]) -> Code:
    return Code("".join(statement.text for statement in statements),
                lambda machine: [statement.run(machine) for statement in statements])


INTEGER_OPERATIONS: list[tuple[str, Callable[..., Any]]] = [
    ("{} + {}", operator.add),
    ("{} - {} * {}", lambda a, b, c: a - b * c),
    ("{} ^ {} >> 7", lambda a, b: a ^ b >> 7),
    ("({0} << 13 | {0} >> 51) + {1}", lambda a, b: (a << 13 | a >> 51) + b),
    ("{} + ({} < {})", lambda a, b, c: a + (b < c)),
    ("{} + (int) {}", lambda a, b: a + (b + 2 ** 31) % 2 ** 32 - 2 ** 31),
    ("{} + {} % ({} >> 20 | 1)", lambda a, b, c: a + b % (c >> 20 | 1)),
    ("{} ^ ({} & 16 ? {} : 77)", lambda a, b, c: a ^ (c if b & 16 else 77)),
    ("{} * 0x2545f4914f6cdd1dULL + {}", lambda a, b: a * 0x2545f4914f6cdd1d + b),
]
REAL_OPERATIONS: list[tuple[str, Callable[..., Any]]] = [
    ("{} + {}", DOUBLE.add),
    ("{} - {}", DOUBLE.sub),
    ("{} * 0.625 + {}", lambda a, b: DOUBLE.add(DOUBLE.mul(a, 0.625), b)),
    ("{} * {}", DOUBLE.mul),
    ("{} / {}", DOUBLE.div),
    ("__builtin_fma ({}, {}, {})", DOUBLE.fma),
    ("(float) {} + (float) {}", lambda a, b: SINGLE.add(SINGLE.plus(a), SINGLE.plus(b))),
]


class Kernel:
    def __init__(self, chance: random.Random, kind: str) -> None:
        self.chance, self.kind = chance, kind
        # One bank overflows, even where it has 32 registers.
        sizes = [chance.randint(14, 36), chance.randint(3, 6)]
        chance.shuffle(sizes)
        self.integers = [variable(f"i{n}") for n in range(sizes[0])]
        self.reals = [variable(f"r{n}") for n in range(sizes[1])]
        self.overlaps = kind != "pressure"
        self.steps_left = MAX_STEPS
        self.body = self.whole()

    def memory(self, target: Place) -> Place:
        pointer = self.chance.choice("pq" if target in self.integers else "xy")
        if self.kind == "aliasing" and self.chance.random() < 0.3:
            return element(pointer, apply("{} >> 61", lambda a: a >> 61, self.integer()))
        return element(pointer, constant(self.chance.randrange(SLOTS)))

    def integer(self) -> Place:
        return self.chance.choice(self.integers)

    def arithmetic(self, target: Place) -> Code:
        is_integer = target in self.integers
        form, function = self.chance.choice(INTEGER_OPERATIONS if is_integer else REAL_OPERATIONS)
        others = [other for other in (self.integers if is_integer else self.reals)
                  if other is not target]
        operands = [target, *self.chance.sample(others, 2)][:form.count("{}") or 2]
        if self.chance.random() < (0.5 if self.kind == "aliasing" else 0.1):
            operands[1] = self.memory(target)
        return assign(target, apply(form, function, *operands))

    def call(self, target: Place) -> Code:
        if target in self.reals:
            return assign(target, apply("mean ({}, {})", lambda a, b: DOUBLE.mul(
                DOUBLE.add(a, b), 0.5), target, self.chance.choice(self.reals)))
        cell, other = self.memory(target), self.integer()
        old = variable("old")
        swap = sequence([assign(old, cell), assign(cell, target), assign(target, old)])
        return self.chance.choice([
            Code(f"  {target.text} = swap (&{cell.text}, {target.text});\n", swap.run),
            assign(target, Code(f"{target.text} + peek ({other.text})", lambda machine: (
                target.run(machine) + machine.integers[other.run(machine) % (2 * SLOTS)]))),
            assign(target, apply(f"many ({', '.join(['{}'] * 9)})",
                                 lambda *values: sum(n * x for n, x in enumerate(values, 1)),
                                 target, *(self.integer() for _ in range(8))))])

    def branch(self) -> Code:
        test = apply("{} & 256", lambda a: a & 256, self.integer())
        yes, no = (self.statements(self.chance.randint(1, 4), nested=True) for _ in range(2))
        return Code(f"  if ({test.text}) {{\n{yes.text}  }} else {{\n{no.text}  }}\n",
                    lambda machine: (yes if test.run(machine) else no).run(machine))

    def statement(self, nested: bool) -> Code:
        target, draw = self.chance.choice(self.integers + self.reals), self.chance.random()
        if draw < 0.15 and self.kind == "calls":
            return self.call(target)
        if draw < 0.1 and self.kind == "branches" and not nested:
            return self.branch()
        if 0.4 < draw < 0.55 and target in self.integers and self.steps_left:
            self.steps_left -= 1
            return self.chance.choice([
                assign(next_element(), target),
                assign(target, apply("{} + {}", operator.add, target, next_element()))])
        if draw > (0.7 if self.kind == "aliasing" else 0.92):
            return assign(self.memory(target), target)
        if 0.66 < draw < 0.7 and target in self.reals:
            return assign(target, apply("{} + (int) ({} >> 60)",
                                        lambda a, b: DOUBLE.add(a, b >> 60),
                                        target, self.integer()))
        return self.arithmetic(target)

    def statements(self, count: int, nested: bool = False) -> Code:
        return sequence([self.statement(nested) for _ in range(count)])

    def whole(self) -> Code:
        homes = [(value, element(pointers[n // SLOTS], constant(n % SLOTS)))
                 for values, pointers in ((self.integers, "pq"), (self.reals, "xy"))
                 for n, value in enumerate(values)]
        work = self.statements(self.chance.randint(20, 40))
        loop = Code(f"  do {{\n{work.text}  }} while (--trips);\n",
                    lambda machine: [work.run(machine) for _ in range(machine.trips)])
        first, walked = self.integers[0], variable("(w - p)")
        start = Code(f"  u64 *w = p + ({first.text} >> 61);\n",
                     assign(walked, apply("{}", lambda a: a >> 61, first)).run)
        return sequence([*(assign(value, home) for value, home in homes), start,
                         loop if self.chance.random() < 0.25 else work,
                         assign(first, apply("{} + {}", operator.add, first, walked)),
                         *(assign(home, value)
                           for value, home in self.chance.sample(homes, len(homes)))])

    def definition(self, name: str) -> str:
        star = "*" if self.overlaps else "*__restrict "
        return (f"\n__attribute__ ((noipa)) void\n{name} (u64 {star}p, u64 {star}q, double {star}x,"
                f" double {star}y, int trips)\n{{\n"
                f"  u64 {', '.join(value.text for value in self.integers)};\n"
                f"  double {', '.join(value.text for value in self.reals)};\n{self.body.text}}}\n")

    def check(self, number: int, offset: int) -> str:
        machine = Machine(offset, self.chance.randint(1, 3))
        self.body.run(machine)
        return (f"  failed |= wrong ({number}, kernel_{number}, {offset}, {machine.trips}, "
                f"{machine.hash():#x}ULL);\n")


def program(seed: int, count: int) -> str:
    chance = random.Random(seed)
    definitions: list[str] = []
    checks: list[str] = []
    while (number := len(definitions)) < count:
        kernel = Kernel(chance, KINDS[number % len(KINDS)])
        offsets = [SLOTS, *([0, chance.randint(1, 8)] if kernel.overlaps else [])]
        try:
            checks += [kernel.check(number, offset) for offset in offsets]
        except NotFinite:
            continue
        definitions.append(kernel.definition(f"kernel_{number}"))
    return "".join([PRELUDE, *definitions, '\n__attribute__ ((optimize ("O0"))) int\nmain (void)\n',
                    "{\n  int failed = 0;\n", *checks, "  return failed;\n}\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int, help="how many kernels")
    arguments = parser.parse_args()
    print(program(arguments.seed, arguments.count), end="")


if __name__ == "__main__":
    main()
