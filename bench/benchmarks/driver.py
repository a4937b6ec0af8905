"""Runs one of snug's benchmarks. "NAME --help" lists its options."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from distribution_programs import HALVES
from snug_compare import CompareError, Table, Workshop
from snug_compare.modelling import SAMPLE

from . import (avx2, compare, compile_time, debug_info, demo, distribution, heuristics, lanes,
               liveness, llvm_variants, merge, spill_model)
from .setting import Setting


class Benchmark(NamedTuple):
    summary: str
    parts: dict[str, Callable[[Setting], Iterator[Table | str]]]
    options: str = ""  # Its own, from OPTIONS.
    only_pass: str = ""  # The pass that runs alone; "" leaves snug's defaults.


BENCHMARKS = {
    "demo": Benchmark("spills in FFTW, and a run of both builds", {"fftw": demo.demo}),
    "liveness": Benchmark("spills and modelled cycles on the corpus",
                          {"corpus": liveness.on_corpus}, "--cpu --half"),
    "unseen": Benchmark("spills on code that was not used for tuning", {"unseen": liveness.unseen}),
    "compile-time": Benchmark("the compiler's instructions (callgrind) and peak memory", {
        "zlib": compile_time.on_zlib, "corpus": compile_time.on_corpus,
        "growth": compile_time.growth}, "--skip-no-sched"),
    "debug-info": Benchmark("the variables that a debugger can find in the corpus",
                            {"corpus": debug_info.on_corpus}),
    "heuristics": Benchmark(
        "the target's heuristics beside LLVM's; rewrites docs/compared-with-llvm.md",
        {"liveness": heuristics.liveness, "tuples": heuristics.tuples, "arms": heuristics.arms,
         "merge": heuristics.merge_reads}),
    "distribution": Benchmark(
        "whole programs from Debian, in a tuning and a held-out set",
        {"programs": distribution.measure},
        "--half:named --with:column --clang --stock-only --hottest --cpu:one --sample --rounds "
        "--save"),
    "avx2": Benchmark("AVX2 kernels and interpreters from Debian by the clock, on x86-64",
                      {"programs": avx2.measure}, "--with:column --rounds --save"),
    "llvm-variants": Benchmark("the forms of LLVM's rule; rewrites docs/compared-with-llvm.md",
                               {"variants": llvm_variants.forms}),
    "spill-model": Benchmark("predicted against real spills, and the distance from the optimum",
                             {"corpus": spill_model.accuracy}, "--replay"),
    "tuples": Benchmark("moves in AArch64 code that forms register tuples", {
        "cases": lanes.tuple_cases, "modes": lanes.tuple_modes, "filter": lanes.tuple_filter,
        "real": lanes.tuple_real_code, "time": lanes.tuple_time}, only_pass="tuples"),
    "arms": Benchmark("moves around if/else arms", {
        "cases": lanes.arm_cases, "real": lanes.arm_real_code, "time": lanes.arm_time},
        only_pass="arms"),
    "vector-loops": Benchmark("moves and spills in the loops of real vector code, beside clang",
                              {"loops": lanes.vector_loops}, "--with:column"),
    "merge": Benchmark("modelled cycles of the loops of RVV kernels", {
        "mca": merge.by_mca, "trace": merge.by_trace, "cost": merge.cost}, "--loops"),
    "compare": Benchmark("what another build of snug, or other options, change in the code", {
        "corpus": compare.on_corpus, "unseen": compare.on_unseen, "cases": compare.on_cases,
        "real": compare.on_intrinsics, "merge": compare.on_merge}, "--with --cpu --list"),
}
COMMON = "--gcc --plugin --snug --set --flags --only"


def at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"{text} is less than {least}")
        return int(text)

    return number


# What follows a colon tells two meanings of one option apart.
OPTIONS: dict[str, dict[str, Any]] = {
    "--gcc": dict(required=True),
    "--plugin": dict(required=True, type=Path),
    "--snug": dict(default="", metavar="OPTIONS", help="for snug, such as 'top-cycles=3 verify'"),
    "--set": dict(action="append", default=[], metavar="OPTION", help="one more option for snug"),
    "--flags": dict(default="", help="more flags for every column"),
    "--only": dict(default="", metavar="REGEX", help="measure a subset, by name"),
    "--cpu": dict(action="append", help="a core for llvm-mca; may be repeated"),
    "--half": dict(type=int, choices=(1, 2), help="take every other file, to tune or to check on"),
    "--skip-no-sched": dict(action="store_true", help="leave out -fno-schedule-insns"),
    "--replay": dict(required=True, type=Path, help="the snug-replay program"),
    "--loops": dict(action="store_true", help="also list every loop"),
    "--with": dict(action="append", required=True, dest="others", metavar="'[FILE.so] [OPTIONS]'",
                   help="what to compare with --plugin; may be repeated"),
    "--list": dict(action="store_true", help="also list every function that differs"),
    "--half:named": dict(choices=HALVES, default=HALVES[0], help="never tune on the second"),
    "--with:column": dict(action="append", default=[], dest="others",
                          metavar="'[FILE.so] [OPTIONS]'", help="one more column; may be repeated"),
    "--clang": dict(action="store_true", help="add a column for each clang that is installed"),
    "--stock-only": dict(action="store_true", help="build and run with stock GCC alone"),
    "--hottest": dict(type=at_least(0), default=0, metavar="N",
                      help="also list each program's N hottest functions"),
    "--cpu:one": dict(help="the core for llvm-mca"),
    "--sample": dict(type=at_least(1), default=SAMPLE, metavar="N",
                     help="model N instructions of each path, or more (default: %(default)s)"),
    "--rounds": dict(type=at_least(0), default=15, metavar="N",
                     help="turns by the clock, on the native target (default: %(default)s)"),
    "--save": dict(type=Path, metavar="FILE", help="write every figure as snug-compare's JSON"),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    names = parser.add_subparsers(dest="name", required=True, metavar="NAME")
    for name, benchmark in BENCHMARKS.items():
        own = names.add_parser(name, help=benchmark.summary, description=benchmark.summary)
        for option in f"{COMMON} {benchmark.options}".split():
            own.add_argument(option.partition(":")[0], **OPTIONS[option])
        own.add_argument("--part", "--parts", action="extend", type=re.compile("[^ ,]+").findall,
                         help=f"some of {','.join(benchmark.parts)}; default: all")
    arguments = parser.parse_args()
    parts = BENCHMARKS[arguments.name].parts
    if unknown := set(arguments.part or ()) - set(parts):
        parser.error(f"{arguments.name} has no part {min(unknown)}, only {', '.join(parts)}")
    try:
        re.compile(arguments.only)
    except re.error as error:
        parser.error(f"--only: {error}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    benchmark = BENCHMARKS[arguments.name]
    measured = False
    with Workshop() as workshop:
        setting = Setting(arguments, workshop, benchmark.only_pass)
        for part in arguments.part or benchmark.parts:
            for output in benchmark.parts[part](setting):
                if isinstance(output, str) or output.rows:
                    print(output if isinstance(output, str) else output.text(), flush=True)
                    measured = True
    for failure in setting.failures:
        print(failure, file=sys.stderr)
    if not measured and not setting.failures:
        raise CompareError(f"there is no input for {setting.target} that matches '{setting.only}'")
    return 1 if setting.failures else 0
