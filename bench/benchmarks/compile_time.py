"""What snug adds to the compiler's executed instructions (callgrind) and peak memory."""

import random
from collections.abc import Iterator, Sequence

import corpus
from snug_compare import Table, Unit, Variant, compiler_instructions, peak_memory, percent

from .setting import Setting

BLOCK_SIZES = (1000, 2000, 5000, 10000)


def added_work(setting: Setting, found: Sequence[Unit], variants: Sequence[Variant]) -> Table:
    units = setting.choose(found)
    table = Table(f"The compiler's instructions (callgrind): {setting.gcc.triple}",
                  ["file", "gcc, M", *(variant.name for variant in variants)])
    for unit, (stock, *others) in zip(units, setting.measure(
            compiler_instructions, units, [setting.variants[0], *variants])):
        table.add(unit.name, stock // 10**6, *(percent(stock, each, 2) for each in others))
    return table


def _costs(setting: Setting,
           units: Sequence[Unit]) -> tuple[list[str], list[list[int]], list[list[int]]]:
    """Returns the names of the variants after stock GCC, and each unit's instructions and KiB."""
    variants = setting.variants[::2] if setting.arguments.skip_no_sched else setting.variants
    return ([variant.name for variant in variants[1:]],
            setting.measure(compiler_instructions, units, variants),
            setting.measure(peak_memory, units, variants))


def _by_file(setting: Setting, name: str, units: Sequence[Unit]) -> Table:
    others, executed, memory = _costs(setting, units)
    table = Table(f"Cost of compiling {name}, and ratios to stock GCC: {setting.describe()}",
                  ["file", "gcc, M instructions", *others, "gcc, peak MiB", *others])
    if units:
        executed.append(list(map(sum, zip(*executed))))
        memory.append(list(map(max, zip(*memory))))
    for file, work, peak in zip([*(unit.name for unit in units), "total; highest peak"],
                                executed, memory):
        table.add(file, work[0] // 10**6, *(each / work[0] for each in work[1:]),
                  peak[0] // 1024, *(each / peak[0] for each in peak[1:]))
    return table


def on_zlib(setting: Setting) -> Iterator[Table]:
    units = corpus.matching("zlib", "*.c", [*setting.flags, "-DHAVE_UNISTD_H"])
    yield _by_file(setting, "zlib", setting.choose(units))


def on_corpus(setting: Setting) -> Iterator[Table]:
    yield _by_file(setting, "corpus", setting.choose(corpus.select(setting.flags, setting.only)))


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


def growth(setting: Setting) -> Iterator[Table]:
    paths = [corpus.write(f"blocks/{size}.c", long_block(size)) for size in BLOCK_SIZES]
    units = setting.choose(Unit.of(path.name, setting.flags, path.parent) for path in paths)
    others, executed, memory = _costs(setting, units)
    table = Table("One long block: what is added to stock GCC, for each instruction of the block", [
        "block", "gcc, M instructions", *(f"{name}, added" for name in others),
        "gcc, peak MiB", *(f"{name}, bytes added" for name in others)])
    for size, work, peak in zip((int(unit.path.stem) for unit in units), executed, memory):
        table.add(size, work[0] // 10**6, *((each - work[0]) // size for each in work[1:]),
                  peak[0] // 1024, *((each - peak[0]) * 1024 // size for each in peak[1:]))
    yield table
