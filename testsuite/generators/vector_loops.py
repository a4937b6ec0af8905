"""Writes plain loops for GCC to vectorize, of mixed widths and with values that live after them.

Narrow values beside wide ones give unpacked vectors, and interleaved accesses give tuples.
"""

import random

from hashed_kernels import ROW_BYTES, Kernel

INTEGERS = [f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 32, 64, 64)]
MOST_STEPS = ROW_BYTES // 8 // 4
CPUS = {
    "s390x": ["-march=z13", "-march=z15", "-march=z16"],
    "aarch64": ["-march=armv8-a", "-march=armv8.2-a+sve", "-mcpu=neoverse-v2",
                "-march=armv9-a -msve-vector-bits=128",
                *(f"-march={cpu} -msve-vector-bits={bits}"
                  for cpu in ("armv8.2-a+sve", "armv9-a") for bits in (256, 512))],
    "riscv64": [f"-march={isa} -mrvv-vector-bits={bits} -mrvv-max-lmul={lmul}"
                for isa, bits in [("rv64gcv", "scalable"), ("rv64gcv_zvbb", "scalable"),
                                  ("rv64gcv", "zvl"), ("rv64gcv_zvl256b", "zvl")]
                for lmul in ("m1", "m2", "dynamic")],
    "x86_64": ["-march=x86-64", "-march=x86-64-v2", "-march=x86-64-v3"],
}
LEVELS = ["-O2", "-O2 -fvect-cost-model=dynamic", "-O3", "-O2 -fno-vect-cost-model"]


class Loop:
    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        # The type of each array, and how many of its elements one iteration takes.
        self.inputs = [self.array(INTEGERS) for _ in range(dice.randint(1, 3))]
        self.outputs = [self.array([*INTEGERS, "float", "double"])
                        for _ in range(dice.randint(1, 2))]
        self.values: list[str] = []
        self.results: list[str] = []
        self.before: list[str] = []
        self.body: list[str] = []

    def array(self, types: list[str]) -> tuple[str, int]:
        return self.dice.choice(types), self.dice.choice([1, 1, 2, 3, 4])

    def element(self) -> str:
        number = self.dice.randrange(len(self.inputs))
        group = self.inputs[number][1]
        return f"in{number}[{group} * i + {self.dice.randrange(group)}]"

    def operand(self) -> str:
        is_known = self.values and self.dice.random() < 0.4
        return self.dice.choice(self.values) if is_known else self.element()

    def expression(self) -> str:
        a, b, small = self.operand(), self.operand(), self.dice.randint(1, 7)
        return self.dice.choice([
            f"{a} * {small} + 1", f"{a} * {small} + 1", f"{a} + {b}", f"{a} - {b}", f"{a} * {b}",
            f"{a} ^ {b}", f"{a} >> {small}", f"{a} + i", f"{a} < {b} ? {a} : {b}",
            f"{a} & {small} ? {b} : {small}", f"(int64_t) {a} * {b}",
            f"(int32_t) ((int16_t) {a} * 0.75{self.dice.choice(['', 'f'])})"])

    def define(self) -> None:
        """Most values are read after the loop."""
        name, value = f"x{len(self.before)}", self.expression()
        self.before.append(f"{self.dice.choice(INTEGERS)} {name} = {self.dice.randrange(3)};")
        kind = self.dice.random()
        if kind < 0.7:
            self.body.append(f"{name} = {value};")
            self.values.append(name)
        else:
            self.body.append(self.dice.choice([
                f"{name} += {value};", f"{name} ^= {value};",
                f"if ({self.element()} & 4) {name} = {self.operand()};",
                f"{{ __typeof ({name}) t = {value}; {name} = t > {name} ? t : {name}; }}"]))
        if kind > 0.1:
            self.results.append(name)

    def kernel(self, name: str) -> Kernel:
        for _ in range(self.dice.choice([1, 1, 2, 3, 5])):
            self.define()
        for number, (_, group) in enumerate(self.outputs):
            self.body += [f"out{number}[{group} * i + {field}] = "
                          f"{self.dice.choice([self.operand, self.operand, self.expression])()};"
                          for field in range(group)]
        arrays = [f"{qualifier}{element} *restrict {stem}{number}"
                  for qualifier, stem, some in [("const ", "in", self.inputs),
                                                ("", "out", self.outputs)]
                  for number, (element, _) in enumerate(some)]
        steps = self.dice.choice(["n", str(self.dice.randint(5, MOST_STEPS)), "64", "100"])
        result = " + 3 * ".join(self.results) or "0"
        returned = self.before[-1].split()[0] if len(self.results) == 1 else "u64"
        rows = "".join(f"(void *) rows[{row}], " for row in range(len(arrays)))
        return ("\n".join([
            f"{returned}\n{name} ({', '.join(arrays)}, int n)\n{{",
            *(f"  {line}" for line in self.before), f"  for (int i = 0; i < {steps}; i++)\n    {{",
            *(f"      {line}" for line in self.body), f"    }}\n  return {result};\n}}\n"]),
            " ".join(f"report ({name} ({rows}{count}));"
                     for count in (3, self.dice.randint(20, MOST_STEPS))))


def kernels_and_flags(seed: int, target: str, count: int) -> tuple[list[Kernel], list[str]]:
    dice = random.Random(f"{seed} {target}")
    flags = f"{dice.choice(LEVELS)} {dice.choice(CPUS[target])} -fwrapv".split()
    return [Loop(dice).kernel(f"k{n}") for n in range(count)], flags
