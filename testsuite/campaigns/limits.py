"""Compiles huge functions with and without snug, and compares CPU time and peak memory.

snug must add at most 20% to each, or say that it stepped aside at a limit. Even then its memory
must stay within 1.5 times stock's.
"""

import functools
import os
import re
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from generated import saved
from rig import Program, Rig, gist, sampled
from snug_compare import CompareError, Table, percent, run
from verdicts import COMPILED, FAILED, Outcome, report_counts, report_symptom

ALLOWED = 1.2
MOST_MEMORY = 1.5
NOISE_SECONDS = 0.2
LIVE = 40
STEPPED_ASIDE = r"snug: .*(max-block-insns|limit|too (large|many))"


def function_around(body: str, live: int = LIVE) -> str:
    return ("void f (unsigned long *p)\n{\n"
            + "".join(f"unsigned long v{n} = p[{n}];\n" for n in range(live)) + body
            + "".join(f"p[{n}] = v{n};\n" for n in range(live)) + "}\n")


def long_block(instructions: int) -> str:
    return function_around("".join(
        f"v{n % LIVE} = (v{n % LIVE} + v{(n + 7) % LIVE}) ^ v{(n + 18) % LIVE};\n"
        for n in range(instructions // 2)))


def huge_block(instructions: int) -> str:
    """With arithmetic or with spills, stock GCC's own time would grow with the square."""
    return "void f (long a, long b, long c, long *p)\n{\n" + """\
asm ("" : "+r" (a) : "r" (c)); asm ("" : "+r" (b) : "r" (a));
asm ("" : "+r" (a) : "r" (b)); asm ("" : "+r" (c) : "r" (b));
""" * (instructions // 4) + "*p = a + c;\n}\n"


def many_blocks(blocks: int) -> str:
    return "volatile int x, y;\n" + function_around("".join(
        f"if (x) y = v{n % LIVE};\n" for n in range(blocks // 2)))


def many_calls(calls: int, live: int = LIVE) -> str:
    return "unsigned long g (unsigned long, unsigned long);\n" + function_around("".join(
        f"v{n % live} += g (v{(n + 7) % live}, v{(n + 18) % live});\n" for n in range(calls)), live)


def many_live_values(count: int) -> str:
    """All of them live across as many branches."""
    return ("void f (long *p, volatile long *q)\n{\n"
            + "".join(f"long v{n} = p[{n}];\n" for n in range(count))
            + "".join(f"if (*q & {n + 1}) *q = v{n} += v{n * 7 % count};\n" for n in range(count))
            + "".join(f"p[{n}] = v{n};\n" for n in range(count)) + "}\n")


def many_tuples(tuples: int) -> str:
    """Each step loads one tuple and builds another from its members."""
    return "#include <arm_neon.h>\nvoid f (float *p, float32x4_t k)\n{\n" + """\
{ float32x4x2_t a = vld2q_f32 (p), b = { { a.val[1], a.val[0] * k } }; vst2q_f32 (p + 4, b); }
asm volatile ("" : "+r" (p));
""" * (tuples // 2) + "}\n"


def long_vector_block(instructions: int) -> str:
    return "#include <riscv_vector.h>\n" + """\
void f (int *p, vint32m1_t a, vint32m1_t b, size_t n) {
""" + """\
a = __riscv_vadd_vv_i32m1 (a, b, n); b = __riscv_vmul_vv_i32m1 (a, b, n);
""" * (instructions // 2) + "__riscv_vse32_v_i32m1 (p, b, n);\n}\n"


def many_cleanups(count: int) -> str:
    """Each value lives through the rest of the function, and through its landing pads."""
    return ("void *take (long);\nlong use (void *, long);\n"
            "void put (void *) __attribute__ ((nothrow));\n"
            "static inline void drop (void **p) { if (*p) put (*p); }\nlong f (long s)\n{\n"
            + "".join(f"__attribute__ ((cleanup (drop))) void *h{n} = take (s);\n"
                      f"s = use (h{n}, s);\n" for n in range(count)) + "return s;\n}\n")


@dataclass(frozen=True)
class Input:
    name: str
    size: int
    make: Callable[[int], str]
    target: str = ""
    flags: tuple[str, ...] = ()
    # Whether the time counts even if one pass steps aside, since the others still run.
    is_always_timed: bool = False


INPUTS = [
    Input("instructions", 100_000, huge_block),
    Input("instructions that spill", 15_000, long_block),
    Input("blocks", 50_000, many_blocks),
    Input("calls in one block", 3_000, many_calls),
    Input("calls among few values", 3_000, functools.partial(many_calls, live=16),
          is_always_timed=True),
    Input("live values and branches", 1_000, many_live_values),
    Input("cleanups", 300, many_cleanups, flags=("-fexceptions",)),
    Input("cleanups, ten times as many", 3_000, many_cleanups, flags=("-fexceptions",)),
    Input("tuples", 10_000, many_tuples, "aarch64"),
    Input("tuples, below the limit", 2_000, many_tuples, "aarch64"),
    Input("vector instructions", 10_000, long_vector_block, "riscv64"),
]


@dataclass(frozen=True)
class Cost:
    seconds: float
    kib: int
    stepped_aside: bool = False


def measure(rig: Rig, program: Program, settings: list[str] | None,
            limit: Sequence[str] = ()) -> Cost:
    printed = run([*limit, "time", "-f", "cost %U %S %M", *rig.command(program, settings),
                   "-fopt-info-missed", "-S", "-o", os.devnull])
    user, system, memory = printed.rpartition("cost ")[2].split()
    return Cost(float(user) + float(system), int(memory), bool(re.search(STEPPED_ASIDE, printed)))


def costs_too_much(ours: Cost, stock: Cost, is_always_timed: bool) -> bool:
    is_slow = ours.seconds > stock.seconds * ALLOWED + NOISE_SECONDS
    if ours.stepped_aside:
        return ours.kib > stock.kib * MOST_MEMORY or is_slow and is_always_timed
    return ours.kib > stock.kib * ALLOWED or is_slow


def compare(title: str, rig: Rig, settings: list[str], options: Namespace) -> bool:
    # Users do not pay for verify.
    settings = [word for word in settings if word != "verify"]
    table = Table(title, [
        "input", "snug", "stock's seconds", "time", "stock's MiB", "memory"], names=2)
    outcomes = []
    for each in sampled([each for each in INPUTS if each.target in ("", rig.target)
                         and re.search(options.pattern, each.name)], options):
        size = each.size * options.percent // 100
        program = Program(saved("limits", f"{rig.target}-{size}", each.make(size)),
                          (*rig.level(2), *each.flags))
        stock = measure(rig, program, None)
        # A compiler that has failed already must not take all of the machine's memory.
        limit = ["prlimit", f"--as={2 * 1024 * stock.kib + 2 ** 30}"]
        try:
            ours = measure(rig, program, settings, limit)
        except CompareError as error:
            outcome = Outcome(FAILED, f"does not compile in {limit[1]}: {gist(error)}")
        else:
            too_costly = costs_too_much(ours, stock, each.is_always_timed)
            outcome = Outcome(FAILED, "costs too much") if too_costly else Outcome(COMPILED)
            table.add(f"{size:,} {each.name}", "COSTS TOO MUCH" if too_costly
                      else "steps aside" if ours.stepped_aside else "runs", f"{stock.seconds:.1f}",
                      percent(stock.seconds, ours.seconds, 0), stock.kib // 1024,
                      percent(stock.kib, ours.kib, 0))
        report_symptom(outcome, rig.command(program, settings))
        outcomes.append(outcome)
    print(table.text())
    return report_counts(title, outcomes, len(outcomes))
