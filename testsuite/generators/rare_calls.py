"""Writes functions that call only on some of their paths, and a main that steps through them.

Each function prints two lines: a hash of what it did, and where unwinding failed, or 0.
steps/stepper.h says how to build the program.
"""

import random

VALUES = ["a", "b", "c", "d", "e"]
# With statement frontiers, stock GCC's discriminators fail the comparison.
LEVELS = ["-O2", "-O2", "-O2 -g", "-O3", "-O2 -funroll-loops", "-Os",
          "-O2 -fcompare-debug -gno-statement-frontiers"]
# A program takes at most one flag of each list.
COMMON_FLAGS = [
    ["-fno-omit-frame-pointer"], ["-fstack-protector-strong"], ["-fstack-clash-protection"],
    ["-fzero-call-used-regs=used-gpr", "-fzero-call-used-regs=all"], ["-fno-ipa-ra"],
    ["-fpatchable-function-entry=2", "-fpatchable-function-entry=3,1"], ["-fPIC", "-fno-pie"],
    ["-freorder-blocks-and-partition"], ["-fno-shrink-wrap-separate"]]
TARGET_FLAGS = {
    "s390x": [["-march=z13", "-march=z16"], ["-mbackchain", "-mpacked-stack"]],
    "aarch64": [["-mbranch-protection=standard", "-mbranch-protection=pac-ret+leaf+b-key"]],
    "riscv64": [["-march=rv64gc_zba_zbb_zicond", "-mtune=sifive-7-series"]],
    "x86_64": [["-fcf-protection=full"], ["-march=x86-64-v3", "-mno-red-zone"]],
}
PROFILING = {"s390x": ["-pg", "-pg -mfentry"], "x86_64": ["-pg", "-pg -mfentry"]}

PRELUDE = """\
#include <stdio.h>
#include "stepper.h"

typedef unsigned long u64;
struct state { u64 w[8]; double f[2]; };
static u64 hash;

#define HELPER __attribute__ ((noipa))
HELPER u64 note (u64 v) { hash = hash * 1000003 + v; scramble (); return hash >> 7; }
HELPER __attribute__ ((cold)) u64 note_cold (u64 v) { return note (v + 1); }
HELPER u64 note_many (u64 a, u64 b, u64 c, u64 d, u64 e, u64 f, u64 g, u64 h, u64 i)
{ return note (a + b * 3 + c * 5 + d * 7 + (e ^ f) + (g ^ h) * 9 + i); }
HELPER double adjust (double x) { return x / 2 + note (1) % 8; }
HELPER void fill (u64 *p) { p[0] = note (2); }
HELPER __attribute__ ((noreturn)) void fail (u64 v) { note (v); escape (); }
HELPER void may_fail (u64 v) { if (note (v) % 4 == 0) escape (); }
static inline void release (u64 *p) { note (*p); }
__attribute__ ((noinline)) static u64 stepped_leaf (u64 v) { return v * 5 + 1; }
"""

MAIN = """
static void
try (int number, void *function)
{
  static u64 dice = 1;
  u64 lost = 0;
  for (int call = 0; call < %d; call++)
    {
      struct state s = { { 3, 1, 4, 1, 5, 9, 2, 6 }, { 0.5, 3 } };
      dice = dice * 6364136223846793005 + 1442695040888963407;
      /* Each bit takes one rare path.  */
      u64 rare = call == 0 ? 0 : call %% 2 ? dice >> 20 & dice >> 40 : dice >> 30;
      struct stepped_call done = step (function, (long) &s, rare, dice >> 50);
      if (done.lost)
        lost = done.lost_at | !done.lost_at;
      note (done.result);
      for (int i = 0; i < sizeof s; i++)
        hash = hash * 31 + ((unsigned char *) &s)[i];
    }
  printf ("%%d: %%lx\\n%%d: lost at %%lx\\n", number, hash, number, lost);
  hash = 0;
}

int
main (void)
{
  /* The reference, at -O0, only says what is right.  */
#ifdef __OPTIMIZE__
  start_stepping ();
#endif
%s}
"""


