"""Searches for wrong code and crashes. Prints each failure as a command, and counts each run."""

import argparse
import os
import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import execute
import gcc_programs
import generated
import limits
import real_code
import torture
from rig import LEVELS, Program, Rig, sampled, seeded
from snug_compare import CompareError, parallel_map, run_main
from verdicts import Outcome, report_counts, report_symptom

# Takes a title, the rig, the plugin's settings and the options. Returns whether it failed.
Runner = Callable[[str, Rig, list[str], argparse.Namespace], bool]
STRESS = "only={usual} stress={seed}"
# Without tuples, nothing guards a function that snug leaves alone against early_ra's faults.
ARMS_STRESS = "only=arms,tuples tuple-registers=off tuple-fusion=off stress={seed} -g"
FORCED = "only={drawn},tuples"
MODES = ["default", "stress", "forced"]
# The flags under which the vector passes are run.
VECTOR_WAYS = ["-Os", "-O1 only=arms,tuples,tiles,merge", "-O3 -funroll-loops -fcompare-debug",
               "-fPIC -fstack-protector-all -fno-ipa-ra",
               "-fexceptions -fnon-call-exceptions -frounding-math",
               "-ffixed-v9 -ffixed-v20 -fno-split-wide-types",
               "-fselective-scheduling -fmodulo-sched"]


def judging(make: Callable[[Rig, argparse.Namespace], list[Program]]) -> Runner:
    def runner(title: str, rig: Rig, settings: list[str], options: argparse.Namespace) -> bool:
        programs = sampled(make(rig, options), options)
        outcomes: list[Outcome] = []

        def attempt(program: Program) -> None:
            words = seeded(settings, options.seed or program.seed or 1, program.source.name)
            outcome = rig.judge(program, words)
            report_symptom(outcome, rig.command(program, words))
            outcomes.append(outcome)

        # An interrupted run prints its counts too, and has tried a fair sample.
        try:
            parallel_map(attempt, random.Random(1).sample(programs, len(programs)), title)
        finally:
            failed = report_counts(title, outcomes, len(programs))
        return failed

    return runner


@dataclass(frozen=True)
class Campaign:
    summary: str
    runner: Runner
    count: int = 0
    targets: Sequence[str] = tuple(LEVELS)
    # The options of each mode's runs, as for --with.
    default: Sequence[str] = ("",)
    stress: Sequence[str] = (STRESS,)
    forced: Sequence[str] = (FORCED,)


