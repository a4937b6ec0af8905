"""Builds Debian source packages with dpkg-buildpackage, with and without snug, and their tests.

"make rebuild" runs this in the native root. A finished build is kept until the root's packages,
the plugin or the flags change, so an interrupted run goes on where it stopped.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import TypedDict, cast

from libraries import Verdicts
from prove import RESULTS, checksum, cpu_seconds, differences, passes, test_counts
from snug_compare import NO_SCHED, SNUG, STOCK, Gcc, Table, percent, run, run_main

SOURCES, WORK = Path("/srv/sources"), Path("/srv/work")
STRESS = "stress"
VERIFY = "-fplugin-arg-snug-verify"
FLAGS = {STOCK: "", NO_SCHED: "-fno-schedule-insns", SNUG: "",
         STRESS: f"{VERIFY} -fplugin-arg-snug-stress=1"}
WITH_SNUG = SNUG, STRESS
# dpkg reads it from this folder as it does from /etc/dpkg.
RECIPE, USER_SETTINGS = Path("/usr/share/snug/buildflags.conf"), WORK / "settings"
# The lines of Automake and its imitators, and of CTest.
VERDICT_LINES = [
    r"^(?P<verdict>X?PASS|X?FAIL|SKIP|ERROR): (?P<name>\S+)",
    r"Test +#\d+: (?P<name>\S+) \.* *\**(?P<verdict>Passed|Failed|Skipped|Timeout|Exception|Not)"]


class Result(TypedDict):
    inputs: list[str]
    seconds: float
    code: dict[str, tuple[int, str]]  # The size and checksum of each ELF file's .text.
    tests: Verdicts
    is_built: bool


def read_verdicts(log: str) -> Verdicts:
    """A package that is built in several ways runs a test more than once."""
    found: dict[str, list[str]] = {}
    for pattern in VERDICT_LINES:
        for line in re.finditer(pattern, log, re.M):
            found.setdefault(line["name"], []).append(line["verdict"].replace("Passed", "PASS"))
    return {name: " ".join(sorted(verdicts)) for name, verdicts in found.items()}


def read_code(folder: Path) -> dict[str, tuple[int, str]]:
    code = {}
    with tempfile.TemporaryDirectory() as scratch:
        files, text = Path(scratch, "files"), Path(scratch, "text")
        for package in folder.glob("*.deb"):
            run(["dpkg-deb", "--extract", package, files])
        for path in files.rglob("*"):
            if path.is_file() and not path.is_symlink() and path.read_bytes()[:4] == b"\x7fELF":
                run(["objcopy", "-O", "binary", "--only-section=.text", path, text])
                code[str(path.relative_to(files))] = (text.stat().st_size,
                                                      checksum(text.read_bytes()))
    return code


def inputs_of(name: str, options: str, variant: str) -> list[str]:
    files = [SOURCES / name / "debian/changelog", Path("/var/lib/dpkg/status")]
    if variant in WITH_SNUG:
        files += [Gcc.find("gcc").installed_plugin(), RECIPE]
    return [options, FLAGS[variant], *(checksum(path.read_bytes()) for path in files)]


def build(name: str, options: str, variant: str, jobs: int, log: Path) -> Result:
    """Every variant is built in the same folder, so that only the flags differ."""
    shutil.rmtree(WORK, ignore_errors=True)
    shutil.copytree(SOURCES / name, WORK / name, symlinks=True)
    (USER_SETTINGS / "dpkg").mkdir(parents=True)
    if variant in WITH_SNUG:
        shutil.copy(RECIPE, USER_SETTINGS / "dpkg")
    environment = {**os.environ, "DEB_BUILD_OPTIONS": f"{options} noautodbgsym",
                   "XDG_CONFIG_HOME": str(USER_SETTINGS),
                   **{f"DEB_{kind}FLAGS_APPEND": FLAGS[variant]
                      for kind in ("C", "CXX", "F", "FC", "LD")}}
    command = ["timeout", "2h", "dpkg-buildpackage", "--build=any", "--no-sign", f"-J{jobs}"]
    start = cpu_seconds()
    with log.open("w") as output:
        done = subprocess.run(command,
                              cwd=WORK / name, env=environment, stdin=subprocess.DEVNULL,
                              stdout=output, stderr=subprocess.STDOUT, check=False)
    return Result(seconds=cpu_seconds() - start, inputs=inputs_of(name, options, variant),
                  code=read_code(WORK), tests=read_verdicts(log.read_text(errors="replace")),
                  is_built=done.returncode == 0)


def result_of(name: str, options: str, variant: str, jobs: int) -> Result:
    saved = RESULTS / f"{name}_{variant}.json"
    if saved.exists():
        result = cast(Result, json.loads(saved.read_text()))
        if result["is_built"] and result["inputs"] == inputs_of(name, options, variant):
            return result
    print(f"building {name}: {variant}", file=sys.stderr, flush=True)
    result = build(name, options, variant, jobs, saved.with_suffix(".log"))
    partial = saved.with_suffix(".partial")
    partial.write_text(json.dumps(result))
    partial.replace(saved)
    return result


def changed_files(stock: Result, other: Result) -> int:
    return sum(path in stock["code"] and stock["code"][path][1] != digest
               for path, (_, digest) in other["code"].items())


def problems_of(results: dict[str, Result]) -> list[str]:
    stock = results[STOCK]
    problems = [f"the build fails: {variant}" for variant, result in results.items()
                if not result["is_built"]]
    if not passes(stock["tests"])[0]:
        problems.append("no test passes with stock GCC")
    if not changed_files(stock, results[STRESS]):
        problems.append("stress changes no code, so the flags do not reach the compiler")
    return problems + [f"{each} ({variant})" for variant in WITH_SNUG
                       for each in differences(stock["tests"], results[variant]["tests"])]


def row(results: dict[str, Result]) -> list[str]:
    stock = results[STOCK]
    sizes = {variant: sum(size for size, _ in result["code"].values())
             for variant, result in results.items()}
    return [*test_counts(*(results[variant]["tests"] for variant in (STOCK, *WITH_SNUG))),
            str(len(stock["code"])),
            *(str(changed_files(stock, results[variant])) for variant in WITH_SNUG),
            f"{sizes[STOCK]:,}",
            *(percent(sizes[STOCK], sizes[variant]) for variant in (NO_SCHED, SNUG)),
            f"{stock['seconds']:.1f}",
            *(percent(stock["seconds"], results[variant]["seconds"], 0)
              for variant in (NO_SCHED, SNUG))]


def main() -> int:
    lines = Path(__file__).with_name("archive").read_text().splitlines()
    listed = dict(line.partition(" ")[::2] for line in lines if not line.startswith("#"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="+", help=f"folders in {SOURCES}")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()

    RESULTS.mkdir(exist_ok=True)
    table = Table("Debian packages", [
        "package", "options", "tests", "passed: gcc", "snug", "stress", "ELF files",
        "changed: snug", "stress", ".text bytes: gcc", "no-sched", "snug", "CPU seconds: gcc",
        "no-sched", "snug"], names=2)
    problems = []
    for name in arguments.packages:
        options = listed.get(name, "")
        results = {variant: result_of(name, options, variant, arguments.jobs) for variant in FLAGS}
        version = run(["dpkg-parsechangelog", "-SVersion"], cwd=SOURCES / name).strip()
        table.add(f"{name} {version}", options, *row(results))
        problems += [f"{name}: {each}" for each in problems_of(results)]
    print(table.markdown())
    print("\n".join(problems) or "Every package gives stock GCC's verdicts, also under stress.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(run_main(main))
