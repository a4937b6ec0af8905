"""Runs a fixed share of every campaign with fresh seeds, and ends with counts.

Each step is one command, whose seeds follow from the run's. A run that was interrupted goes on
with the steps that had not ended, unless the plugins or the steps have changed.
"""

import argparse
import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import shares
from rig import LEVELS
from shares import Step
from snug_compare import CompareError, Table, run_main
from snug_compare.cache import digest, file_digest
from snug_compare.process import default_jobs
from torture import gcc_testsuite
from verdicts import CHANGED, COMPILED, FAILED, SAME, read_counts


@dataclass(frozen=True)
class Result:
    passed: bool
    seconds: float  # Of CPU time.
    counts: dict[str, int]


@dataclass
class Progress:
    seed: int
    plan: str = ""  # A digest of the plugins and the steps.
    results: dict[str, Result] = field(default_factory=dict)

    @staticmethod
    def load(file: Path) -> "Progress | None":
        try:
            saved = json.loads(file.read_text())
        except FileNotFoundError:
            return None
        return Progress(saved["seed"], saved["plan"],
                        {name: Result(**result) for name, result in saved["results"].items()})

    def save(self, file: Path) -> None:
        file.with_suffix(".partial").write_text(json.dumps(asdict(self)))
        file.with_suffix(".partial").replace(file)


def log_of(step: Step, folder: Path) -> Path:
    return folder / f"{step.name}.log"


def run_steps(steps: Sequence[Step], folder: Path, jobs: int,
              record: Callable[[Step, Result], None]) -> None:
    """Each step takes one core, since many of them cannot use more."""
    waiting = list(steps)
    running: dict[int, tuple[Step, subprocess.Popen[bytes]]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                step = waiting.pop(0)
                with log_of(step, folder).open("w") as log:
                    print(shlex.join(step.command), file=log, flush=True)
                    child = subprocess.Popen(
                        step.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                        env={**os.environ, "SNUG_JOBS": "1", "CMAKE_BUILD_PARALLEL_LEVEL": "1"})
                running[child.pid] = step, child
            pid, status, usage = os.wait4(-1, 0)
            step, child = running.pop(pid)
            child.returncode = status
            _, _, printed = log_of(step, folder).read_text(errors="replace").partition("\n")
            record(step, Result(status == 0, usage.ru_utime + usage.ru_stime, read_counts(printed)))
    finally:
        for _, child in running.values():
            child.terminate()
            child.wait()


def summary(steps: Sequence[Step], results: dict[str, Result]) -> str:
    shown = [CHANGED, SAME, COMPILED, FAILED]
    table = Table("Programs, counted once for each mode", [
        "campaign", "steps", "failed steps", *shown, "excused by stock", "CPU minutes"])
    campaigns = {step.campaign: [each for each in steps if each.campaign == step.campaign]
                 for step in steps}
    for name, some in {**campaigns, "all": steps}.items():
        own = [results[step.name] for step in some]
        counts = sum((Counter(result.counts) for result in own), Counter[str]())
        table.add(name, len(own), sum(not result.passed for result in own),
                  *(counts[verdict] for verdict in shown),
                  sum(count for verdict, count in counts.items() if verdict not in shown),
                  f"{sum(result.seconds for result in own) / 60:.1f}")
    return table.text()


def soak(plan: Callable[[int], list[Step]], plugins: Sequence[str], folder: Path, seed: int | None,
         jobs: int) -> bool:
    """PLAN gives the steps for a seed. Returns whether any failed."""
    def afresh(seed: int) -> Progress:
        return Progress(seed, digest(repr([plan(seed), *map(file_digest, plugins)])))

    unfinished = folder / "unfinished.json"
    progress = Progress.load(unfinished)
    if (not progress or seed not in (None, progress.seed)
            or progress.plan != afresh(progress.seed).plan):
        progress = afresh(random.randrange(10 ** 9) if seed is None else seed)
    logs = folder / str(progress.seed)
    if not progress.results:
        shutil.rmtree(logs, ignore_errors=True)
    logs.mkdir(parents=True, exist_ok=True)
    progress.save(unfinished)
    steps, results = plan(progress.seed), progress.results
    if not steps:
        raise CompareError("no step has such a name")
    print(f"seed {progress.seed}: {len(steps)} steps, {len(results)} of them done; logs in {logs}",
          flush=True)

    def record(step: Step, result: Result) -> None:
        results[step.name] = result
        progress.save(unfinished)
        print(f"[{len(results)}/{len(steps)}] {step.name}: {'passed' if result.passed else FAILED}"
              f" in {result.seconds:.0f} s", flush=True)

    run_steps([step for step in steps if step.name not in results], logs, jobs, record)
    unfinished.unlink()
    failed = [step for step in steps if not results[step.name].passed]
    for step in failed:
        print(f"\n{FAILED}: {log_of(step, logs)}\n  {shlex.join(step.command)}")
    print(f"\n{summary(steps, results)}\n{len(steps) - len(failed)} steps passed, {len(failed)} "
          f"failed; 'make soak SEED={progress.seed}' repeats this run")
    return bool(failed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="for the logs and the progress")
    add("--plugin", default="build/{target}/snug.so", help="default: %(default)s")
    add("--version", default="14", help="GCC's major version")
    add("--seed", type=int, help="default: that of an interrupted run, or else a fresh one")
    add("--jobs", type=int, default=default_jobs())
    add("--only", default="", help="a regular expression for the steps' names")
    add("--percent", type=int, default=100, help="scale the numbers of programs")
    options = parser.parse_args()
    # Steps that start together must not both unpack it.
    gcc_testsuite()
    return soak(lambda seed: [step for step in shares.steps(seed, options)
                              if re.search(options.only, step.name)],
                [options.plugin.replace("{target}", target) for target in LEVELS],
                options.folder, options.seed, options.jobs)


if __name__ == "__main__":
    sys.exit(run_main(main))
