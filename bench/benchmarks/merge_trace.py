"""A trace model of an RVV loop that, unlike llvm-mca, can see reads of the old destination.

It works on assembly text and shares nothing with the pass. Each instruction's latency, and how long
it keeps its unit busy, come from llvm-mca's tables.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from snug_compare import CompareError, run
from snug_compare.cache import Cache
from snug_compare.process import find_tool

_REGISTER = re.compile(r"\b(?:v\d+|f?[ast]\d+|ra|sp)\b")
_VSETVL = re.compile(r"vseti?vli .*\be(\d+), ?m(f?)(\d), ?(t[au]), ?(m[au])")
_ACCESS = re.compile(r"v([ls])(?:s|[uo]x)?(?:seg(\d))?e(i?)(\d+)(?:ff)?\.v")
_WHOLE = re.compile(r"v(?:mv|l|s)(\d)r(?:e\d+)?\.v")
_NO_RESULT = re.compile(r"b(?:eq|ne|lt|ge|gt|le)|j$|f?s[bhwd]$|vsm\.|vs\dr")
_MASK_RESULT = re.compile(r"vm(?:s(?:eq|ne|[lg][te]|[bio]f|bc)|f(?:eq|ne|[lg][te])|adc)|.*\.mm?$")
_ACCUMULATES = re.compile(r"vf?w?n?m(?:acc|sac|add|sub)|vslideup")
ONE_MEMORY_UNIT = ("spacemit-x60",)
WIDTH, WINDOW, ITERATIONS = 4, 160, 40


@dataclass
class Step:
    reads: list[str]
    writes: list[str]
    unit: str
    latency: int
    busy: int


def _group(name: str, size: float) -> list[str]:
    if name[0] != "v":
        return [name]
    return [f"v{int(name[1:]) + offset}" for offset in range(max(1, int(size)))]


def _sizes(name: str, sew: int, lmul: float) -> list[float]:
    """Returns how many registers the first, second and third operand take."""
    if whole := _WHOLE.match(name):
        return [int(whole[1])] * 3
    if access := _ACCESS.match(name):
        encoded = lmul * int(access[4]) / sew
        return [max(1, lmul if access[3] else encoded) * int(access[2] or 1), encoded, encoded]
    if re.match(r"v[ls]m\.|.*\.mm?$|vf?mv\.(s\.|.\.s)", name) and name != "viota.m":
        return [1, 1, 1]
    if "red" in name:
        return [1, lmul, 1]
    if extension := re.search(r"ext\.vf(\d)", name):
        return [lmul, lmul / int(extension[1]), 1]
    result = 1 if _MASK_RESULT.match(name) else lmul * (2 if re.match("vf?w", name) else 1)
    return [result, lmul * (2 if ".w" in name else 1), lmul]


def _timings(lines: Sequence[str], cpu: str, cache: Cache) -> list[tuple[int, float]]:
    command = [find_tool("llvm-mca", "llvm-22"), "-mtriple=riscv64", f"-mcpu={cpu}",
               "-instruction-tables"]
    report = cache.remember([command, lines], lambda: run(command, stdin="\n".join(lines) + "\n"))
    rows = re.findall(r"^ \d+ +(\d+) +(\d+\.\d+) ", report, re.M)
    if len(rows) != len(lines):
        raise CompareError(f"llvm-mca timed {len(rows)} of {len(lines)} instructions")
    return [(int(latency), float(busy)) for latency, busy in rows]


def decode(vsetvl: str, loop: Sequence[str], cpu: str, always: bool, cache: Cache) -> list[Step]:
    """VSETVL is the one in force on entry. ALWAYS makes agnostic instructions read."""
    lines = [vsetvl, *loop]
    steps = []
    sew, lmul, tail, mask = 8, 1.0, "ta", "ma"
    for line, (latency, busy) in zip(lines, _timings(lines, cpu, cache)):
        name, _, rest = line.partition(" ")
        if state := _VSETVL.match(line):
            sew, tail, mask = int(state[1]), state[4], state[5]
            lmul = 1 / int(state[3]) if state[2] else int(state[3])
        masked = "v0.t" in rest
        names = _REGISTER.findall(rest.replace("v0.t", ""))
        sizes = [*_sizes(name, sew, lmul), 1]
        operands = [_group(register, size) for register, size in zip(names, sizes)]
        access = _ACCESS.match(name)
        stores = _NO_RESULT.match(name) or (access and access[1] == "s")
        writes = [] if stores or rest.startswith("zero") or not operands else operands.pop(0)
        reads = [register for operand in operands for register in operand] + ["v0"] * masked
        if writes and writes[0][0] == "v" and not _WHOLE.match(name):
            undisturbed = (tail == "tu" and not _MASK_RESULT.match(name)) or (
                masked and mask == "mu")
            if always or undisturbed or _ACCUMULATES.match(name):
                reads += writes
        unit = ""
        if name[0] == "v" and not state:
            unit = "load" if name.startswith("vl") else "arithmetic"
            if stores:
                unit = "load" if cpu in ONE_MEMORY_UNIT else "store"
        # Time runs in half cycles, because two arithmetic units share the work.
        steps.append(Step(reads, writes, unit, 2 * latency, max(1, round(2 * busy))))
    return steps[1:]


def cycles(steps: Sequence[Step], in_order: bool) -> float:
    """Returns the cycles for one iteration, in a steady state."""
    ready: dict[str, int] = {}
    taken: dict[str, set[int]] = {step.unit: set() for step in steps}
    retired: list[int] = []
    start = 0
    for count in range(ITERATIONS * len(steps)):
        step = steps[count % len(steps)]
        if in_order:
            start += 1
        else:
            start = max(2 * (count // WIDTH), retired[-WINDOW] if count >= WINDOW else 0)
        start = max([start, *(ready.get(register, 0) for register in step.reads)])
        if step.unit:
            while clash := taken[step.unit].intersection(range(start, start + step.busy)):
                start = max(clash) + 1
            taken[step.unit].update(range(start, start + step.busy))
        ready.update(dict.fromkeys(step.writes, start + step.latency))
        retired.append(max(start + step.latency, retired[-1] if retired else 0))
    half = ITERATIONS // 2
    return (retired[-1] - retired[half * len(steps) - 1]) / half / 2
