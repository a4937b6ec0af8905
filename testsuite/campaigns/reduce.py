"""Shrinks the program of a failed command with cvise, and leaves the result in reduced.c.

Give the command as a campaign printed it. A smaller program is kept if it fails in the same way
with snug, and if stock GCC's builds of it, one with sanitizers, run and agree with each other.
"""

import argparse
import dataclasses
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from rig import Oracle, Program, Rig
from snug_compare import CompareError, run, run_main
from snug_compare.process import started
from verdicts import FAILED

RESULT = "reduced.c"


def parse(command: list[str]) -> tuple[Rig, Program, list[str]]:
    gcc, *words, source = command
    plugins = [word.partition("=")[2] for word in words if word.startswith("-fplugin=")]
    if len(plugins) != 1:
        raise CompareError("the command must load one plugin, and end with the source file")
    settings = [word.removeprefix("-fplugin-arg-snug-") for word in words
                if word.startswith("-fplugin-arg-snug-")]
    flags = tuple(word for word in words if not word.startswith("-fplugin"))
    return (Rig(gcc, Path(plugins[0]).resolve()),
            Program(Path(source).resolve(), flags, Oracle.STOCK), settings)


def symptom_of(rig: Rig, program: Program, settings: list[str]) -> str:
    """Returns the kind of failure, without the numbers that change as the program shrinks."""
    outcome = rig.judge(program, settings)
    if outcome.verdict != FAILED:
        return ""
    if outcome.symptom.startswith("does not assemble"):
        return re.sub(r"\d+", "", outcome.symptom.rpartition(": ")[2])
    if not outcome.symptom.startswith("wrong result"):
        return re.sub(r"\d+", "", outcome.symptom.partition("\n")[0])
    guarded = dataclasses.replace(program, flags=(*program.flags, "-O0", "-fsanitize=undefined",
                                                  "-fsanitize-undefined-trap-on-error",
                                                  "-ftrivial-auto-var-init=pattern"))
    is_undefined = rig.faults(guarded, rig.stock(guarded)[0], rig.expected(program))
    return "" if is_undefined else "wrong result"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--expect", help=argparse.SUPPRESS)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    if len(arguments.command) < 3:
        parser.error("give the command that a campaign printed")
    rig, program, settings = parse(arguments.command)
    symptom = symptom_of(rig, program, settings)
    if arguments.expect:
        return int(symptom != arguments.expect)
    if not symptom:
        raise CompareError("this command does not fail, or fails with stock GCC too")
    if Path(RESULT).exists():
        raise CompareError(f"{RESULT} is in the way")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run([*rig.command(program, None), "-E", "-P", "-o", folder / RESULT])
        check = [sys.executable, os.path.abspath(__file__), f"--expect={symptom}",
                 *rig.command(dataclasses.replace(program, source=Path(RESULT)), settings)]
        (folder / "check").write_text(f"#!/bin/sh\nexec {shlex.join(check)}\n")
        (folder / "check").chmod(0o755)
        environment = {**os.environ, "SNUG_CACHE": name,
                       "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        try:
            # As a group, so that an interruption also ends cvise's workers.
            with started(["cvise", "--tidy", "--skip-key-off", "./check", RESULT], cwd=folder,
                         stdin=subprocess.DEVNULL, env=environment) as cvise:
                return cvise.wait()
        finally:
            shutil.copy(folder / RESULT, RESULT)


if __name__ == "__main__":
    sys.exit(run_main(main))
