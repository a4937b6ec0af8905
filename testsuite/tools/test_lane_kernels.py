"""Runs seeded random kernels under qemu against their scalar reference."""

import os
import re
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SNUG_BUILD", PROJECT / "build"))


def campaign(name, isa, *arguments):
    """Returns whether every run passed, the changes that snug reported, and the output."""
    done = subprocess.run(
        [PROJECT / "testsuite/campaigns/run", name, "--isas", isa, "--plugin",
         BUILD / "{target}/snug.so",
         "--targets", "riscv64" if re.match("rvv|groups", isa) else "aarch64",
         *arguments], text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    changes = sum(map(int, re.findall(r"snug reported (\d+) changes", done.stdout)))
    return done.returncode == 0, changes, done.stdout


@pytest.mark.parametrize("machine, count, options", [
    ("sme2", 70, ""),
    ("sme2", 24, "stress=1 tuple-registers=off tuple-fusion=hooks"),
    ("sve", 30, "stress=2 -fchecking"),
    ("neon", 36, "-g"),
    ("neon-sve", 24, "stress=3 -fchecking"),
    ("groups", 20, "stress=1 -fchecking"),
    ("groups-m2", 12, "-g"),
])
def test_tuple_kernels(machine, count, options):
    passed, changes, output = campaign("tuples", machine, f"--count={count}", f"--with={options}")
    assert passed, output
    assert changes >= count // 3


@pytest.mark.parametrize("machine", ["sme2", "neon"])
def test_a_kernel_that_stock_gcc_miscompiles(machine):
    passed, _, output = campaign(
        "tuples", machine, f"--source={PROJECT}/testsuite/cases/hazards/{machine}.kernels",
        "--with=disable", "--with=", "--with=tuple-registers=off tuple-fusion=off")
    assert not passed and re.search("snug-disable .*\n.*wrong hazard", output), output
    assert re.findall(r"(\d+) FAILED", output) == ["1", "0", "0"], output


@pytest.mark.parametrize("machine, options", [
    ("neon", "only=arms"),
    ("sve", "only=arms stress=1 -fchecking"),
    ("rvv", "-g"),
    ("rvv-m2", "stress=2 -fchecking"),
])
def test_branchy_kernels(machine, options):
    passed, changes, output = campaign("arms", machine, "--count=20", f"--with={options}")
    assert passed, output
    assert changes >= 6


@pytest.mark.parametrize("machine", ["neon", "sve", "rvv"])
def test_awkward_branches(machine):
    passed, changes, output = campaign(
        "arms", machine, f"--source={PROJECT}/testsuite/cases/hazards/arms.kernels",
        "--with=only=arms -freorder-blocks-and-partition -fnon-call-exceptions -g",
        "--with=only=arms stress=1 arms-steps=hoist -freorder-blocks-and-partition")
    assert passed, output
    assert changes >= 6
