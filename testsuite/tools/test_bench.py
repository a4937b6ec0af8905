"""bench/run, on the inputs that need no download."""

import csv
import importlib
import json
import math
import os
import platform
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

PROJECT = Path(__file__).resolve().parents[2]
PLUGIN = Path(os.environ["SNUG_BUILD"]) / "aarch64/snug.so"
ONE_CASE = ["--part", "cases", "--only", "^a64_float_pair$"]
NATIVE_PLUGIN = PLUGIN.parents[1] / "x86_64/snug.so"
ONE_KERNEL = ["--gcc", "x86_64-linux-gnu-gcc-14", "--plugin", NATIVE_PLUGIN, "--only", "xxh3",
              "--rounds", "1"]
ONE_PROGRAM = ["--only", "^lz4$", "--sample", "2000"]
# It takes the place of the package, and only copies.
FAKE_LZ4 = {"lz4.h": """
int LZ4_compress_fast (const char *from, char *to, int size, int room, int speed);
int LZ4_decompress_safe (const char *from, char *to, int size, int room);
""", "lz4.c": """
#ifndef MASK
#define MASK 0
#endif
int LZ4_decompress_safe (const char *from, char *to, int size, int room)
{
  for (int i = 0; i < size; i += 4)
    to[i] = from[i] ^ MASK;
  return size;
}
int LZ4_compress_fast (const char *from, char *to, int size, int room, int speed)
{
  return LZ4_decompress_safe (from, to, size, room);
}
"""}
FAKE_XXHASH = {"xxhash.h": """
unsigned long XXH3_64bits (const unsigned char *data, unsigned long size);
""", "xxhash.c": """
#ifndef SEED
#define SEED 0
#endif
__attribute__ ((noinline))
unsigned long XXH3_hashLong_64b_default (const unsigned char *data, unsigned long size)
{
  unsigned long hash = SEED;
  for (unsigned long i = 0; i < size; i += 512)
    hash = 31 * hash + data[i];
  return hash;
}
unsigned long XXH3_64bits (const unsigned char *data, unsigned long size)
{
  return XXH3_hashLong_64b_default (data, size);
}
"""}


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")
    # A package whose folder is in the cache is not downloaded.
    for package, files in {"lz4/lib": FAKE_LZ4, "xxhash": FAKE_XXHASH, "zlib": {}}.items():
        (folder / "source/trixie" / package).mkdir(parents=True)
        for name, text in files.items():
            (folder / "source/trixie" / package / name).write_text(text)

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
    figure, stock_length, _, snug_length, *_ = rows(bench("arms", *ONE_CASE), "total")[2]
    assert figure == "instructions" and int(snug_length) < int(stock_length)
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


