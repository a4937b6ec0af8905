"""snug-compare, driven as a user drives it."""

import csv
import io
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
GCC = "s390x-linux-gnu-gcc-14"
FLAGS = ["--", "-O2", "-march=z16"]
SMALL = "int twice (int x) { return 2 * x; }\n"
SPILLING = "\n".join([
    "void crowded (const double *restrict a, double *restrict b) {",
    *(f"double x0_{i} = a[{i}];" for i in range(32)),
    *(f"double x{stage + 1}_{i} = x{stage}_{i} - a[{32 + i}] * x{stage}_{i ^ 1 << stage};"
      for stage in range(4) for i in range(32)),
    *(f"b[{3 * i}] = x4_{i};" for i in range(32)), "}"])


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    folder = tmp_path / "my project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("SNUG_CACHE", str(tmp_path / "cache"))
    Path("small.c").write_text(SMALL)
    Path("crowded.c").write_text(SPILLING)
    return folder


def command(*words, target="s390x"):
    # -S hides every installed library: the tool must run on a bare Python.
    return [sys.executable, "-S", PROJECT / "tools/snug-compare", "--gcc",
            f"{target}-linux-gnu-gcc-14", "--plugin",
            Path(os.environ["SNUG_BUILD"], target, "snug.so"), *words]


def compare(*words, status=0, **options):
    done = subprocess.run(command(*words, **options), capture_output=True, text=True)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    return done


def result_of(*words, **options):
    return json.loads(compare("--format", "json", *words, **options).stdout)


def names(result):
    return {function["name"] for file in result["files"] for function in file["functions"]}


def wrapper(body):
    Path("wrapper").write_text(f'#!/bin/sh\n{body}\nexec {GCC} "$@"\n')
    Path("wrapper").chmod(0o755)
    return ["--gcc", "./wrapper"]


def test_totals_agree_with_the_compiler_and_snug_gains():
    totals = result_of("--clang", "clang-22", "crowded.c", *FLAGS)["totals"]
    assert list(totals) == ["gcc", "gcc-no-sched", "snug", "clang"]
    text = subprocess.check_output([GCC, *FLAGS[1:], "-S", "-fverbose-asm", "-o-", "crowded.c"],
                                   text=True)
    # The kernel has no lanes or casts, so every move of a named value between banks is a spill.
    spills = re.findall(r"%sfp|\t(ldgr|lgdr|vlvg[fg]|vlgv[fg])\t.*# \w", text)
    assert totals["gcc"]["saves"] == 2 * len(re.findall(r"\.cfi_(offset|register)", text))
    assert totals["gcc"]["spills"] == len(spills)
    assert totals["gcc"]["instructions"] == len(re.findall(r"^\t[a-z]", text, re.M))
    assert totals["snug"]["spills"] < totals["gcc"]["spills"]
    for counts in totals.values():
        assert 2 <= counts["code_size"] / counts["instructions"] <= 6
    assert totals["gcc"]["frame_size"] > 0 and totals["clang"]["frame_size"] > 0


@pytest.mark.parametrize("target", ["s390x", "aarch64", "riscv64", "x86_64"])
def test_copies_are_counted_on_every_target(target):
    Path("second.c").write_text("long i (long a, long b) { return b; }\n"
                                "double f (double a, double b) { return b; }\n")
    totals = result_of("--clang", "clang-22", "second.c", "--", "-O2", target=target)["totals"]
    for counts in totals.values():
        assert (counts["copies"], counts["moves"], counts["instructions"]) == (2, 1, 4)


