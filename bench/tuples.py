"""Moves, spills and instructions in AArch64 code that forms register tuples."""

import re
import shlex
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import corpus
import intrinsics_corpus
from lane_tables import WORK, by_file, cases, compile_time, real_code
from setting import Setting, make_parser
from snug_compare import Gcc, Table, Unit, Workshop, parallel_map, run_main

PARTS = ("cases", "modes", "filter", "real", "time")
MODES = {
    "hooks": ["tuple-fusion=hooks"],
    "no fusion": ["tuple-fusion=off"],
    "no registers": ["tuple-registers=off"],
    "hooks, no registers": ["tuple-fusion=hooks", "tuple-registers=off"],
}


def fusion_counts(workshop: Workshop, setting: Setting, unit: Unit, option: str) -> Counter[str]:
    with workshop.folder() as folder:
        dump = folder / "dump"
        variant = setting.snug("dump", [option, f"-fdump-rtl-snug_tuples={dump}"])
        workshop.run_compiler(unit, variant.command(unit), folder / "out.s")
        lines = re.findall(r"^fusion: .*", dump.read_text() if dump.exists() else "", re.M)
    counts: Counter[str] = Counter()
    for number, what in re.findall(r"(\d+) (\w+)", " ".join(lines)):
        counts[what] += int(number)
    return counts


def filter_table(workshop: Workshop, setting: Setting, inputs: dict[str, Sequence[Unit]]) -> Table:
    table = Table("The filter: off -> on", ["input", "attempts", "ratio", "pairs", "fused"])
    for name, units in inputs.items():
        off, on = (sum(parallel_map(lambda unit: fusion_counts(workshop, setting, unit, option),
                                    units), Counter[str]())
                   for option in ("tuple-filter=off", "tuple-filter=on"))
        attempts, pairs, fused = (f"{off[what]} -> {on[what]}"
                                  for what in ("attempts", "pairs", "fused"))
        table.add(name, attempts, f"{off['attempts'] / on['attempts']:.1f}", pairs, fused)
    return table


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="default: all")
    arguments = parser.parse_args()
    parts = arguments.part or PARTS
    setting = Setting(Gcc.find(arguments.gcc), arguments.plugin,
                      ["only=tuples", *shlex.split(arguments.snug)], ["-O2"], arguments.only)
    jpeg = intrinsics_corpus.libjpeg_turbo(WORK)
    merge = [unit for unit in jpeg if Path(unit.name).name == "jdmerge-neon.c"]
    with Workshop() as workshop:
        if "cases" in parts:
            variants = setting.gcc_variants() + setting.clang_variants()
            for title, units in ("cases/tuples", cases("tuples")), ("libjpeg-turbo", merge):
                print(by_file(workshop, title, units, variants).text(), flush=True)
            # Without clang, which writes invalid assembly for one of the controls.
            print(by_file(workshop, "cases/tuples-clean", cases("tuples-clean"),
                          setting.gcc_variants()).text(), flush=True)
        if "modes" in parts:
            variants = [setting.snug(name, mode) for name, mode in {"default": [], **MODES}.items()]
            print(by_file(workshop, "Modes", cases("tuples") + merge, variants).text(), flush=True)
        if "filter" in parts:
            print(filter_table(workshop, setting, {
                "cases/tuples": cases("tuples"), "libjpeg-turbo": jpeg,
                "libwebp": intrinsics_corpus.libwebp(WORK)}).text(), flush=True)
        if "real" in parts:
            packages = {name: find(WORK) for name, find in intrinsics_corpus.AARCH64.items()}
            print(real_code(workshop, setting, "Real code", packages), flush=True)
        if "time" in parts:
            plain = corpus.unit("zlib", "deflate.c", ["-O2"])
            print(compile_time(workshop, setting, [plain, *merge]).text())


if __name__ == "__main__":
    sys.exit(run_main(main))
