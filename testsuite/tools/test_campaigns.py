"""A seeded slice of the campaigns, and the proof that their verdicts can be bad."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SNUG_BUILD", PROJECT / "build"))
FOLDERS = [str(PROJECT / name) for name in ("tools", "testsuite/generators", "testsuite/campaigns")]
sys.path += FOLDERS

import execute  # noqa: E402
import rig  # noqa: E402
import scalar_kernels  # noqa: E402


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SNUG_CACHE", str(tmp_path / "cache"))


def one_random_program(target, generator, *arguments):
    return subprocess.run(
        [sys.executable, PROJECT / "testsuite/campaigns/random_programs.py",
         f"{target}-linux-gnu-gcc-14", BUILD / target / "snug.so", generator, "--count", "1",
         *arguments],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(FOLDERS)}, capture_output=True, text=True)


@pytest.mark.parametrize("target", rig.LEVELS)
def test_random_kernels(target):
    done = one_random_program(target, "kernels")
    assert done.stdout.count("1 of 1 programs: 1 passed, 0 FAILED") == 2, done


def test_random_float_structs():
    done = one_random_program("aarch64", "structs", "--modes", "stress")
    assert "1 of 1 programs: 1 changed and passed, 0 FAILED" in done.stdout, done


@pytest.mark.parametrize("lines, verdict", [
    (["PASS: {} (test for excess errors)", "PASS: {} execution test"], rig.CHANGED),
    (["PASS: {} compilation, -O2", "UNTESTED: {} execution, -O2"], rig.SAME),
    (["PASS: {} (test for excess errors)"], rig.PASSED),
    (["PASS: {} (test for excess errors)", "FAIL: {} execution test"], rig.FAILED),
    (["FAIL: {} (internal compiler error)", "UNRESOLVED: {} compilation failed"], rig.FAILED),
    (["PASS: {} compilation, -O2", "XFAIL: {} execution, -O2"], rig.SKIPPED),
    (["UNSUPPORTED: {} -O2"], rig.UNSUPPORTED),
])
def test_reading_dejagnu(lines, verdict):
    summary = "\n".join(line.format("gcc.c-torture/execute/ieee/a-1.c") for line in lines)
    assert execute.verdicts_in(summary)["ieee/a-1.c"][0] == verdict


def test_a_seed_names_one_program():
    assert scalar_kernels.program(5, 4) == scalar_kernels.program(5, 4)
    assert scalar_kernels.program(5, 4) != scalar_kernels.program(6, 4)


@pytest.mark.parametrize("body, verdict", [
    ("return 0;", rig.SAME),
    ("volatile int unused = WITH_SNUG;", rig.CHANGED),
    ("return WITH_SNUG;", rig.FAILED),
    ('__builtin_printf ("%d", WITH_SNUG);', rig.FAILED),
    ("int array[-WITH_SNUG];", rig.FAILED),
    ("return 1 + WITH_SNUG;", rig.SKIPPED),
    ("this is not C", rig.SKIPPED),
])
def test_verdicts(tmp_path, body, verdict):
    compiler = tmp_path / "gcc"
    compiler.write_text('#!/bin/sh\ncase "$*" in *-fplugin=*) n=1 ;; *) n=0 ;; esac\n'
                        'exec s390x-linux-gnu-gcc-14 -DWITH_SNUG=$n "$@"\n')
    compiler.chmod(0o755)
    source = tmp_path / "test.c"
    source.write_text(f"int main (void) {{ {body} }}\n")
    program = rig.Program(source, ("-O2",), checks_itself=False)
    assert rig.Rig(str(compiler), BUILD / "s390x/snug.so").judge(program, [])[0] == verdict