class Writer:
    """Writes one function. It may call those with a lower NUMBER."""

    def __init__(self, dice: random.Random, number: int) -> None:
        self.dice, self.number = dice, number
        self.values = VALUES[:dice.randint(2, len(VALUES))]
        self.has_floats = dice.random() < 0.3
        self.bits = self.loops = 0

    def value(self) -> str:
        return self.dice.choice(self.values)

    def operand(self) -> str:
        return self.dice.choice([self.value(), self.value(), f"s->w[{self.dice.randrange(8)}]",
                                 str(self.dice.choice([1, 7, 4096, 0x123456789]))])

    def expression(self) -> str:
        return f"({self.value()} {self.dice.choice('+-*^|')} {self.operand()})"

    def condition(self) -> str:
        self.bits += 1
        test = f"(rare >> {self.bits % 20} & 1)"
        if self.dice.random() < 0.2:
            test = f"({test} {self.dice.choice(['&&', '||'])} {self.value()} < {self.operand()})"
        return self.dice.choice([test, f"__builtin_expect ({test}, 0)",
                                 f"__builtin_expect_with_probability ({test}, 0, 0.999)"])

    def work(self) -> str:
        choices = [f"{self.value()} += {self.expression()};",
                   f"{self.value()} = (int) {self.expression()};",
                   f"s->w[{self.dice.randrange(8)}] = {self.expression()};",
                   f"{self.value()} ^= s->w[{self.value()} & 7];"]
        floats = ["x = x * y + s->f[0];", "s->f[1] += x;", f"y += {self.value()} & 15;"]
        return self.dice.choice(choices + floats * self.has_floats)

    def call(self) -> str:
        to, given = self.value(), self.expression()
        size = self.dice.choice([2, 600, 40000])
        usual = [f"note ({given});", f"{to} += note ({given});", f"{to} ^= note_cold ({given});",
                 f"{to} += stepped_leaf ({given});", *["x += adjust (y);"] * self.has_floats]
        unusual = [
            f"{to} += note_many ({', '.join(self.operand() for _ in range(9))});",
            f"{{ u64 local[{size}]; fill (local); {to} += local[0]; }}",
            f"{{ u64 local[{to} % 4 + 1]; fill (local); {to} += local[0]; }}",
            f"{{ __attribute__ ((cleanup (release))) u64 held = {to}; may_fail ({given}); }}",
            f"may_fail ({given});"]
        if self.number:
            callee = self.dice.randrange(self.number)
            unusual += [f"{to} += stepped_{callee} (s, rare >> 3, {given}, y, x);"] * 2
        return self.dice.choice(usual if self.dice.random() < 0.7 else unusual)

    def ending(self) -> str:
        return self.dice.choice([f"return {self.expression()};", f"fail ({self.expression()});",
                                 f"return note ({self.expression()});"])

    def detour(self, depth: int) -> str:
        parts = [self.call(), *(self.dice.choice([self.work, self.call])()
                                for _ in range(self.dice.randrange(3)))]
        if depth and self.dice.random() < 0.2:
            parts.append(self.statement(depth - 1))
        return " ".join([*parts, self.ending() if self.dice.random() < 0.3 else ""])

    def loop(self, depth: int) -> str:
        self.loops += 1
        index = f"i{self.loops}"
        leave = self.dice.choice(["", "", f"if ({self.value()} % 4 == {index}) break;"])
        return (f"for (u64 {index} = {self.value()} % 4; {index} > 0; {index}--) "
                f"{{ {self.statements(depth, 2)} {leave} rare ^= rare >> 1; }}")

    def switch(self, depth: int) -> str:
        cases = " ".join(
            f"case {case}: {self.detour(depth) if self.dice.random() < 0.3 else self.work()} "
            f"{self.dice.choice(['break;', 'break;', ''])}"
            for case in range(self.dice.randint(3, 7)))
        return f"switch ({self.value()} % 8) {{ {cases} }}"

    def statement(self, depth: int) -> str:
        kind = self.dice.randrange(12 if depth else 8)
        if kind < 4:
            return self.work()
        if kind < 7:
            return f"if ({self.condition()}) {{ {self.detour(depth)} }}"
        if kind == 7:
            return f"if ({self.condition()}) {self.ending()}"
        if kind < 10:
            return (f"if ({self.value()} & 2) {{ {self.statements(depth - 1, 2)} }} "
                    f"else {{ {self.statements(depth - 1, 1)} }}")
        return (self.loop if kind == 10 else self.switch)(depth - 1)

    def statements(self, depth: int, most: int, separator: str = " ") -> str:
        return separator.join(self.statement(depth) for _ in range(self.dice.randint(1, most)))

    def function(self) -> str:
        lines = [
            *(f"u64 {name} = s->w[{i}] + a;" for i, name in enumerate(self.values) if i),
            # Then only the saves can leave the usual path.
            self.call() if self.dice.random() < 0.15 else self.work(),
            self.statements(2, 3, "\n  "), f"if ({self.condition()}) {{ {self.detour(1)} }}",
            self.statements(2, 2, "\n  "), "s->f[0] = x - y;" if self.has_floats else self.work(),
            self.dice.choice(["return {};", "return {};", "return note ({});"]).format(
                " + ".join(self.values))]
        # The caller of a function that is not noipa knows which registers it leaves alone.
        return (f"\n__attribute__ (({self.dice.choice(['noinline', 'noipa'])})) static u64\n"
                f"stepped_{self.number} (struct state *s, u64 rare, u64 a, double x, double y)\n"
                "{\n  " + "\n  ".join(lines) + "\n}\n")


def flags_for(dice: random.Random, target: str) -> list[str]:
    words = [dice.choice(LEVELS), *(dice.choice(group) for group in
                                    COMMON_FLAGS + TARGET_FLAGS[target] if dice.random() < 0.4)]
    # Most forms of profiling turn shrink-wrapping off.
    if dice.random() < 0.2:
        words.append(dice.choice(PROFILING.get(target, ["-pg"])))
    return [*" ".join(words).split(), "-fexceptions", "-ffp-contract=off", "-fchecking"]


def program(seed: int, target: str, functions: int, calls: int) -> tuple[str, list[str]]:
    """Returns the text, which is the same for all targets, and the flags."""
    dice = random.Random(seed)
    text = "".join(Writer(dice, number).function() for number in range(functions))
    tries = "".join(f"  try ({number}, stepped_{number});\n" for number in range(functions))
    return (PRELUDE + text + MAIN % (calls, tries),
            flags_for(random.Random(f"{seed} {target}"), target))
