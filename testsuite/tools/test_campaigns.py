"""A seeded slice of the campaigns, and the proof that their verdicts can be bad."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SNUG_BUILD", PROJECT / "build"))
sys.path += [str(PROJECT / name)
             for name in ("tools", "testsuite/generators", "testsuite/campaigns")]

import execute  # noqa: E402
import mixed_blocks  # noqa: E402
import rig  # noqa: E402
import rvv_kernels  # noqa: E402
import scalar_kernels  # noqa: E402
import verdicts  # noqa: E402
from rig import Oracle  # noqa: E402


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SNUG_CACHE", str(tmp_path / "cache"))


def campaign(name, target, *arguments):
    return subprocess.run([PROJECT / "testsuite/campaigns/run", name, "--targets", target,
                           "--plugin", BUILD / "{target}/snug.so", *arguments],
                          capture_output=True, text=True)


@pytest.mark.parametrize("target", rig.LEVELS)
@pytest.mark.parametrize("name", ["kernels", "mixed"])
def test_a_random_program(name, target):
    done = campaign(name, target, "--count=1")
    assert "stress: 1 of 1 programs: 1 changed and passed, 0 FAILED" in done.stdout, done
    assert done.returncode == 0, done


def test_random_float_structs():
    done = campaign("structs", "aarch64", "--count=1", "--modes", "stress")
    assert "1 of 1 programs: 1 changed and passed, 0 FAILED" in done.stdout, done


def test_rvv_blocks_have_defined_results(tmp_path):
    """Unoptimized code prints the same whatever the vector length and the agnostic elements."""
    source = tmp_path / "blocks.c"
    source.write_text(rvv_kernels.program(1, 9, with_blocks=True))
    machines = (rig.Machine("max,vlen=128"), rig.Machine("max,vlen=512,rvv_ta_all_1s=true"))
    program = rig.Program(source, ("-march=rv64gcv",), Oracle.UNOPTIMIZED, machines=machines)
    outputs = rig.Rig("riscv64-linux-gnu-gcc-14", BUILD / "riscv64/snug.so").expected(program)
    # The other kernels are loops, whose steps follow the vector length.
    short, long = (re.findall(r"kernel[^036] .*", output) for output in outputs)
    assert short == long and len(short) == 6


@pytest.mark.parametrize("arguments", [
    ["mixed", "s390x", "--count=0"],
    ["rvv", "s390x"],
    ["mixed", "s390x", "--count=1", "--with=-fno-such-flag"],
    ["mixed", "s390x", "--count=1", "--plugin=missing.so"],
])
def test_a_campaign_that_tests_nothing_fails(arguments):
    done = campaign(*arguments)
    assert done.returncode and "Traceback" not in done.stderr, done


@pytest.mark.parametrize("lines, verdict", [
    (["PASS: {} (test for excess errors)", "PASS: {} execution test"], verdicts.CHANGED),
    (["PASS: {} compilation, -O2", "UNTESTED: {} execution, -O2"], verdicts.SAME),
    (["PASS: {} (test for excess errors)"], verdicts.COMPILED),
    (["PASS: {} (test for excess errors)", "FAIL: {} execution test"], verdicts.FAILED),
    (["FAIL: {} (internal compiler error)", "UNRESOLVED: {} compilation failed"], verdicts.FAILED),
    (["PASS: {} compilation, -O2", "XFAIL: {} execution, -O2"], verdicts.SKIPPED),
    (["UNSUPPORTED: {} -O2"], verdicts.UNSUPPORTED),
])
def test_reading_dejagnu(lines, verdict):
    summary = "\n".join(line.format("gcc.c-torture/execute/ieee/a-1.c") for line in lines)
    assert execute.verdicts_in(summary)["ieee/a-1.c"].verdict == verdict


@pytest.mark.parametrize("write", [
    lambda seed: scalar_kernels.program(seed, 4),
    lambda seed: rvv_kernels.program(seed, 4, with_blocks=True),
    lambda seed: mixed_blocks.program(seed, "s390x"),
])
def test_a_seed_names_one_program(write):
    assert write(5) == write(5) != write(6)


@pytest.mark.parametrize("oracle, body, verdict", [
    (Oracle.STOCK, "return 0;", verdicts.SAME),
    (Oracle.STOCK, "volatile int unused = WITH_SNUG;", verdicts.CHANGED),
    (Oracle.STOCK, "return WITH_SNUG;", verdicts.FAILED),
    (Oracle.STOCK, "SHOW (0, WITH_SNUG);", verdicts.FAILED),
    (Oracle.STOCK, "int array[-WITH_SNUG];", verdicts.FAILED),
    (Oracle.STOCK, "this is not C", verdicts.SKIPPED),
    (Oracle.NONE, "return WITH_SNUG;", verdicts.COMPILED),
    (Oracle.STATUS, "return 1 + WITH_SNUG;", verdicts.SKIPPED),
    (Oracle.STATUS_ALWAYS, "return 1;", verdicts.FAILED),
    (Oracle.UNOPTIMIZED, "SHOW (OPTIMIZED - WITH_SNUG, 0);", verdicts.CHANGED),
    (Oracle.UNOPTIMIZED, "SHOW (OPTIMIZED + WITH_SNUG, 0);", verdicts.STOCK_WRONG),
    (Oracle.UNOPTIMIZED, "SHOW (OPTIMIZED, WITH_SNUG);", verdicts.FAILED),
])
def test_verdicts(tmp_path, oracle, body, verdict):
    compiler = tmp_path / "gcc"
    compiler.write_text('#!/bin/sh\ncase "$*" in *-fplugin=*) n=1 ;; *) n=0 ;; esac\n'
                        'exec s390x-linux-gnu-gcc-14 -DWITH_SNUG=$n "$@"\n')
    compiler.chmod(0o755)
    source = tmp_path / "test.c"
    source.write_text('#define SHOW(a, b) __builtin_printf ("%d\\n%d\\n", a, b)\n'
                      "#define OPTIMIZED __builtin_constant_p (zero)\n"
                      f"int main (void) {{ int zero = 0; {body} }}\n")
    tester = rig.Rig(str(compiler), BUILD / "s390x/snug.so")
    assert tester.judge(rig.Program(source, ("-O2",), oracle), []).verdict == verdict
