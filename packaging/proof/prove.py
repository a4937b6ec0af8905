"""Builds real libraries with the installed snug.specs, and runs their own tests.

"make prove" runs this in the clean root. A finished variant is kept until its compiler, plugin or
source changes, so an interrupted run goes on where it stopped.
"""

import argparse
import hashlib
import json
import os
import resource
import sys
from pathlib import Path
from typing import TypedDict, cast

from libraries import SPECS, Gmp, Job, Library, Mpfr, Sodium, Verdicts, Zlib
from snug_compare import (NO_SCHED, SNUG, STOCK, CompareError, Gcc, Table, assembly, percent, run,
                          run_main)

RESULTS = Path("/srv/results")
FORMAT = 1
FLAGS = {SNUG: [SPECS], STOCK: [], NO_SCHED: ["-fno-schedule-insns"]}
LIBRARIES = {library.name: library for library in (Zlib(), Sodium(), Gmp(), Mpfr())}
TARGETS = ("s390x", "aarch64", "riscv64", "x86_64")
DEFAULT_BUILDS = [*(f"zlib:{target}" for target in TARGETS),
                  "libsodium:s390x", "gmp:s390x", "mpfr:s390x"]


class Result(TypedDict):
    inputs: list[str]
    seconds: float
    spills: int
    code: dict[str, str]  # A checksum of each function's instructions.
    tests: Verdicts


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def inputs_of(library: Library, job: Job) -> list[str]:
    gcc = Gcc.find(job.gcc)
    inputs = [f"format {FORMAT}", gcc.version, library.version()]
    if job.variant == SNUG:
        inputs.append(checksum(gcc.installed_plugin().read_bytes()))
    return inputs


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(library: Library, job: Job) -> Result:
    library.prepare(job)
    start = cpu_seconds()
    library.build(job, *FLAGS[job.variant], "-fverbose-asm", "-save-temps=obj")
    seconds = cpu_seconds() - start
    spills, code = 0, {}
    for path in library.products(job, ".s"):
        text = path.read_text(errors="replace")
        if "options passed:" not in text:  # The library's own assembly.
            continue
        for name, function in assembly.parse(text, Gcc.find(job.gcc).target).items():
            spills += function.counts().spills
            code[f"{path.relative_to(library.tree(job))}: {name}"] = checksum(
                "\n".join(each.text for each in function.instructions).encode())
    if not code:
        raise CompareError(f"the build left no assembly to count; see {job.log.name}")
    tests = {} if job.variant == NO_SCHED else library.test(job)
    return Result(inputs=inputs_of(library, job), seconds=seconds, spills=spills, code=code,
                  tests=tests)


def result_of(library: Library, target: str, variant: str, jobs: int) -> Result:
    saved = RESULTS / f"{library.name}-{target}-{variant}.json"
    with saved.with_suffix(".log").open("a") as log:
        job = Job(target, variant, jobs, log)
        if saved.exists():
            result = cast(Result, json.loads(saved.read_text()))
            if result["inputs"] == inputs_of(library, job):
                return result
        print(f"building {library.name} for {target}: {variant}", file=sys.stderr, flush=True)
        log.truncate(0)
        result = measure(library, job)
    partial = saved.with_suffix(".partial")
    partial.write_text(json.dumps(result))
    partial.replace(saved)
    return result


def passes(tests: Verdicts) -> tuple[int, int]:
    """The runs that pass, and all runs. A test that ran more than once has a verdict for each."""
    verdicts = " ".join(tests.values()).split()
    return verdicts.count("PASS"), len(verdicts)


def test_counts(stock: Verdicts, *others: Verdicts) -> list[str]:
    """The number of tests, then those that pass in each build."""
    return [str(passes(stock)[1]), *(str(passes(each)[0]) for each in (stock, *others))]


def row(results: dict[str, Result]) -> list[str]:
    stock, snug = results[STOCK], results[SNUG]
    others = results[NO_SCHED], snug
    changed = sum(stock["code"].get(name) != code for name, code in snug["code"].items())
    return [*test_counts(stock["tests"], snug["tests"]), f"{len(snug['code']):,}", f"{changed:,}",
            f"{stock['spills']:,}", *(percent(stock["spills"], each["spills"]) for each in others),
            f"{stock['seconds']:.1f}",
            *(percent(stock["seconds"], each["seconds"], 0) for each in others)]


def differences(stock: Verdicts, snug: Verdicts) -> list[str]:
    return [f"{test}: {stock.get(test, 'not run')} with stock GCC, {snug.get(test, 'not run')} "
            "with snug" for test in sorted({*stock, *snug}) if stock.get(test) != snug.get(test)]


def parse_build(text: str) -> list[tuple[str, str]]:
    name, _, target = text.partition(":")
    if name not in LIBRARIES or target not in TARGETS:
        raise argparse.ArgumentTypeError(
            f"'{text}' is not {{{','.join(LIBRARIES)}}}:{{{','.join(TARGETS)}}}")
    return [("gmp", target), (name, target)] if name == "mpfr" else [(name, target)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs="*", type=parse_build, metavar="LIBRARY:TARGET",
                        help=f"default: {' '.join(DEFAULT_BUILDS)}")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    asked = arguments.builds or map(parse_build, DEFAULT_BUILDS)

    RESULTS.mkdir(exist_ok=True)
    print(run(["dpkg-query", "--show", "*snug*"]))
    table = Table("Libraries built at -O2", [
        "library", "target", "tests", "passed: gcc", "snug", "functions", "changed", "spills: gcc",
        "no-sched", "snug", "CPU seconds: gcc", "no-sched", "snug"], names=2)
    problems = []
    for name, target in dict.fromkeys(build for builds in asked for build in builds):
        library = LIBRARIES[name]
        results = {variant: result_of(library, target, variant, arguments.jobs)
                   for variant in FLAGS}
        table.add(f"{name} {library.version()}", target, *row(results))
        stock, snug = results[STOCK]["tests"], results[SNUG]["tests"]
        problems += [f"{name} on {target}: {each}" for each in differences(stock, snug)]
        if not passes(stock)[0]:
            problems.append(f"{name} on {target}: no test passes with stock GCC")
    print(table.markdown())
    print("\n".join(problems) or "The same tests pass with snug as with stock GCC.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(run_main(main))
