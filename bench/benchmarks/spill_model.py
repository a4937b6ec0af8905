"""How well the liveness pass predicts spills, and how near its orders are to the optimum."""

import re
import statistics
from collections import Counter
from collections.abc import Iterator

from snug_compare import Table, Unit, parallel_map, run
from snug_compare.assembly import parse

from .setting import Setting

SIZES = {"under 10": range(10), "10 to 99": range(10, 100), "100 or more": range(100, 10**9)}


def predictions(dump: str) -> dict[tuple[str, int], tuple[str, int]]:
    """Maps a function and an insn's UID to its region, and the spills predicted for that."""
    found = {}
    for name, function, body, spills in re.findall(
            r"^snug-region \d+ ((\S+):bb\d+) (.*?)^  bb \d+ takes order \S+ (\d+)",
            dump, re.M | re.S):
        for uid in re.findall(r"^node (\d+)", body, re.M):
            found[function, int(uid)] = name, int(spills)
    return found


def predicted_and_real(setting: Setting, assembly: str, dump: str) -> list[tuple[int, int]]:
    """Gives the spills of each block of the assembly to the region that most of it came from."""
    regions, lines = predictions(dump), assembly.split("\n")
    block_of_line, block = [], 0
    for line in lines:
        block += "# BLOCK " in line or "// BLOCK " in line
        block_of_line.append(block)
    spills: Counter[int] = Counter()
    origins: dict[int, Counter[tuple[str, int]]] = {}
    for name, function in parse(assembly, setting.gcc.target).items():
        for each in function.instructions:
            spills[block_of_line[each.line]] += each.kind == "spill"
            uid = re.search(r"(\d+)\s+\[c=", lines[each.line])
            if uid and (origin := regions.get((name, int(uid[1])))):
                origins.setdefault(block_of_line[each.line], Counter())[origin] += 1
    real: Counter[tuple[str, int]] = Counter()
    for block, votes in origins.items():
        real[votes.most_common(1)[0][0]] += spills[block]
    return [(predicted, count) for (_, predicted), count in real.items()]


def error_table(blocks: list[tuple[int, int]]) -> Table:
    table = Table("Predicted against real spills",
                  ["real spills in a block", "blocks", "predicted", "real", "mean absolute error"])
    for label, sizes in SIZES.items():
        if chosen := [(predicted, real) for predicted, real in blocks if real in sizes]:
            table.add(label, len(chosen), *map(sum, zip(*chosen)),
                      f"{statistics.mean(abs(predicted - real) for predicted, real in chosen):.1f}")
    return table


def optimum_table(replayed: str) -> Table:
    solved = [(int(ours), int(least))
              for ours, least in re.findall(r"excess (\d+), optimum (\d+)", replayed)]
    table = Table("Excess pressure of the chosen orders",
                  ["regions", "solved exactly", "already optimal", "excess", "least possible"])
    table.add(replayed.count(" nodes\n"), len(solved), sum(a == b for a, b in solved),
              *map(sum, zip(*solved)))
    return table


def accuracy(setting: Setting) -> Iterator[Table]:
    def measure(unit: Unit) -> tuple[list[tuple[int, int]], str]:
        # The predictions in the dump are made before anything is rematerialized.
        assembly, dump = setting.dump(unit, "liveness", [
            "dump-regions", "rematerialize=off", "only=liveness", "-fverbose-asm", "-dA", "-dp"])
        blocks = predicted_and_real(setting, assembly, dump)
        replay = [setting.arguments.replay, "--exact", "/dev/stdin"]
        return blocks, run(replay, stdin=dump) if blocks else ""

    results = parallel_map(measure, setting.corpus(), "compiling")
    yield error_table([block for blocks, _ in results for block in blocks])
    yield optimum_table("".join(replayed for _, replayed in results))