CAMPAIGNS = {
    "mixed": Campaign("long blocks of every type and feature, against -O0",
                      judging(generated.mixed), 500),
    "kernels": Campaign("high-pressure kernels, against GMP and MPFR",
                        judging(generated.kernels), 170),
    "structs": Campaign("code that packs floats, against stock", judging(generated.structs), 20),
    "loops": Campaign("vectorized loops of mixed widths, against -O0",
                      judging(generated.loops), 100),
    "narrow": Campaign("narrow integers under pressure, against -O0", judging(generated.narrow),
                       100),
    "wide": Campaign("128-bit sums under pressure, against -O0", judging(generated.wide), 100),
    "walks": Campaign("auto-increments under pressure, against -O0", judging(generated.walks), 100),
    "joins": Campaign("copies at joins and in loops, against -O0", judging(generated.joins), 100),
    "asms": Campaign("asm with several outputs, against C", judging(generated.asms), 100),
    "frames": Campaign("rare calls, unwound from each step, against -O0",
                       judging(generated.frames), 200, forced=[]),
    # About a tenth of the programs do not end in time.
    "csmith": Campaign("csmith's programs, against stock", judging(generated.csmith), 570),
    "tuples": Campaign("tuple kernels, against scalar code", judging(generated.tuples), 2000,
                       ["aarch64", "riscv64"], stress=["stress={seed} tuple-fusion=hooks"]),
    "arms": Campaign("branchy vector kernels, against scalar code", judging(generated.arms), 2000,
                     ["aarch64", "riscv64"], stress=[ARMS_STRESS]),
    "vector-builds": Campaign("those kernels with unusual flags", judging(generated.vector_builds),
                              25, ["aarch64", "riscv64"], stress=[], forced=[],
                              default=[f"{way} stress={{seed}}" for way in VECTOR_WAYS]),
    "rvv": Campaign("RVV kernels on six machines, against -O0", judging(generated.rvv), 20,
                    ["riscv64"], default=["", "only=merge"]),
    "rvv-real": Campaign("real RVV kernels on six machines, against stock", judging(real_code.rvv),
                         targets=["riscv64"], default=["", "only=merge"]),
    "execute": Campaign("gcc.c-torture/execute, through DejaGnu", execute.run_suite),
    **{name: Campaign(f"run {suite.files[0].partition('/*')[0]}",
                      judging(gcc_programs.programs_of(suite)), targets=list(suite.variants))
       for name, suite in gcc_programs.SUITES.items()},
    "compile": Campaign("compile gcc.c-torture/compile", judging(torture.compile_tests)),
    "vector": Campaign("compile GCC's vector tests", judging(torture.target_tests),
                       targets=["s390x", "aarch64", "riscv64"]),
    "i386": Campaign("compile gcc.target/i386", judging(torture.target_tests), targets=["x86_64"]),
    "debug-cases": Campaign("-fcompare-debug on the test cases", judging(real_code.debug_cases)),
    "debug-corpus": Campaign("-fcompare-debug on the corpus", judging(real_code.debug_corpus)),
    "limits": Campaign("time and memory on huge functions", limits.compare,
                       default=["", "effort=fast"], stress=[], forced=[]),
}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="run", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="campaigns:\n" + "".join(f"  {name:15}{campaign.summary}\n"
                                        for name, campaign in CAMPAIGNS.items()))
    add = parser.add_argument
    add("names", nargs="+", choices=CAMPAIGNS, metavar="NAME")
    add("--targets", nargs="+", choices=LEVELS, default=list(LEVELS))
    add("--plugin", default="build/{target}/snug.so", help="default: %(default)s")
    add("--gcc", default="{target}-linux-gnu-gcc-14", help="default: %(default)s")
    add("--jobs", type=int, help="default: one for each core")
    add("--modes", nargs="+", choices=MODES, default=MODES)
    add("--with", dest="ways", action="append", metavar="OPTIONS",
        help="snug's options and GCC's flags, in place of the modes; repeat it for more runs")
    add("--seed", type=int, help="for stress; default: a generated program's own, or 1")
    add("--first", type=int, default=1, help="the first seed to generate from, and --sample's")
    add("--count", type=int, help="how many programs to generate; for tuples and arms, kernels")
    add("--every", type=int, default=1, metavar="N", help="take only every Nth program")
    add("--sample", type=int, metavar="N", help="take only N programs, drawn at random")
    add("--only", nargs="+", default=[], metavar="PATTERN",
        help="regular expressions for the inputs' names; for execute, globs")
    add("--levels", type=int, nargs="+", choices=[2, 3], default=[2, 3], help="for GCC's tests")
    add("--isas", nargs="+", choices=generated.LANE_ISAS, help="for tuples and arms")
    add("--source", type=Path, help="for tuples and arms: these kernels, not random ones")
    add("--percent", type=int, default=100, help="for limits: scale the inputs")
    options = parser.parse_args()
    options.pattern = "|".join(options.only)
    return options


def run_campaign(name: str, target: str, options: argparse.Namespace) -> list[bool]:
    campaign = CAMPAIGNS[name]
    plugin = Path(options.plugin.replace("{target}", target)).resolve(strict=True)
    count = campaign.count if options.count is None else options.count
    ways = [(way or "default", way) for way in options.ways or []] or [
        (mode if way in ("", FORCED, *campaign.stress) else way, way)
        for mode in options.modes for way in getattr(campaign, mode)]
    return [campaign.runner(
        f"{name}, {target}, {label}",
        Rig(options.gcc.replace("{target}", target), plugin,
            tuple(word for word in way.split() if word.startswith("-"))),
        ["verify", *(word for word in way.split() if not word.startswith("-"))],
        argparse.Namespace(**{**vars(options), "count": count})) for label, way in ways]


def main() -> int:
    options = parse_options()
    if options.jobs:
        os.environ["SNUG_JOBS"] = str(options.jobs)
    failures = [failed for name in options.names for target in options.targets
                if target in CAMPAIGNS[name].targets
                for failed in run_campaign(name, target, options)]
    if not failures:
        raise CompareError("these campaigns have nothing to run for these targets and modes")
    return any(failures)


if __name__ == "__main__":
    sys.exit(run_main(main))
