"""Moves, spills and instructions around branches whose arms copy and compute the same members."""

import re
import shlex
import sys
from dataclasses import replace
from pathlib import Path

import corpus
import intrinsics_corpus
from lane_tables import WORK, by_file, cases, compile_time, real_code
from setting import MACHINE_FLAGS, Setting, make_parser
from snug_compare import Gcc, Unit, Workshop, run_main

PARTS = ("cases", "real", "time")
PREFIXES = {"aarch64": "a64", "riscv64": "rvv"}
IF_ELSE = re.compile(r"if \(([^\n]*)\) (\{\n.*?\n *\}) else (\{\n.*?\n *\})\n", re.S)
# The shapes that need no intrinsics.
PORTABLE = ("a64_double_quad", "a64_float_pair", "a64_float_pair_member", "a64_float_struct_loop",
            "a64_float_triple", "a64_same_lane_wide", "rvv_same_element")


def rewritten(unit: Unit, folder: str, text: str) -> Unit:
    path = WORK / folder / unit.path.name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return replace(unit, source=str(path), flags=(*unit.flags, f"-I{unit.path.parent}"))


def swapped(unit: Unit) -> Unit:
    text = IF_ELSE.sub(r"if (!(\1)) \3 else \2\n", unit.path.read_text())
    return rewritten(unit, "swapped", text)


def portable_shapes(flags: list[str]) -> list[Unit]:
    return [rewritten(replace(unit, flags=tuple(flags)), "portable", re.sub(
        r"<(arm_neon|riscv_vector)\.h>", "<stdint.h>", unit.path.read_text()))
        for unit in cases("shapes") if unit.name in PORTABLE]


def print_cases(workshop: Workshop, setting: Setting) -> None:
    prefix = PREFIXES.get(setting.gcc.target.name)
    inputs = {"portable shapes": portable_shapes(setting.flags)}
    if prefix:
        arms = cases("arms", f"{prefix}_*.c")
        inputs = {"cases/arms": arms, "cases/arms, swapped": [swapped(unit) for unit in arms],
                  "cases/shapes": cases("shapes", f"{prefix}_*.c"),
                  "cases/shapes, swapped": cases("shapes", f"{prefix}_*.c", ["-DSWAPPED"])}
    variants = setting.gcc_variants() + setting.clang_variants()[-1:]
    for title, units in inputs.items():
        print(by_file(workshop, f"{setting.gcc.triple}, {title}", units, variants).text(),
              flush=True)


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="default: all")
    arguments = parser.parse_args()
    parts = arguments.part or PARTS
    gcc = Gcc.find(arguments.gcc)
    setting = Setting(gcc, arguments.plugin, ["only=arms", *shlex.split(arguments.snug)],
                      ["-O2", *MACHINE_FLAGS[gcc.target.name]], arguments.only)
    is_arm = gcc.target.name == "aarch64"
    with Workshop() as workshop:
        if "cases" in parts:
            print_cases(workshop, setting)
        if gcc.target.name not in PREFIXES:
            return
        if "real" in parts:
            finders = intrinsics_corpus.AARCH64 if is_arm else {
                "XNNPACK": intrinsics_corpus.xnnpack_rvv}
            packages = {"corpus": corpus.units(setting.flags),
                        **{name: find(WORK) for name, find in finders.items()}}
            print(real_code(workshop, setting, f"{gcc.triple}, real code", packages), flush=True)
        if "time" in parts:
            units = [corpus.unit("zlib", "deflate.c", setting.flags),
                     *corpus.units(setting.flags, "/n1_16.c")]
            units += [unit for unit in (intrinsics_corpus.libjpeg_turbo(WORK) if is_arm else [])
                      if Path(unit.name).name in ("jdmerge-neon.c", "jdsample-neon.c")]
            print(compile_time(workshop, setting, units).text())


if __name__ == "__main__":
    sys.exit(run_main(main))
