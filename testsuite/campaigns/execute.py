"""Runs gcc.c-torture/execute with snug, through GCC's own DejaGnu harness and under qemu."""

import contextlib
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from rig import (CHANGED, FAILED, PASSED, RUN_SECONDS, SAME, SKIPPED, UNSUPPORTED, Program, Rig,
                 limited, loading, parser_for, report_counts, report_failure, scratch_folder,
                 settings_for)
from snug_compare import CompareError, parallel_map, run, run_main
from snug_compare.cache import digest
from torture import gcc_testsuite, own_options

SUITE = "gcc.c-torture/execute"
DRIVERS = ["execute.exp", "ieee.exp", "builtins.exp"]
RESULT = re.compile(rf"^([A-Z]+): {SUITE}/(\S+?\.[cS])\b.*", re.MULTILINE)


def run_harness(rig: Rig, level: Sequence[str], settings: Sequence[str] | None,
                tests: Sequence[str]) -> str:
    """Returns DejaGnu's summary. TESTS are patterns for file names."""
    links = {"gcc": gcc_testsuite().parent, "boards": Path(__file__).resolve().parent,
             "snug.so": rig.plugin,
             "stock": scratch_folder(f"stock-{digest(rig.version + rig.gcc)}")}
    variables = {
        "target_triplet": f"{rig.target}-unknown-linux-gnu", "target_list": "qemu-board",
        "boards_dir": "boards", "tmpdir": ".", "GCC_UNDER_TEST": rig.gcc,
        "TORTURE_OPTIONS": f"{{{' '.join(level)}}}",
        "QEMU": " ".join([*limited(RUN_SECONDS), *rig.emulator]),
        "SNUG_FLAGS": " ".join(loading("./snug.so", settings)),
        "STOCK_FOLDER": "stock"}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # DejaGnu splits paths at spaces, so it sees everything through links.
        for link, place in links.items():
            (folder / link).symlink_to(place)
        (folder / "site.exp").write_text(
            "".join(f"set {key} {{{value}}}\n" for key, value in variables.items()))
        # runtest fails if any test does, and the summary tells more.
        with contextlib.suppress(CompareError):
            run(["env", "DEJAGNU=site.exp", "runtest", "--tool", "gcc", "--srcdir", "gcc/testsuite",
                 "--directory", "gcc.c-torture",
                 *(f"{driver}={' '.join(tests)}" for driver in DRIVERS)], cwd=folder)
        summary = (folder / "gcc.sum").read_text(errors="replace")
    if "=== gcc Summary ===" not in summary or re.search("^ERROR", summary, re.MULTILINE):
        raise CompareError(f"DejaGnu did not finish:\n{summary[-2000:]}")
    return summary


def verdicts_in(summary: str) -> dict[str, tuple[str, str]]:
    """Returns each test's verdict, and for a failure DejaGnu's line."""
    lines = defaultdict(list)
    for result in RESULT.finditer(summary):
        lines[result[2]].append(result[0])

    def verdict(own: list[str]) -> tuple[str, str]:
        for name, pattern in [(FAILED, "FAIL|UNRESOLVED"), (SAME, "UNTESTED"), (SKIPPED, "XFAIL"),
                              (CHANGED, "PASS.* execution"), (PASSED, "X?PASS")]:
            for line in own:
                if re.match(pattern, line):
                    return name, line
        return UNSUPPORTED, ""

    return {test: verdict(own) for test, own in lines.items()}


def run_suite(rig: Rig, level: tuple[str, ...], mode: str, seed: int, tests: list[str]) -> bool:
    """Returns whether the run failed."""
    settings = settings_for(mode, seed)
    verdicts = verdicts_in(run_harness(rig, level, settings, tests))
    failed = [test for test, (verdict, _) in verdicts.items() if verdict == FAILED]
    if failed:
        stock = verdicts_in(run_harness(rig, level, None, [Path(test).name for test in failed]))
        for test in failed:
            if stock[test][0] == FAILED:
                verdicts[test] = SKIPPED, ""
            else:
                source = gcc_testsuite() / SUITE / test
                program = Program(source, (*level, *own_options(source, rig.target)))
                report_failure(rig.command(program, settings), verdicts[test][1])
    return report_counts(f"execute, {rig.target}, {level[0]}, {mode}",
                         [verdict for verdict, _ in verdicts.values()], len(verdicts))


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--levels", type=int, nargs="+", choices=[2, 3], default=[2, 3])
    parser.add_argument("--only", nargs="+", default=["*"], metavar="GLOB",
                        help="patterns for the tests' file names")
    parser.add_argument("--seed", type=int, default=1, help="for the stress mode")
    arguments = parser.parse_args()
    rig = Rig(arguments.gcc, arguments.plugin)
    gcc_testsuite()
    runs = [(rig.levels[level - 2], mode) for mode in arguments.modes for level in arguments.levels]
    return any(parallel_map(
        lambda one: run_suite(rig, *one, arguments.seed, arguments.only), runs, "execute"))


if __name__ == "__main__":
    sys.exit(run_main(main))