def table(name):
    with open(PROJECT / "bench" / name, newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def half(name):
    return [row for row in table("distribution.tsv") if row["half"] == name]


def test_each_package_has_one_half_and_one_driver():
    tuning, checking = half("tuning"), half("checking")
    packages = {row["package"] for row in tuning + checking}
    assert len(packages) == len(tuning + checking) == len(table("distribution.tsv"))
    assert len(checking) >= 12 and "kernel" not in {row["field"] for row in checking}
    drivers = {path.stem for path in (PROJECT / "bench/distribution").glob("*.c*")}
    assert drivers == packages | {"harness"}


def test_each_avx2_kernel_has_one_driver():
    names = [row["package"].partition("/")[2] for row in table("avx2.tsv")]
    assert sorted(names) == sorted(path.stem for path in (PROJECT / "bench/avx2").glob("*.c"))


def test_no_other_benchmark_names_a_checking_package():
    packages = {row[key] for row in half("checking") for key in ("package", "uses")} - {"-"}
    named = re.compile(rf"(?<![a-z])({'|'.join(map(re.escape, packages))})(?![a-z])")
    texts = {path.name: path.read_text() for pattern in ("*.tsv", "*.py")
             for path in (PROJECT / "bench").rglob(pattern)
             if not path.name.startswith("distribution")} | {"tuning half": str(half("tuning"))}
    assert texts.keys() >= {"avx2.tsv", "corpus.tsv", "kernels.tsv", "unseen.tsv"}
    assert {name: found for name, text in texts.items() if (found := named.findall(text))} == {}


@pytest.fixture
def module(monkeypatch):
    for folder in "bench", "tools":
        monkeypatch.syspath_prepend(PROJECT / folder)
    return importlib.import_module


def test_the_interval_is_students(module):
    interval = module("benchmarks.intervals").of_geometric_mean
    # The logarithms have mean 0 and standard deviation 0.1; t is 4.303 for three values.
    low, high = interval([math.exp(-0.1), 1, math.exp(0.1)])
    assert (math.log(low), math.log(high)) == pytest.approx((-0.2484, 0.2484), abs=1e-4)
    assert interval([0.9] * 40) == pytest.approx((0.9, 0.9))


def test_generated_files_follow_their_script(module, monkeypatch, tmp_path):
    corpus = module("corpus")
    source, ours = tmp_path / "source", tmp_path / "config/made-up"
    for folder in source, ours:
        folder.mkdir(parents=True)
    (source / "grammar").write_text("int parser;")
    monkeypatch.setenv("SNUG_CACHE", str(tmp_path))
    monkeypatch.setattr(corpus, "BENCH", tmp_path)
    monkeypatch.setattr(corpus, "fetch", lambda package: source)

    def generated(script):
        (ours / "generate.sh").write_text(script)
        corpus.configured.cache_clear()
        return [unit.path.read_text() for unit in corpus.matching("made-up", "parser.c", [])]

    assert generated('cp "$1/grammar" parser.c') == ["int parser;"]
    assert generated("printf other >parser.c") == ["other"]
    for _ in range(2):  # What a failed script has written must not be used the next time.
        with pytest.raises(corpus.CompareError, match="no tool"):
            generated("touch parser.c; echo no tool; exit 1")


def test_made_inputs_are_constant_and_well_formed(module):
    makers = module("distribution_inputs").MAKERS
    made = {name: make() for name, make in makers.items()}
    assert made == {name: make() for name, make in makers.items()}
    names = [record["name"] for record in json.loads(made["json"])]
    assert names[50:]
    assert [each.text for each in ElementTree.fromstring(made["xml"]).iter("name")] == names
    driver = (PROJECT / "bench/distribution/libtheora.c").read_text()
    width, height = map(int, re.search(r"WIDTH = (\d+), HEIGHT = (\d+)", driver).groups())
    assert len(made["video"]) == 4 * width * height * 3 // 2


def test_distribution_counts_the_same_path_twice(bench, tmp_path):
    output = bench("distribution", *ONE_PROGRAM, "--with", "disable", "--hottest", "1",
                   "--save", tmp_path / "saved.json")
    overview, *figures, seconds = rows(output, "lz4")
    field, instructions, package, libraries, driver = overview
    assert field == "compression" and int(package[:-1]) > int(libraries[:-1])
    assert {row[-1] for row in figures} == {"1.000"}
    assert float(seconds[1]) > 0
    assert re.search(r"^LZ4_\w+ +lz4\.c ", output, re.M)
    [saved] = json.loads((tmp_path / "saved.json").read_text())["benchmarks"]
    assert list(saved["executed"]) == ["gcc", "gcc-no-sched", "snug", "effort=fast", "disable"]
    assert f"{saved['executed']['gcc']['instructions']:,}" == instructions

    # The same seconds too: they belong to the build in the cache.
    alone = bench("distribution", *ONE_PROGRAM, "--stock-only")
    assert rows(alone, "lz4") == [overview, seconds[:2]]
    assert "snug" not in alone


def test_the_driver_is_in_no_count(bench, tmp_path):
    output = bench("distribution", *ONE_PROGRAM, "--stock-only", "--save", tmp_path / "saved.json")
    [saved] = json.loads((tmp_path / "saved.json").read_text())["benchmarks"]
    counts = {each["function"]: each["executed"]["gcc"]["instructions"]
              for each in saved["functions"]}
    assert "LZ4_decompress_safe" in counts and not counts.keys() & {"workload", "checksum_bytes"}
    assert saved["executed"]["gcc"]["instructions"] == sum(
        each["executed"]["gcc"]["instructions"] for each in saved["functions"])
    assert sum(saved["kinds"]["gcc"].values()) == saved["executed"]["gcc"]["instructions"]
    assert int(rows(output, "lz4")[0][-1].replace(",", "")) > 1000


def test_a_wrong_checksum_keeps_a_program_out_of_the_means(bench):
    output = bench("distribution", *ONE_PROGRAM, "--with=-DMASK=1", status=1)
    assert "its output differs from stock GCC's" in output
    assert rows(output, "lz4 (left out)") and "geometric mean" not in output


def test_a_package_that_lacks_a_file_is_named(bench):
    output = bench("distribution", "--only", "^(lz4|zlib)$", "--sample", "2000", "--stock-only",
                   status=1)
    assert "zlib is left out of every figure: Debian's source package zlib has no adler" in output
    assert rows(output, "lz4") and not rows(output, "zlib")


def test_a_half_runs_no_program_of_the_other(bench):
    assert "there is no input" in bench("distribution", *ONE_PROGRAM, "--half=checking", status=2)


def test_a_heuristic_alone_does_less_than_its_pass(bench):
    page = PROJECT / "docs/compared-with-llvm.md"
    before = page.read_text()
    output = bench("heuristics", "--part", "arms", "--only", "^a64_float_pair$")
    [(_, *stock)], [(flags, *port)], [(_, *whole)] = (
        rows(output, name) for name in ("gcc", "LLVM's heuristic", "the arms pass"))
    assert flags == "-fplugin=snug only=arms arms-steps=order,hoist"
    assert stock == port != whole
    assert rows(output, "clang-22") and page.read_text() == before


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only the native target is timed")
def test_the_clock_has_a_control(bench, tmp_path):
    output = bench("distribution", *ONE_PROGRAM, "--gcc", "x86_64-linux-gnu-gcc-14", "--stock-only",
                   "--rounds", "3", "--save", tmp_path / "saved.json")
    rounds = json.loads((tmp_path / "saved.json").read_text())["benchmarks"][0]["rounds"]
    assert {name: len(each) for name, each in rounds.items()} == {"gcc": 3, "gcc again": 3}
    ratio = min(rounds["gcc again"]) / min(rounds["gcc"])
    assert float(rows(output, "lz4")[-1][-1]) == pytest.approx(ratio, abs=0.001)


needs_avx2 = pytest.mark.skipif(
    "avx2" not in Path("/proc/cpuinfo").read_text().split() or not NATIVE_PLUGIN.exists(),
    reason="needs a CPU with AVX2, and the plugin for x86-64")


@needs_avx2
def test_avx2_counts_and_times_every_column(bench):
    output = bench("avx2", *ONE_KERNEL, "--with", "disable")
    columns = ["gcc", "gcc-no-sched", "snug", "disable", "clang-22"]
    assert rows(output, "program") == [["figure", *columns], ["kind", *columns, "gcc again"]]
    moves, spills, instructions, (kind, *times) = rows(output, "xxhash/xxh3")
    assert {*moves[1:], *spills[1:]} == {"0"} and min(map(int, instructions[1:])) > 0
    assert kind == "kernel" and min(map(float, times)) > 0


@needs_avx2
def test_avx2_does_not_time_a_wrong_checksum(bench):
    output = bench("avx2", *ONE_KERNEL, "--with=-DSEED=1", status=1)
    assert "its output differs from stock GCC's" in output
    assert rows(output, "xxhash/xxh3 (left out)") and "geometric mean" not in output


def test_avx2_refuses_another_target(bench):
    assert "needs a GCC for x86_64, not for aarch64" in bench("avx2", status=2)


@pytest.mark.parametrize("machine, message", [("s390x", "needs an x86-64 CPU"),
                                              ("x86_64", "lacks avx2, fma$")])
def test_avx2_refuses_another_cpu(module, monkeypatch, tmp_path, machine, message):
    avx2 = module("benchmarks.avx2")
    (tmp_path / "cpuinfo").write_text("flags : abm avx bmi1 bmi2 f16c fma4 movbe\n")
    monkeypatch.setattr(avx2, "_CPU_INFO", tmp_path / "cpuinfo")
    monkeypatch.setattr(platform, "machine", lambda: machine)
    with pytest.raises(avx2.CompareError, match=message):
        avx2.check_machine(module("snug_compare.targets").target_of("x86_64-linux-gnu"))