def test_a_database_is_read_as_build_tools_write_it_and_the_tree_stays_untouched(project):
    Path("build/my include").mkdir(parents=True)
    Path("build/my include/name.h").write_text("#define NAME from_header\n")
    Path("build/flags.rsp").write_text('-O2 "-Imy include"')
    Path("a b.c").write_text('#include "name.h"\nconst char *NAME (void) { return TEXT; }\n')
    Path("c.cc").write_text("namespace n { int f (int x) { return x; } }\n")
    Path("user.f90").write_text("subroutine s(x)\nuse m\ncall p(x)\nend\n")
    Path("m.f90").write_text("module m\ncontains\nsubroutine p(x)\nx = 1\nend subroutine\nend\n")
    entries = [
        {"file": "../a b.c", "command": "ccache cc @flags.rsp -DTEXT=\\\"x\\\" -MD -MF a.d -flto "
                                        "-save-temps -Werror -o a.o -c " + shlex.quote("../a b.c")},
        {"file": str(project / "c.cc"), "arguments": ["c++", "-O2", "-Wp,-MD,c.d", "../c.cc"]},
        {"file": "../user.f90", "command": "gfortran -O2 -J . -c ../user.f90"},
        {"file": "../m.f90", "command": "gfortran -O2 -c ../m.f90"},
        {"file": "../start.S", "command": "cc -c ../start.S"}]
    Path("build/compile_commands.json").write_text(
        json.dumps([{"directory": str(project / "build"), **each} for each in entries]))
    before = sorted(project.rglob("*"))
    result = result_of("-p", "build")
    assert names(result) == {"from_header", "n::f(int)", "s_", "m::p"}
    assert not result["failures"] and "start.S" in result["notes"][0]
    assert sorted(project.rglob("*")) == before


@pytest.mark.parametrize("text, cause", [
    ("[{", "not valid JSON"), ("{}", "JSON array"), ("[]", "empty"), ("[1]", "entry 1"),
    ('[{"directory": "."}]', '"file"'), ('[{"directory": ".", "file": "a.c"}]', '"command"'),
    ('[{"directory": ".", "file": "a.c", "command": "cc \'a"}]', "quotation"),
    ('[{"directory": ".", "file": "a.c", "command": "cc @gone a.c"}]', "response file")])
def test_a_malformed_database_names_the_cause(text, cause):
    Path("db.json").write_text(text)
    assert cause in compare("-p", "db.json", status=2).stderr


@pytest.mark.parametrize("words, cause", [
    (["--gcc", "no-such-gcc"], "no-such-gcc"), (["--clang", "no-such-clang"], "no-such-clang"),
    (["--plugin", "gone.so"], "gone.so"), (["--gcc", "clang-22"], "not a GCC"),
    (["--sweep", "top-cycles=7..2"], "FIRST..LAST"), (["--sweep", "top-cycle=2"], "top-cycle"),
    (["gone.c"], "gone.c")])
def test_a_wrong_argument_is_named(words, cause):
    assert cause in compare(*words, "small.c", status=2).stderr


def test_a_file_that_fails_under_one_compiler_is_in_no_total():
    Path("picky.c").write_text("#ifdef __clang__\n#error not here\n#endif\nvoid f (void) {}\n")
    words = ["--clang", "clang-22", "small.c", *FLAGS, "-fno-tree-pre"]
    result = result_of("picky.c", *words)
    assert result["totals"] == result_of(*words)["totals"]
    (failure,) = result["failures"]
    assert (failure["file"], failure["variant"]) == ("picky.c", "clang")
    assert "not here" in failure["error"] and "-fno-tree-pre" in result["notes"][0]


def test_functions_of_very_different_size_are_flagged():
    Path("odd.c").write_text(SMALL + "void odd (volatile int *p) {\n#ifdef __clang__\n"
                             + "*p = 1;" * 60 + "\n#endif\n}\n")
    functions = result_of("--clang", "clang-22", "odd.c", *FLAGS)["files"][0]["functions"]
    assert {each["name"]: each["not_comparable"] for each in functions} == {
        "twice": [], "odd": ["clang"]}


def test_only_changed_work_is_done_again():
    Path("late").mkdir()
    Path("late/name.h").write_text("#define NAME first\n")
    Path("named.c").write_text('#include "name.h"\nvoid NAME (void) {}\n')
    words = [*wrapper('echo "$@" >> ../log'), "named.c", *FLAGS, "-Ilate"]
    for _ in range(2):
        assert names(result_of(*words)) == {"first"}
        assert Path("../log").read_text().count("named.c") == 3
    Path("late/name.h").write_text("#define NAME other\n")
    assert names(result_of(*words)) == {"other"}
    Path("name.h").write_text("#define NAME hiding\n")
    assert names(result_of(*words)) == {"hiding"}


def test_without_the_cache_nothing_is_kept_and_nothing_is_compiled_twice():
    Path("main.c").write_text("int main (void) { return 0; }\n")
    compare(*wrapper('echo "$@" >> ../log'), "--no-cache", "--run", "", "--no-trace", "main.c")
    assert Path("../log").read_text().count("main.c") == 3 and not Path("../cache").exists()


