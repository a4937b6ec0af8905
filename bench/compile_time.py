"""What snug adds to the compiler's executed instructions (callgrind) and peak memory."""

import random
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import corpus
from setting import Setting, make_parser
from snug_compare import (Table, Unit, Variant, Workshop, compiler_instructions, parallel_map,
                          peak_memory, run_main)

ZLIB = ("adler32 compress crc32 deflate gzclose gzlib gzread gzwrite infback inffast inflate "
        "inftrees trees uncompr zutil").split()
BLOCK_SIZES = (1000, 2000, 5000, 10000)
PARTS = ("zlib", "corpus", "growth")
Figure = Callable[[Workshop, Unit, Variant], int]


def measure(workshop: Workshop, figure: Figure, units: Sequence[Unit],
            variants: Sequence[Variant]) -> list[list[int]]:
    """Returns FIGURE for each unit and, within that, each variant."""
    jobs = [(unit, variant) for unit in units for variant in variants]
    values = parallel_map(lambda job: figure(workshop, *job), jobs, figure.__name__)
    return [values[start:start + len(variants)] for start in range(0, len(jobs), len(variants))]


def by_file(workshop: Workshop, title: str, units: Sequence[Unit],
            variants: Sequence[Variant]) -> Table:
    others = [variant.name for variant in variants[1:]]
    table = Table(title, ["file", "gcc, M instructions", *others, "gcc, peak MiB", *others])

    def add(name: str, executed: Sequence[int], memory: Sequence[int]) -> None:
        table.add(name, executed[0] // 10**6, *(each / executed[0] for each in executed[1:]),
                  memory[0] // 1024, *(each / memory[0] for each in memory[1:]))

    executed = measure(workshop, compiler_instructions, units, variants)
    memory = measure(workshop, peak_memory, units, variants)
    for unit, *figures in zip(units, executed, memory):
        add(unit.name, *figures)
    add("total; highest peak", [sum(column) for column in zip(*executed)],
        [max(column) for column in zip(*memory)])
    return table


def long_block(size: int) -> str:
    """Returns a function of one block, about SIZE instructions long, with 48 values live."""
    pick = random.Random(size)
    live = [f"in[{index}]" for index in range(48)]
    lines = []
    for step in range(size * 8 // 10):
        left, right = pick.sample(range(len(live)), 2)
        other = f"in[{48 + step // 8}]" if step % 8 == 0 else live[right]
        lines.append(f"double t{step} = {live[left]} {pick.choice('+-*')} {other};")
        live[left] = f"t{step}"
        if step % 8 == 4:
            lines.append(f"out[{48 + step // 8}] = t{step};")
    lines += (f"out[{index}] = {value};" for index, value in enumerate(live))
    head = "void block (const double *restrict in, double *restrict out) {"
    return "\n".join([head, *lines, "}"])


def growth(workshop: Workshop, setting: Setting, variants: Sequence[Variant]) -> Table:
    # A lasting folder, so that the figures of stock GCC stay cached.
    folder = Path("build/bench/blocks").absolute()
    folder.mkdir(parents=True, exist_ok=True)
    for size in BLOCK_SIZES:
        (folder / f"{size}.c").write_text(long_block(size))
    units = [Unit.of(f"{size}.c", setting.flags, folder) for size in BLOCK_SIZES]
    table = Table("One long block: what is added to stock GCC, for each instruction of the block", [
        "block", "gcc, M instructions", *(f"{variant.name}, added" for variant in variants[1:]),
        "gcc, peak MiB", *(f"{variant.name}, bytes added" for variant in variants[1:])])
    for size, executed, memory in zip(BLOCK_SIZES,
                                      measure(workshop, compiler_instructions, units, variants),
                                      measure(workshop, peak_memory, units, variants)):
        table.add(size, executed[0] // 10**6,
                  *((each - executed[0]) // size for each in executed[1:]),
                  memory[0] // 1024, *((each - memory[0]) * 1024 // size for each in memory[1:]))
    return table


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="default: all")
    parser.add_argument("--skip-no-sched", action="store_true",
                        help="leave out the column for -fno-schedule-insns, to save time")
    arguments = parser.parse_args()
    setting = Setting.of(arguments)
    stock, no_sched, snug = setting.gcc_variants()
    variants = [stock, snug] if arguments.skip_no_sched else [stock, no_sched, snug]
    with Workshop() as workshop:
        for part in arguments.part or PARTS:
            if part == "growth":
                print(growth(workshop, setting, variants).text(), flush=True)
                continue
            units = setting.corpus() if part == "corpus" else [
                corpus.unit("zlib", f"{name}.c", [*setting.flags, "-DHAVE_UNISTD_H"])
                for name in ZLIB if re.search(setting.only, f"zlib/{name}.c")]
            if units:
                title = f"Cost of compiling {part}, and ratios to stock GCC: {setting.describe()}"
                print(by_file(workshop, title, units, variants).text(), flush=True)


if __name__ == "__main__":
    sys.exit(run_main(main))
