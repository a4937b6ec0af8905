"""Compiles the corpus and the test cases with -fcompare-debug: -g must never change the code."""

import sys
from pathlib import Path

import corpus
from rig import PROJECT, Program, Rig, campaign, parser_for
from snug_compare import run_main
from torture import own_options

# The folders of snug.dg whose cases a target can compile, and the flags that they may assume.
CASES = {"s390x": (["liveness"], "-march=z16"),
         "aarch64": (["liveness", "tuples", "arms"], "-march=armv9-a+sme2"),
         "riscv64": (["liveness", "merge", "arms"], "-march=rv64gcv"),
         "x86_64": (["liveness"], "-march=x86-64-v3")}


def case_programs(rig: Rig, flags: list[str]) -> list[Program]:
    folders, machine = CASES[rig.target]
    sources: list[Path] = [source for folder in folders
                           for source in (PROJECT / "testsuite/snug.dg" / folder).rglob("*.c")]
    return [Program(source, ("-O2", machine, *flags,
                             *(word for word in own_options(source, rig.target)
                               if not word.startswith("-fplugin"))),
                    runs=False, counts_changes=False) for source in sorted(sources)]


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("inputs", choices=["corpus", "cases"])
    parser.add_argument("--only", default="", help="a regular expression for the corpus's files")
    arguments = parser.parse_args()
    rig = Rig(arguments.gcc, arguments.plugin)
    flags = ["-g", "-fcompare-debug"]
    programs = case_programs(rig, flags) if arguments.inputs == "cases" else [
        Program(Path(unit.source), unit.flags, runs=False, counts_changes=False,
                directory=unit.directory)
        for unit in corpus.units(["-O2", CASES[rig.target][1], *flags], arguments.only)]
    return campaign(f"-fcompare-debug on the {arguments.inputs}", rig, programs, arguments.modes)


if __name__ == "__main__":
    sys.exit(run_main(main))
