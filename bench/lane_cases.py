"""The cases of the tuples and arms passes, from testsuite/cases."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import corpus
from snug_compare import Unit

_PREFIXES = {"aarch64": "a64", "riscv64": "rvv"}
_IF_ELSE = r"(?s)if \(([^\n]*)\) (\{\n.*?\n *\}) else (\{\n.*?\n *\})\n"
# The shapes that need no intrinsics.
_PORTABLE = ("a64_double_quad", "a64_float_pair", "a64_float_pair_member", "a64_float_struct_loop",
             "a64_float_triple", "a64_same_lane_wide", "rvv_same_element")


def cases(folder: str, prefix: str = "", flags: Sequence[str] = ()) -> list[Unit]:
    """Each case names its flags in its first line."""
    def unit(path: Path) -> Unit:
        own = path.read_text().partition("flags: ")[2].partition("*/")[0]
        return Unit.of(path, ["-O2", "-ffreestanding", *shlex.split(own), *flags], name=path.stem)

    paths = (corpus.BENCH.parent / "testsuite/cases" / folder).glob(f"{prefix}*.c")
    return [unit(path) for path in sorted(paths)]


def _edited(unit: Unit, folder: str, pattern: str, replacement: str) -> Unit:
    text = re.sub(pattern, replacement, unit.path.read_text())
    return replace(unit, source=str(corpus.write(f"{folder}/{unit.path.name}", text)),
                   flags=(*unit.flags, f"-I{unit.path.parent}"))


def arms(target: str, flags: Sequence[str]) -> dict[str, list[Unit]]:
    """FLAGS are for the targets that have no cases of their own."""
    prefix = _PREFIXES.get(target)
    if not prefix:
        return {"portable shapes": [_edited(replace(unit, flags=tuple(flags)), "portable",
                                            r"<(arm_neon|riscv_vector)\.h>", "<stdint.h>")
                                    for unit in cases("shapes") if unit.name in _PORTABLE]}
    return {"cases/arms": cases("arms", prefix),
            "cases/arms, swapped": [_edited(unit, "swapped", _IF_ELSE, r"if (!(\1)) \3 else \2\n")
                                    for unit in cases("arms", prefix)],
            "cases/shapes": cases("shapes", prefix),
            "cases/shapes, swapped": cases("shapes", prefix, ["-DSWAPPED"])}
