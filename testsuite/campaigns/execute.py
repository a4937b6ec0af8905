"""Runs gcc.c-torture/execute with snug, through GCC's own DejaGnu harness and under qemu."""

import contextlib
import re
import tempfile
from argparse import Namespace
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from rig import (PROJECT, RUN_SECONDS, Program, Rig, limited, loading, sampled, scratch_folder,
                 seeded)
from snug_compare import CompareError, parallel_map, run
from snug_compare.cache import digest
from torture import gcc_testsuite, own_options
from verdicts import (CHANGED, COMPILED, FAILED, SAME, SKIPPED, UNSUPPORTED, Outcome, report_counts,
                      report_symptom)

SUITE = "gcc.c-torture/execute"
DRIVERS = ["execute.exp", "ieee.exp", "builtins.exp"]
RESULT = re.compile(rf"^([A-Z]+): {SUITE}/(\S+?\.[cS])\b.*", re.MULTILINE)


def run_harness(rig: Rig, level: Sequence[str], settings: Sequence[str] | None,
                tests: Sequence[str]) -> str:
    """Returns DejaGnu's summary. TESTS are patterns for file names."""
    links = {"gcc": gcc_testsuite().parent, "boards": Path(__file__).resolve().parent,
             "lib": PROJECT / "testsuite/lib", "snug.so": rig.plugin,
             "stock": scratch_folder(f"stock-{digest(rig.version + rig.gcc)}")}
    variables = {
        "target_triplet": f"{rig.target}-unknown-linux-gnu", "target_list": "qemu-board",
        "boards_dir": "boards", "tmpdir": ".", "GCC_UNDER_TEST": rig.gcc,
        "TORTURE_OPTIONS": f"{{{' '.join([*level, *rig.flags])}}}",
        "QEMU": " ".join([*limited(RUN_SECONDS), *rig.emulator()]),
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


def verdicts_in(summary: str) -> dict[str, Outcome]:
    """Returns each test's verdict, and for a failure DejaGnu's line."""
    lines = defaultdict(list)
    for result in RESULT.finditer(summary):
        lines[result[2]].append(result[0])

    def verdict(own: list[str]) -> Outcome:
        for name, pattern in [(FAILED, "FAIL|UNRESOLVED"), (SAME, "UNTESTED"), (SKIPPED, "XFAIL"),
                              (CHANGED, "PASS.* execution"), (COMPILED, "X?PASS")]:
            for line in own:
                if re.match(pattern, line):
                    return Outcome(name, line if name == FAILED else "")
        return Outcome(UNSUPPORTED)

    return {test: verdict(own) for test, own in lines.items()}


def run_level(title: str, rig: Rig, level: tuple[str, ...], settings: list[str],
              tests: list[str]) -> bool:
    outcomes = verdicts_in(run_harness(rig, level, settings, tests))
    if failed := [test for test, outcome in outcomes.items() if outcome.verdict == FAILED]:
        stock = verdicts_in(run_harness(rig, level, None, [Path(test).name for test in failed]))
        for test in failed:
            if stock[test].verdict == FAILED:
                outcomes[test] = Outcome(SKIPPED)
            source = gcc_testsuite() / SUITE / test
            program = Program(source, (*level, *own_options(source, rig.target)))
            report_symptom(outcomes[test], rig.command(program, settings))
    return report_counts(f"{title}, {level[0]}", list(outcomes.values()), len(outcomes))


def run_suite(title: str, rig: Rig, settings: list[str], options: Namespace) -> bool:
    names = sorted({source.name for source in (gcc_testsuite() / SUITE).rglob("*.c")
                    if source.parent.name != "lib" and not source.stem.endswith("-lib")})
    tests = options.only or (["*"] if options.sample is None else list(sampled(names, options)))
    return any(parallel_map(
        lambda level: run_level(title, rig, rig.level(level),
                                seeded(settings, options.seed or 1, str(level)), tests),
        options.levels, title))