def test_sweeps_and_named_variants_give_a_row_each():
    totals = result_of("--sweep", "top-cycles=2..3", "--variant", "off=disable", "crowded.c",
                       *FLAGS)["totals"]
    assert list(totals)[3:] == ["top-cycles=2", "top-cycles=3", "off"]
    assert totals["off"] == totals["gcc"] != totals["snug"]


def test_names_stay_text_and_the_page_has_pressure():
    name = "=1+1,<img src=x>|.c"
    Path(name).write_text(SPILLING)
    page = compare("--format", "html", name, *FLAGS).stdout
    assert "<img" not in page and "<span>src=x&gt;|.c</span>" in page
    (detail,) = json.loads(re.search(r'id="data">(.*?)</script>', page)[1])["details"]
    totals = result_of(name, *FLAGS)["totals"]
    for side, variant in (1, "gcc"), (2, "snug"):
        kinds = [row[side][1] for row in detail["diff"] if row[side] and row[side][1] != "label"]
        assert (len(kinds), kinds.count("spills")) == (
            totals[variant]["instructions"], totals[variant]["spills"])
    assert any(before and after for _, before, after in detail["diff"])
    assert [f"{name}:2", "double x0_0 = a[0];"] in detail["sources"]
    assert all(re.match(r"lines \d+-\d+ of ", curve["name"]) for curve in detail["curves"])
    assert all(len(curve["after"]) == len(curve["before"]) for curve in detail["curves"])
    assert any(max(curve["after"]) < max(curve["before"]) for curve in detail["curves"])
    rows = csv.DictReader(io.StringIO(compare("--format", "csv", name, *FLAGS).stdout))
    assert {row["file"] for row in rows} == {"", "'" + name}
    assert r"\<img src=x\>\|" in compare("--format", "markdown", name, *FLAGS).stdout


def test_a_regression_past_the_threshold_fails():
    # Growth from nothing is past any threshold, so one file spills and copies whatever snug does.
    Path("held.c").write_text("long copy (long a, long b) { return b; }\n"
                              "void held (volatile long *p) {"
                              + "".join(f"long x{i} = *p;" for i in range(64))
                              + "".join(f"*p = x{i};" for i in range(64)) + "}")
    words = ["crowded.c", "held.c", *FLAGS]
    compare("--save", "good.json", *words)
    compare("--save", "bad.json", "--baseline", "good.json", "--snug", "disable", *words, status=1)
    assert "Regression: spills" in compare("--diff", "good.json", "bad.json", status=1).stdout
    compare("--diff", "bad.json", "bad.json", "--threshold", "0")
    compare("--diff", "good.json", "bad.json", "--threshold", "100000")


def test_a_run_counts_executed_spills_and_notices_other_output():
    Path("main.c").write_text(
        "#include <stdio.h>\n#include <stdlib.h>\nvoid crowded (double *, double *);\n"
        "double a[99], b[99];\nint main (int argc, char **argv) {\n"
        "for (int i = atoi (argv[1]); i--;) crowded (a, b);\n"
        '#ifdef WRONG\nputs ("wrong");\n#endif\n}\n')
    result = result_of("main.c", "crowded.c", "--run", "30000", "--variant", "wrong=-DWRONG",
                       "--sample", "20000", *FLAGS, status=1)
    (run,) = result["benchmarks"]
    for variant in "gcc", "snug":
        main, crowded = (file["totals"][variant]["spills"] for file in result["files"])
        assert run["executed"][variant]["spills"] == main + 30000 * crowded
        assert run["executed"][variant]["modelled_cycles"] > 1000
        by_name = {each["function"]: each["executed"].get(variant) for each in run["functions"]}
        assert by_name["crowded"]["spills"] == 30000 * crowded
        assert by_name["crowded"]["saves"] == (
            30000 * result["files"][1]["totals"][variant]["saves"]) > 0
        assert by_name["crowded"]["instructions"] == (
            30000 * result["files"][1]["totals"][variant]["instructions"])
        for figure, whole in run["executed"][variant].items():
            assert sum(each["executed"].get(variant, {}).get(figure, 0)
                       for each in run["functions"]) == whole
    (loop,) = run["loops"]
    assert (loop["function"], loop["line"]) == ("main", "main.c:6") and "atoi" in loop["source"]
    assert loop["modelled"]["gcc"] <= loop["executed"]["gcc"]["instructions"]
    assert 10_000 < sum(each["modelled"].get("gcc", 0) for each in run["functions"]) <= (
        run["executed"]["gcc"]["instructions"])
    assert " is in crowded" in result["verdict"]["text"]
    assert run["executed"]["gcc"]["spills"] > run["executed"]["snug"]["spills"]
    assert "wrong" not in run["executed"] and "output differs" in run["failures"][0]["error"]


