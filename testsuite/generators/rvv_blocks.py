"""Writes RVV kernels without loops, full of effects that GCC's instruction patterns do not show.

These are the vl of a fault-only-first load, rounding modes, strides that leave the named memory,
arrays that share a stack slot, and restrict pointers that GCC replaces with an equal one.
"""

import random
from collections.abc import Callable

# TWIN equals P, and I equals J. X is 3, and PART is less than VL.
PARAMETERS = ("u32 *restrict p, const u32 *twin, long i, long j, u32 x, size_t vl, "
              "u32 *restrict out, const u32 *restrict in, size_t part, float *restrict reals, "
              "float f, float g")
SPAN = 32  # The most elements in a vector. Every machine has room for four in each register.


class Block:
    """Every value in the pool is defined up to vl."""

    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        self.registers = dice.choice([1, 1, 2, 4, 4, 8, 8])
        self.suffix = f"u32m{self.registers}"
        self.type = f"vuint32m{self.registers}_t"
        # Large groups overflow the bank, for liveness. Small ones leave room, for merge.
        count = 32 // self.registers + dice.randrange(4) if self.registers > 2 else 2
        self.pool = [f"v{number}" for number in range(count)]
        self.lines: list[str] = []
        self.stored = 0
        self.has_rounded = False

    def value(self) -> str:
        return self.dice.choice(self.pool)

    def loaded(self, address: str) -> str:
        return f"__riscv_vle32_v_{self.suffix} ({address}, vl)"

    def source(self) -> str:
        return f"in + {SPAN * self.dice.randrange(16)}"

    def store(self, value: str = "") -> None:
        self.stored += 1
        self.lines.append(
            f"__riscv_vse32 (out + {SPAN * self.stored}, {value or self.value()}, vl);")

    def absorb(self, value: str, length: str = "vl") -> None:
        to = self.value()
        self.lines.append(f"{to} = __riscv_vadd ({to}, {value}, vl);" if length == "vl" else
                          f"{to} = __riscv_vadd_tu ({to}, {to}, {value}, {length});")

    def compute(self) -> None:
        self.absorb(self.dice.choice([self.value(), self.value(), self.loaded(self.source()),
                                      f"__riscv_vmul ({self.value()}, x, vl)"]))

    def pause(self) -> None:
        for _ in range(self.dice.randrange(5)):
            self.compute()

    def fault_first(self) -> None:
        self.lines.append(f"{{ size_t got; {self.type} some = __riscv_vle32ff_v_{self.suffix} "
                          f"({self.source()}, &got, part);")
        self.pause()
        for _ in range(self.dice.randint(1, 3)):
            self.absorb("some", "got")
        self.lines.append("sum = sum * 3 + got; }")

    def scalar_real(self) -> None:
        # GCC 14 does not restore the rounding mode for scalar code, even at -O0.
        if not self.has_rounded:
            self.stored += 1
            self.lines.append(f"reals[{self.stored}] = " + self.dice.choice(
                ["f + g;", "f - g;", "g * g;", "f / g;", "sum | 0x70000001;"]))

    def round_reals(self) -> None:
        def real() -> str:
            return f"__riscv_vreinterpret_f32m{self.registers} ({self.value()})"

        self.scalar_real()
        self.pause()
        self.has_rounded = True
        mode = self.dice.choice(["RTZ", "RDN", "RUP", "RMM"])
        for _ in range(self.dice.randint(1, 4)):
            mode_argument = self.dice.choice([f"__RISCV_FRM_{mode}, "] * 3 + [""])
            operation = self.dice.choice([f"vfadd ({real()}, {real()}", f"vfmul ({real()}, g",
                                          f"vfcvt_f ({self.value()}"])
            self.absorb(f"__riscv_vreinterpret_{self.suffix} "
                        f"(__riscv_{operation}, {mode_argument}vl))")

    def round_integers(self) -> None:
        for _ in range(self.dice.randint(1, 3)):
            operation = self.dice.choice([f"vaaddu ({self.value()}, {self.value()}",
                                          f"vssrl ({self.value()}, 3"])
            self.absorb(f"__riscv_{operation}, {self.dice.randrange(4)}, vl)")

    def stride(self) -> None:
        step = self.dice.choice([-1, -1, -2, -40, 2, 40, 0])
        start = self.dice.randrange(3)

        def scalar_access() -> None:
            element = f"p[{start + step * self.dice.randint(1, 3)}]"
            self.lines.append(self.dice.choice([f"{element} = ++sum;", f"sum += {element};"]))

        scalar_access()
        self.pause()
        if step and self.dice.random() < 0.6:
            self.lines.append(f"__riscv_vsse32 (p + {start}, {4 * step}, {self.value()}, vl);")
        else:
            self.absorb(f"__riscv_vlse32_v_{self.suffix} (p + {start}, {4 * step}, vl)")
        self.pause()
        scalar_access()

    def local_arrays(self) -> None:
        """Divisions make an access late, so that it pays to move the next scope's above it."""
        late = self.value()
        escaped = (f"published = array; u32 *found = fill_published ({SPAN});"
                   f" {late} = {self.loaded('found + j / x')};")
        private = ["u32 *cell = array + i; *cell = x; sum += array[j] * array[j] / x;",
                   f"__riscv_vse32 (array + i / x, {self.value()}, vl); sum += array[j];",
                   f"__riscv_vse32 (array + i, {self.value()}, vl);"
                   f" {late} = __riscv_vadd ({late}, {self.loaded('array + j / x')}, vl);"]
        for body in (self.dice.choice([escaped, escaped, *private[1:]]),
                     self.dice.choice([private[0], *private])):
            self.lines.append(f"{{ u32 array[{SPAN}]; {body} }}")
        self.store(f"__riscv_vadd ({late}, sum, vl)")

    def equal_pointers(self) -> None:
        """Every access goes through P, whatever GCC makes of the comparison."""
        self.lines.append(self.dice.choice([
            "{ const u32 *from = twin == p ? p : twin;",
            f"u32 *from{len(self.lines)} = p + i; from{len(self.lines)}[{8 * SPAN}] = x;"
            f" if (p == first) {{ u32 *from = from{len(self.lines)};"]))
        for step in range(self.dice.randint(2, 3)):
            self.lines.append(f"__riscv_vse32 (p + {SPAN * (step + 1)}, __riscv_vmul "
                              f"({self.loaded(f'from + {SPAN * step}')}, x, vl), vl);")
        self.lines.append("}")

    def call(self) -> None:
        self.lines.append("sum = clobber (sum);")

    def text(self, name: str) -> tuple[str, str]:
        """Returns the kernel's definition, and a call of it."""
        effects: list[Callable[[], None]] = [
            self.fault_first, self.round_reals, self.round_integers, self.stride, self.local_arrays]
        if self.registers <= 2:
            effects += [self.equal_pointers] * 2
        chosen = self.dice.sample(effects, self.dice.randint(1, 2))
        self.lines = [f"{self.type} {value} = {self.loaded(f'in + {SPAN * number}')};"
                      for number, value in enumerate(self.pool)]
        actions = chosen * self.dice.randint(1, 2) + self.dice.choices(
            [self.compute, self.store, self.call], [12, 3, 1], k=len(self.pool))
        for action in self.dice.sample(actions, len(actions)):
            action()
        for value in self.pool:
            self.store(value)
        body = "\n  ".join(["u32 sum = x;", *self.lines, "return sum;"])
        length = self.dice.randint(max(4, 2 * self.registers), 4 * self.registers)
        array = "heap + SIZE" if self.stride in chosen else "first"
        return (f"\n__attribute__ ((noipa)) u32 {name} ({PARAMETERS})\n{{\n  {body}\n}}\n",
                f"{name} ({array}, {array}, 0, 0, 3, {length}, second, heap, "
                f"{self.dice.randrange(1, length)}, scalars.reals, 1.1f, 0x1.234568p-7f)")
