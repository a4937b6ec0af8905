"""Runs seeded random kernels under qemu against their scalar reference."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SNUG_BUILD", PROJECT / "build"))


def campaign(*arguments):
    done = subprocess.run([sys.executable, PROJECT / "testsuite/generators/lanes/campaign.py",
                           "--build", BUILD, *arguments], text=True, capture_output=True)
    figures = re.search(r"(\d+) kernels, (\d+) changes by snug, (\d+) wrong", done.stdout)
    assert figures, done.stdout + done.stderr
    return (*map(int, figures.groups()), done.stdout)


@pytest.mark.parametrize("machine, count, options", [
    ("sme2", 100, ""),
    ("sme2", 30, "stress=1 tuple-registers=off tuple-fusion=hooks"),
    ("sve", 40, "stress=2 -fchecking"),
    ("neon", 50, "-g"),
])
def test_tuple_kernels(machine, count, options):
    ran, changes, wrong, output = campaign(machine, f"--count={count}", f"--with={options}")
    assert (ran, wrong) == (count, 0), output
    assert changes >= count // 3


@pytest.mark.parametrize("machine", ["sme2", "neon"])
def test_a_kernel_that_stock_gcc_miscompiles(machine):
    *_, wrong, output = campaign(
        machine, f"--source={PROJECT}/testsuite/cases/hazards/{machine}.kernels",
        "--with=disable", "--with=", "--with=tuple-registers=off tuple-fusion=off")
    assert wrong == 1 and "hazard disable" in output, output


@pytest.mark.parametrize("machine, options", [
    ("neon", "only=arms"),
    ("sve", "only=arms stress=1 -fchecking"),
    ("rvv", "-g"),
    ("rvv-m2", "stress=2 -fchecking"),
])
def test_branchy_kernels(machine, options):
    ran, changes, wrong, output = campaign(machine, "--branchy", "--count=25", f"--with={options}")
    assert (ran, wrong) == (25, 0), output
    assert changes >= 8


@pytest.mark.parametrize("machine", ["neon", "sve", "rvv"])
def test_awkward_branches(machine):
    ran, changes, wrong, output = campaign(
        machine, f"--source={PROJECT}/testsuite/cases/hazards/arms.kernels",
        "--with=only=arms -freorder-blocks-and-partition -fnon-call-exceptions -g",
        "--with=only=arms stress=1 arms-steps=hoist -freorder-blocks-and-partition")
    assert (ran, wrong) == (11, 0), output
    assert changes >= 6
