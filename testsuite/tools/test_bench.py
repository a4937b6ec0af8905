"""bench/run, on the inputs that need no download."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
PLUGIN = Path(os.environ["SNUG_BUILD"]) / "aarch64/snug.so"
ONE_CASE = ["--part", "cases", "--only", "^a64_float_pair$"]


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")

    def run(name, *arguments, status=0):
        done = subprocess.run(
            [PROJECT / "bench/run", name, "--gcc", "aarch64-linux-gnu-gcc-14", "--plugin", PLUGIN,
             *arguments], cwd=folder, env={**os.environ, "SNUG_CACHE": str(folder)}, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        assert done.returncode == status, done.stdout
        return done.stdout

    return run


def rows(output, name):
    cells = (re.split(r"\s{2,}", line) for line in output.splitlines())
    return [row[1:] for row in cells if row[0] == name]


def test_compare_agrees_with_the_benchmark(bench):
    stock, _, snug, *_ = rows(bench("arms", *ONE_CASE), "total")[0]
    stock_length, snug_length = (int(cell.split()[-1]) for cell in (stock, snug))
    assert snug_length < stock_length
    output = bench("compare", *ONE_CASE, "--snug", "only=arms", "--with", "disable", "--list")
    counts, cycles = rows(output, "cases/shapes")
    assert counts[:4] == ["disable", "0", "1 of 1", "1 of 1"]
    assert counts[7].startswith(f"{snug_length} -> {stock_length} ")
    assert cycles[1] == "neoverse-v2" and cycles[-1] == "0"
    assert "a64_float_pair: " in output


def test_a_copy_of_the_plugin_changes_nothing(bench, tmp_path):
    output = bench("compare", *ONE_CASE, "--with", shutil.copy(PLUGIN, tmp_path))
    assert [row[2:4] for row in rows(output, "cases/shapes")] == [["0 of 1", "0 of 1"]]
    assert "Modelled cycles" not in output


def test_a_file_that_fails_in_one_column_fails_the_comparison(bench):
    output = bench("compare", *ONE_CASE, "--with=-Dfloat=@", status=1)
    assert "a64_float_pair fails with -Dfloat=@" in output


@pytest.mark.parametrize("arguments, message", [
    (["--part", "none"], "no part none"),
    (["--only", "("], "--only: "),
    (["--part", "cases", "--only", "no such case"], "there is no input"),
    (["--part", "cases", "--with", "no-such-option"], "does not run with the plugin"),
    (["--part", "cases", "--with", "missing.so"], "does not exist")])
def test_bad_arguments_are_named(bench, arguments, message):
    assert message in bench("compare", "--with", "disable", *arguments, status=2)
