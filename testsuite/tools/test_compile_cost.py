"""The count of the compiler's instructions."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))

from snug_compare import Gcc, Unit, Variant, Workshop, compiler_instructions  # noqa: E402

SUPPORT = Path(__file__).resolve().parents[1] / "snug.dg/trials/support"
PLUGIN = Path(os.environ["SNUG_BUILD"]) / "s390x/snug.so"
ONLY = "only=spare-registers"


def test_trials_run_under_callgrind_and_count_once():
    gcc = Gcc.find("s390x-linux-gnu-gcc-14")
    unit = Unit.of("one-short.c", ["-O2", "-fPIC", "-fno-schedule-insns"], SUPPORT)
    with Workshop() as workshop:
        tried, forced = (
            compiler_instructions(workshop, unit, Variant.snug(gcc, PLUGIN, options))
            for options in ([ONLY, "effort=max"], [ONLY]))
    # Each of the three trials repeats only the end of the compilation. Counted whole, they would
    # give 4.
    assert 1.1 < tried / forced < 3