def test_a_run_is_split_by_kind_listed_with_counts_kept_and_shown_again():
    Path("main.c").write_text("void crowded (double *, double *);\ndouble a[99], b[99];\n"
                              "int main (void) { for (int i = 70; i--;) crowded (a, b); }\n")
    first = compare("main.c", "crowded.c", "--clang", "clang-22", "--run", "", "--save", "r.json",
                    "--keep", "kept", "--format", "html", *FLAGS).stdout
    result = json.loads(Path("r.json").read_text())
    (run,), listing = result["benchmarks"], result["listings"][0]
    spot = run["functions"][0]
    assert listing["symbol"] == spot["function"] == "crowded"
    for variant, lines in (("gcc", [row[1] for row in listing["diff"]]),
                           ("snug", [row[2] for row in listing["diff"]]),
                           ("clang", [row[1] for row in listing["clang"]])):
        lines = [line for line in lines if line and line[1] != "label"]
        assert {line[2] for line in lines} == {70}
        assert spot["kinds"][variant] == {kind: 70 * sum(line[1] == kind for line in lines)
                                          for kind in spot["kinds"][variant]}
        assert sum(run["kinds"][variant].values()) == run["executed"][variant]["instructions"]
        assert "crowded:" in Path("kept", variant, "crowded.c.s").read_text()
        assert b"snug.block" not in Path("kept", variant, "program").read_bytes()
    subprocess.run(["qemu-s390x", "kept/snug/program"], check=True)
    assert any(row[0] is not None for row in listing["clang"])
    assert not any("frame" in each["function"] or "fde" in each["function"]
                   for each in run["functions"] if each["executed"]["gcc"]["instructions"] > 1000)
    Path("crowded.c").unlink()
    assert compare("--show", "r.json", "--format", "html").stdout == first
    brief, full = (compare("--show", "r.json", *words).stdout for words in ([], ["--top", "1"]))
    assert max(map(len, brief.splitlines())) <= 100 and brief.count("\n") <= 50
    assert "clang's kind" in brief and "By file" in full
    assert "--show takes only" in compare("--show", "r.json", "main.c", status=2).stderr


def test_an_interrupt_leaves_nothing_running(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    slow = wrapper('case "$*" in *small.c*) sleep 600 & echo $! >> ../pids; wait;; esac')
    with subprocess.Popen(command(*slow, "small.c")) as tool:
        pids = tmp_path / "pids"
        while tool.poll() is None and not (pids.exists() and pids.read_text()):
            time.sleep(0.05)
        tool.send_signal(signal.SIGINT)
        assert tool.wait(60) == 130

    def is_running(pid):
        try:
            return bool(Path("/proc", pid, "cmdline").read_bytes())
        except OSError:
            return False

    deadline = time.monotonic() + 30
    while any(map(is_running, pids.read_text().split())):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert not list(tmp_path.glob("snug-compare-*"))


def test_a_program_that_hangs_or_fails_is_listed():
    Path("main.c").write_text("#include <unistd.h>\n"
                              "int main (int n, char **words) { return n > 1 ? pause () : 3; }")
    for words, cause in [(["--run", "hang", "--timeout", "0.2"], "stopped after"),
                         (["--run", ""], "status 3")]:
        assert cause in compare("main.c", *words, *FLAGS, status=1).stdout


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="x86-64 is not the native target")
def test_native_builds_are_timed_pinned_beside_a_control_without_tracing():
    Path("main.c").write_text("""#define _GNU_SOURCE
        #include <sched.h>
        #include <stdio.h>
        #include <unistd.h>
        int main (void) {
          cpu_set_t cores;
          sched_getaffinity (0, sizeof cores, &cores);
          fprintf (fopen ("../cores", "a"), "%d ", CPU_COUNT (&cores));
          return usleep (20000);
        }""")
    (run,) = result_of("main.c", "--run", "", "--no-trace", "--rounds", "2", "--variant",
                       "other=-O2", target="x86_64")["benchmarks"]
    assert list(run["seconds"]) == ["gcc", "gcc-no-sched", "snug", "other", "gcc again"]
    assert run["identical"] == {"gcc-no-sched": "gcc", "snug": "gcc"} and not run["executed"]
    assert len(run["rounds"]["gcc"]) == 2 and run["rounds"]["snug"] == run["rounds"]["gcc"]
    # After the two checks of the output, three binaries are warmed up and then timed twice.
    assert Path("../cores").read_text().split()[2:] == ["1"] * 9


