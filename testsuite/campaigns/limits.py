"""Compiles huge functions with and without snug, and compares CPU time and peak memory.

snug must add at most 20% to each, or say that it stepped aside at a limit. Each of the judge's
trials may repeat the compilation once.
"""

import re
from argparse import Namespace
from collections.abc import Callable

from rig import Program, Rig, scratch_folder
from snug_compare import Table, percent, run

ALLOWED = 1.2
MOST_TRIALS = 3
LIVE = 40
STEPPED_ASIDE = r"snug: .*(max-block-insns|limit|too (large|many))"


def function_around(body: str) -> str:
    return ("void f (unsigned long *p)\n{\n"
            + "".join(f"unsigned long v{n} = p[{n}];\n" for n in range(LIVE)) + body
            + "".join(f"p[{n}] = v{n};\n" for n in range(LIVE)) + "}\n")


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


def many_calls(calls: int) -> str:
    return "unsigned long g (unsigned long, unsigned long);\n" + function_around("".join(
        f"v{n % LIVE} += g (v{(n + 7) % LIVE}, v{(n + 18) % LIVE});\n" for n in range(calls)))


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


# Each input's name, size, maker and target, if it needs one.
INPUTS: list[tuple[str, int, Callable[[int], str], str]] = [
    ("instructions", 100_000, huge_block, ""),
    ("instructions that spill", 15_000, long_block, ""),
    ("blocks", 50_000, many_blocks, ""),
    ("calls in one block", 3_000, many_calls, ""),
    ("live values and branches", 1_000, many_live_values, ""),
    ("tuples", 10_000, many_tuples, "aarch64"),
    ("tuples, below the limit", 2_000, many_tuples, "aarch64"),
    ("vector instructions", 10_000, long_vector_block, "riscv64"),
]


def measure(rig: Rig, program: Program, settings: list[str] | None) -> tuple[float, int, bool]:
    """Returns CPU seconds, peak KiB, and whether snug stepped aside."""
    printed = run(["time", "-f", "cost %U %S %M", *rig.command(program, settings),
                   "-fopt-info-missed", "-S", "-o", program.source.with_suffix(".s")])
    user, system, memory = printed.rpartition("cost ")[2].split()
    return float(user) + float(system), int(memory), bool(re.search(STEPPED_ASIDE, printed))


def compare(title: str, rig: Rig, settings: list[str], options: Namespace) -> bool:
    # Users do not pay for verify.
    settings = [word for word in settings if word != "verify"]
    allowed_time = ALLOWED + (0 if "effort=fast" in settings else MOST_TRIALS)
    table = Table(title, [
        "input", "snug", "stock's seconds", "time", "stock's MiB", "memory"], names=2)
    failed = False
    for name, size, make, target in INPUTS:
        if target not in ("", rig.target) or not re.search(options.pattern, name):
            continue
        size = size * options.percent // 100
        source = scratch_folder("limits") / f"{rig.target}-{make.__name__}-{size}.c"
        source.write_text(make(size))
        program = Program(source, rig.level(2))
        stock_time, stock_memory, _ = measure(rig, program, None)
        time, memory, aside = measure(rig, program, settings)
        too_costly = not aside and (time > stock_time * allowed_time
                                    or memory > stock_memory * ALLOWED)
        failed |= too_costly
        table.add(f"{size:,} {name}",
                  "steps aside" if aside else "COSTS TOO MUCH" if too_costly else "runs",
                  f"{stock_time:.1f}", percent(stock_time, time, 0), stock_memory // 1024,
                  percent(stock_memory, memory, 0))
    print(table.text())
    return failed
