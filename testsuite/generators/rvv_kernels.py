"""Writes a C program of random RVV kernels, which prints a hash of memory after each.

No result depends on an agnostic element, so every correct compiler prints the same for one VLEN.
"""

import argparse
import random

from rvv_blocks import Block

PRELUDE = r"""#include <riscv_vector.h>
#include <stdio.h>
typedef uint32_t u32;
enum { SIZE = 4096 };
static u32 heap[3 * SIZE], first[SIZE], second[SIZE];
extern u32 same_as_first[SIZE] __attribute__ ((alias ("first")));
static u32 *volatile hidden, *published;
static union { float reals[64]; u32 bits[64]; } scalars;

__attribute__ ((noipa)) static u32 clobber (u32 x)
{
  size_t vl = __riscv_vsetvlmax_e32m8 ();
  return __riscv_vmv_x (__riscv_vadd (__riscv_vid_v_u32m8 (vl), x, vl));
}

__attribute__ ((noipa, riscv_vector_cc)) static vuint32m1_t twice (vuint32m1_t x, size_t vl)
{
  vuint32m1_t y = __riscv_vmul (x, 5, vl), z = __riscv_vsrl (x, 3, vl);
  return __riscv_vxor (__riscv_vadd (y, x, vl), __riscv_vsub (z, y, vl), vl);
}

static void fill (u32 *data, int size, u32 state)
{
  for (volatile int i = 0; i < size; i++)
    data[i] = state = state * 1664525 + 1013904223;
}

__attribute__ ((noipa)) static u32 *fill_published (int size)
{
  fill (published, size, 4);
  return published;
}

static unsigned long hash (const u32 *data, int size)
{
  unsigned long result = 0;
  for (int i = 0; i < size; i++)
    result = result * 1000003 + data[i];
  return result;
}

/* Each kernel starts afresh, so that a wrong one spoils only its own line.  */
__attribute__ ((noipa)) static void reset (void)
{
  fill (heap, 3 * SIZE, 1);
  fill (first, SIZE, 2);
  fill (second, SIZE, 3);
  fill (scalars.bits, 64, 4);
}

__attribute__ ((noipa)) static void report (const char *kernel, u32 result)
{
  printf ("%s %x %lx %lx %lx %lx\n", kernel, result, hash (heap, 3 * SIZE), hash (first, SIZE),
          hash (second, SIZE), hash (scalars.bits, 64));
  reset ();
}
"""
GROUPS = ["mf4", "mf2", "m1", "m2", "m4", "m8"]
# Parameters, and arguments that keep their promises while overlapping where they may.
SIGNATURES = [
    ("u32 *restrict a, u32 *restrict b, u32 *restrict c", "heap, heap + SIZE, heap + 2 * SIZE"),
    ("u32 *restrict a, u32 *b, u32 *c", "heap, heap + SIZE, heap + SIZE + 3"),
    ("u32 *restrict a, u32 *b, u32 *c", "heap, first + 1, second"),
    ("u32 *a, u32 *b, u32 *c", "heap + 2, heap, heap + 5"),
]