def write_database(commands):
    Path("compile_commands.json").write_text(json.dumps([
        {"directory": os.getcwd(), "file": file, "command": f"{words} -c {file}"}
        for file, words in commands.items()]))


def run_without_defaults(*words, tool=PROJECT / "tools/snug-compare"):
    return subprocess.run([sys.executable, "-S", tool, "--format", "json", *words],
                          capture_output=True, text=True)


@pytest.mark.parametrize("where", ["", "=profiles"])
def test_a_profile_is_used_as_the_build_uses_it(project, where):
    Path("main.c").write_text(
        "volatile int v;\nstatic __attribute__((noinline)) void f (int n) {\n"
        "volatile char frame[400]; while (n--) frame[v] = v += n & 1; }\n"
        "int main (int n, char **words) { f (n * 300); return 0; }\n")
    Path("objects").mkdir()
    build = f"{GCC} -O2 -o objects/main.c.o"
    write_database({"main.c": f"{build} -fprofile-use{where}"})
    assert "main.c.gcda" in result_of("-p", ".")["notes"][0]
    subprocess.run(f"{build} -fprofile-generate{where} -c main.c && {GCC} -static objects/*.o "
                   f"-lgcov && qemu-s390x a.out && {build} -fprofile-use{where} -S -fstack-usage "
                   "main.c", shell=True, check=True)
    before = sorted(project.rglob("*"))
    result = result_of("-p", ".")
    (f,) = (each for each in result["files"][0]["functions"] if each["name"] == "f")
    assert result["files"][0]["profiled"]
    assert 300 < f["weighted"]["gcc"]["instructions"] < 300 * f["counts"]["gcc"]["instructions"]
    assert not result["notes"] and sorted(project.rglob("*")) == before
    assert result["totals"]["gcc"]["instructions"] == len(
        re.findall(r"^\t[a-z]", Path("objects/main.c.o").read_text(), re.M))
    assert result["totals"]["gcc"]["frame_size"] == sum(
        map(int, re.findall(r"\t(\d+)\t", Path("objects/main.c.su").read_text())))


def test_the_files_of_another_compiler_are_skipped_and_named():
    Path("host.c").write_text("void on_host (void) {}\n")
    Path("more.cc").write_text('extern "C" void more () {}\n')
    write_database({"host.c": "x86_64-linux-gnu-gcc-14 -O2", "small.c": f"{GCC} -O2",
                    "more.cc": "s390x-linux-gnu-g++-14 -O2"})
    result = json.loads(run_without_defaults(*command("-p", ".")[5:]).stdout)
    assert names(result) == {"twice", "more"}
    assert "x86_64-linux-gnu" in result["notes"][0] and "host.c" in result["notes"][0]
    assert names(result_of("-p", ".", target="x86_64")) == {"on_host"}
    write_database({"small.c": "no-such-cc -O2"})
    assert re.search("no-such-cc.*--gcc", run_without_defaults("-p", ".").stderr)


def test_a_source_that_is_built_twice_is_linked_once_for_each_set_of_names():
    Path("main.c").write_text("int twice (int), other (int);\n"
                              "int main (void) { return twice (0) + other (0); }\n")
    Path("compile_commands.json").write_text(json.dumps([
        {"directory": os.getcwd(), "file": file, "command": f"{GCC} -O2 {words} -c {file}"}
        for file, words in [("small.c", ""), ("small.c", "-fPIC"), ("small.c", "-Dtwice=other"),
                            ("main.c", "")]]))
    result = result_of("-p", ".", "--run", "", "--no-trace")
    assert len(result["files"]) == 4 and result["notes"][-1].endswith("sources: small.c (2)")


def test_no_word_among_the_flags_is_lost_in_silence():
    Path("flags.rsp").write_text("-O2", "utf-8-sig")
    (note,) = result_of("small.c", "--", "@flags.rsp", "\u2013march=z16", "-I", ".", "crowded.c",
                        "more.a")["notes"]
    assert note.endswith(": \u2013march=z16 crowded.c")


def test_benchmarks_that_do_not_match_are_not_passed_in_silence():
    result = result_of("small.c", *FLAGS)
    figures = dict.fromkeys(["gcc", "snug"], {"instructions": 9, "spills": 0, "modelled_cycles": 5})
    for file, cpu, runs in [("a", "z16", "a"), ("b", "z16", "b"), ("ab", "z16", "ab"),
                            ("z15", "z15", "a")]:
        Path(file).write_text(json.dumps(result | {"model_cpu": cpu, "benchmarks": [
            {"name": name, "executed": figures, "seconds": {}, "sampled": False, "failures": []}
            for name in runs]}))
    assert "'a' is not in the new" in compare("--diff", "a", "b", status=2).stderr
    assert "now on z15" in compare("--diff", "a", "z15", status=2).stderr
    assert "Not compared: 'b' is not in the old" in compare("--diff", "a", "ab").stdout
    assert "Not compared: 'a'" in compare("--baseline", "a", "small.c", *FLAGS).stderr


def test_a_function_with_its_own_target_is_counted_under_clang():
    Path("dot.c").write_text('__attribute__((target ("+dotprod"))) void dot (void) {\n'
                             '__asm__ ("udot v0.4s, v1.16b, v1.16b"); }\n')
    totals = result_of("--clang", "clang-22", "dot.c", "--", "-O2", target="aarch64")["totals"]
    assert totals["clang"]["code_size"] == totals["gcc"]["code_size"] == 8


def test_a_moved_plugin_is_found(project, monkeypatch):
    shutil.copytree(PROJECT / "tools/snug_compare", "share/snug/snug_compare")
    tool = shutil.copy(PROJECT / "tools/snug-compare", "share/snug")
    words = ["--gcc", GCC, "small.c", *FLAGS]
    assert "SNUG_PLUGIN_DIR" in run_without_defaults(*words, tool=tool).stderr
    moved = str(Path(os.environ["SNUG_BUILD"], "s390x").absolute())
    with monkeypatch.context() as patch:
        patch.setenv("SNUG_PLUGIN_DIR", moved)
        assert run_without_defaults(*words, tool=tool).returncode == 0
        patch.setenv("SNUG_PLUGIN_DIR", "mistyped")
        assert "SNUG_PLUGIN_DIR is mistyped" in run_without_defaults(*words).stderr
    Path("share/cmake/Snug").mkdir(parents=True)
    Path("share/cmake/Snug/SnugConfig.cmake").write_text(
        (PROJECT / "packaging/SnugConfig.cmake.in").read_text().replace("@moved_dir@", moved))
    assert run_without_defaults(*words, tool=tool).returncode == 0


def test_every_format_opens_with_the_verdict_and_gives_saves():
    verdict = result_of("crowded.c", *FLAGS)["verdict"]
    assert (verdict["outcome"], verdict["evidence"]) == ("worth it", "loop depth")
    assert "gain is in crowded" in verdict["text"]
    for form, before in ("text", "variant"), ("markdown", "##"), ("csv", "total"), ("html", "<h2"):
        report = compare("--format", form, "crowded.c", *FLAGS).stdout
        assert verdict["text"] in " ".join(report.partition(before)[0].split())
        assert "saves" in report
    assert result_of("small.c", *FLAGS)["verdict"]["evidence"] == "code"


def test_the_page_names_a_loop_by_its_line():
    Path("loop.c").write_text(SPILLING.replace("*restrict b) {", "*restrict b, int n) { do {")
                              + "\nwhile (a += 64, b += 99, --n); }")
    page = compare("--format", "html", "loop.c", *FLAGS).stdout
    (detail,) = json.loads(re.search(r'id="data">(.*?)</script>', page)[1])["details"]
    last = len(Path("loop.c").read_text().splitlines())
    assert any(f"loop at loop.c:{last} " in curve["name"] for curve in detail["curves"])