class Kernel:
    """The statements of one loop. Every value in the pool is defined up to vl."""

    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        size = dice.choice([2, 2, 2, 3, 3, 4, 5])
        self.group, self.half = GROUPS[size], GROUPS[size - 1]
        self.double = GROUPS[size + 1] if size < 5 else ""
        self.type = f"vuint32{self.group}_t"
        self.suffix = f"u32{self.group}"
        self.pool = ["carried"]
        self.lines: list[str] = []
        self.bases = ["a", "b", "c", *dice.sample(
            ["first", "same_as_first", "second", "local", "copy", "either"], dice.randrange(3))]

    def value(self) -> str:
        return self.dice.choice(self.pool[-self.dice.choice([1, 2, 5]):])

    def address(self) -> str:
        offset = self.dice.choice(["0", "1", "7", "vl", "2 * vl"])
        return f"{self.dice.choice(self.bases)} + 600 + i + {offset}"

    def define(self, expression: str) -> None:
        self.pool.append(f"x{len(self.pool)}")
        self.lines.append(f"{self.type} {self.pool[-1]} = {expression};")

    def mask(self) -> str:
        return f"__riscv_vmsltu ({self.value()}, {self.value()}, vl)"

    def offsets(self) -> str:
        return f"__riscv_vand ({self.value()}, 60, vl)"

    def load(self) -> None:
        at, u = self.address(), self.suffix
        self.define(self.dice.choice([
            *[f"__riscv_vle32_v_{u} ({at}, vl)"] * 6,
            f"__riscv_vle32_tu ({self.value()}, {at}, vl / 2)",
            f"__riscv_vle32_mu ({self.mask()}, {self.value()}, {at}, vl)",
            f"__riscv_vlse32_v_{u} ({at}, stride, vl)",
            f"__riscv_vluxei32 ({at}, {self.offsets()}, vl)",
            f"__riscv_vle32ff_tu ({self.value()}, {at}, &got, vl)",
            f"__riscv_vzext_vf2 (__riscv_vle16_v_u16{self.half} ((uint16_t *) ({at}), vl), vl)"]))

    def store(self) -> None:
        at, x = self.address(), self.value()
        self.lines.append(self.dice.choice([
            *[f"__riscv_vse32 ({at}, {x}, vl);"] * 5,
            f"__riscv_vse32 ({self.mask()}, {at}, {x}, vl);",
            f"__riscv_vsse32 ({at}, stride, {x}, vl);",
            f"__riscv_vsoxei32 ({at}, {self.offsets()}, {x}, vl);",
            f"__riscv_vse16 ((uint16_t *) ({at}), __riscv_vnsrl ({x}, 5, vl), vl);"]))

    def segments(self) -> None:
        if not self.double:
            return
        u, pair = self.suffix, f"pair{len(self.lines)}"
        self.lines.append(
            f"vuint32{self.group}x2_t {pair} = __riscv_vlseg2e32_v_{u}x2 ({self.address()}, vl);")
        self.define(f"__riscv_vadd (__riscv_vget_{u} ({pair}, 1), {self.value()}, vl)")
        changed = f"__riscv_vset ({pair}, {self.dice.randrange(2)}, {self.value()})"
        self.lines.append(f"__riscv_vsseg2e32 ({self.address()}, {changed}, vl);")

    def compute(self) -> None:
        x, y, z, m = self.value(), self.value(), self.value(), self.mask()
        choices = [
            f"__riscv_vadd ({x}, {y}, vl)", f"__riscv_vmul ({x}, sum | 1, vl)",
            f"__riscv_vxor ({x}, 11, vl)", f"__riscv_vmacc ({x}, {y}, {z}, vl)",
            f"__riscv_vmadd ({x}, 3, {z}, vl)", f"__riscv_vsub_tu ({x}, {y}, {z}, vl / 2)",
            f"__riscv_vadd_mu ({m}, {x}, {y}, {z}, vl)", f"__riscv_vmerge ({x}, {y}, {m}, vl)",
            f"__riscv_vmerge ({x}, __riscv_vrsub ({m}, {y}, 9, vl), {m}, vl)",
            f"__riscv_vadc ({x}, {y}, __riscv_vmadc ({y}, {z}, vl), vl)",
            f"__riscv_vslideup ({x}, {y}, 1, vl)", f"__riscv_vslide1up ({x}, sum, vl)",
            f"__riscv_vslide1down ({x}, sum, vl)", f"__riscv_vcompress_tu ({x}, {y}, {m}, vl)",
            f"__riscv_vrgather ({x}, __riscv_vremu ({y}, vl, vl), vl)",
            f"__riscv_viota_m_{self.suffix} ({m}, vl)",
            f"__riscv_vaaddu ({x}, {y}, {self.dice.randrange(4)}, vl)",
            f"__riscv_vfcvt_xu (__riscv_vfsqrt (__riscv_vfcvt_f ({x}, vl), vl), vl)",
            f"__riscv_vwaddu_wv ({x}, __riscv_vnsrl ({y}, 9, vl), vl)"]
        if self.double:
            choices += [f"__riscv_vnsrl (__riscv_vwmulu ({x}, {y}, vl), 13, vl)"] * 3
        if self.group == "m1":
            choices.append(f"twice ({x}, vl)")
        self.define(self.dice.choice(choices))

    def scalar(self) -> None:
        x, at = self.value(), self.address()
        self.lines.append(self.dice.choice([
            f"sum += *({at});", f"*({at}) = sum;", f"sum ^= __riscv_vcpop ({self.mask()}, vl);",
            f"sum += __riscv_vmv_x (__riscv_vredsum ({x}, __riscv_vmv_s_x_u32m1 (1, 1), vl));",
            f"carried = __riscv_vadd_tu (carried, carried, {x}, vl);",
            f"if (sum & 1) __riscv_vse32 ({at}, {x}, vl);", "sum = clobber (sum);"]))

    def text(self, name: str, parameters: str) -> str:
        actions = [self.load, self.compute, self.store, self.segments, self.scalar]
        self.load()
        for action in self.dice.choices(actions, [5, 7, 4, 1, 2], k=self.dice.randrange(5, 22)):
            action()
        self.store()
        # Either a fixed vl, or the usual strip mining; vl stays below VLMAX, to leave a tail.
        length = self.dice.choice(["max", f"__riscv_vsetvl_e32{self.group} (max - (i & 1))"])
        body = "\n      ".join(self.lines)
        attributes = self.dice.choice(["noipa", "noipa", "noipa, riscv_vector_cc"])
        local = "local" in self.bases
        return f"""
__attribute__ (({attributes})) u32 {name} ({parameters}, long stride, size_t n)
{{
  u32 sum = n, *either = n & 1 ? a : b{", local[1400]" * local};
  {"fill (local, 1400, 1);" * local}
  {"hidden = a; u32 *copy = hidden;" * ("copy" in self.bases)}
  size_t max = __riscv_vsetvlmax_e32{self.group} () - {self.dice.randrange(2)}, got = 0;
  {self.type} carried = __riscv_vid_v_{self.suffix} (max);
  for (size_t i = 0, vl; i < n; i += vl)
    {{
      vl = {length};
      {body}
    }}
  __riscv_vse32 (a, carried, max);
  return sum + got{" + hash (local, 1400)" * local};
}}
"""


def loop(dice: random.Random, name: str) -> tuple[str, str]:
    parameters, arguments = dice.choice(SIGNATURES)
    return (Kernel(dice).text(name, parameters),
            f"{name} ({arguments}, {dice.choice([-8, -4, 8, 12])}, {dice.randrange(20, 150)})")


def program(seed: int, count: int, with_blocks: bool = False) -> str:
    """Stock GCC 14 miscompiles some blocks, so compare those with -O0."""
    dice = random.Random(seed)
    kernels, calls = [], []
    for number in range(count):
        name = f"kernel{number}"
        kernel, call = Block(dice).text(name) if with_blocks and number % 3 else loop(dice, name)
        kernels.append(kernel)
        calls.append(f'  report ("{name}", {call});\n')
    return f"{PRELUDE}{''.join(kernels)}\nint main (void)\n{{\n  reset ();\n{''.join(calls)}}}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int, help="how many kernels to write")
    arguments = parser.parse_args()
    print(program(arguments.seed, arguments.count), end="")


if __name__ == "__main__":
    main()
