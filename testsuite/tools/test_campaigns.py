"""A seeded slice of the campaigns, and the proof that their verdicts can be bad."""

import os
import re
import signal
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SNUG_BUILD", PROJECT / "build"))
sys.path += [str(PROJECT / name)
             for name in ("tools", "bench", "testsuite/generators", "testsuite/campaigns",
                          "testsuite/lib")]

import asm_outputs  # noqa: E402
import assemblers  # noqa: E402
import campaigns  # noqa: E402
import execute  # noqa: E402
import gcc_programs  # noqa: E402
import join_kernels  # noqa: E402
import limits  # noqa: E402
import mixed_blocks  # noqa: E402
import pointer_walks  # noqa: E402
import rig  # noqa: E402
import rvv_kernels  # noqa: E402
import scalar_kernels  # noqa: E402
import shares  # noqa: E402
import soak  # noqa: E402
import vector_lengths  # noqa: E402
import vector_loops  # noqa: E402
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


@pytest.mark.parametrize("name, target, seed", [
    ("loops", "aarch64", 5), ("walks", "aarch64", 2), ("joins", "x86_64", 1),
    ("narrow", "s390x", 1),
    ("loops", "aarch64", 266438170)])  # It reads the first element of an unpacked vector.
def test_a_program_with_hazards_of_registers(name, target, seed):
    done = campaign(name, target, "--count=1", f"--first={seed}", "--modes", "default")
    assert "1 of 1 programs: 1 changed and passed, 0 FAILED" in done.stdout, done


def test_ranges_keeps_clear_of_a_pair_that_has_the_pools_register():
    done = campaign("kernels", "s390x", "--count=1", "--first=725118465",
                    "--with=only=spare-registers,short-pairs,sink,word-compares,ranges")
    assert "1 of 1 programs: 1 changed and passed, 0 FAILED" in done.stdout, done


def test_asms_go_wrong_only_where_stock_gccs_reloads_break_them():
    done = campaign("asms", "x86_64", "--count=1", "--modes", "default")
    assert "1 changed and wrong only where stock is, 0 FAILED" in done.stdout, done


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
    *(lambda seed, module=module: module.kernels_and_flags(seed, "aarch64", 4)
      for module in (vector_loops, pointer_walks, asm_outputs, join_kernels)),
])
def test_a_seed_names_one_program(write):
    assert write(5) == write(5) != write(6)


def telling_compiler(folder, target):
    """Returns a GCC in which the macro WITH_SNUG tells whether snug runs."""
    compiler = folder / "gcc"
    compiler.write_text(
        '#!/bin/sh\ncase "$*" in *-snug-disable*) n=0 ;; *-fplugin=*) n=1 ;; *) n=0 ;; esac\n'
        f'exec {target}-linux-gnu-gcc-14 -DWITH_SNUG=$n "$@"\n')
    compiler.chmod(0o755)
    return str(compiler)


@pytest.mark.parametrize("oracle, body, verdict", [
    (Oracle.STOCK, "return 0;", verdicts.SAME),
    (Oracle.STOCK, "volatile int unused = WITH_SNUG;", verdicts.CHANGED),
    (Oracle.STOCK, "return WITH_SNUG;", verdicts.FAILED),
    (Oracle.STOCK, "SHOW (0, WITH_SNUG);", verdicts.FAILED),
    (Oracle.STOCK, "int array[-WITH_SNUG];", verdicts.FAILED),
    (Oracle.STOCK, "this is not C", verdicts.SKIPPED),
    (Oracle.NONE, "return WITH_SNUG;", verdicts.COMPILED),
    (Oracle.STATUS, "return 1 + WITH_SNUG;", verdicts.SKIPPED),
    (Oracle.GCC_TEST, "return WITH_SNUG;", verdicts.FAILED),
    (Oracle.STATUS_ALWAYS, "return 1;", verdicts.FAILED),
    (Oracle.UNOPTIMIZED, "SHOW (OPTIMIZED - WITH_SNUG, 0);", verdicts.CHANGED),
    (Oracle.UNOPTIMIZED, "SHOW (OPTIMIZED + WITH_SNUG, 0);", verdicts.STOCK_WRONG),
    (Oracle.UNOPTIMIZED, "SHOW (OPTIMIZED, WITH_SNUG);", verdicts.FAILED),
])
def test_verdicts(tmp_path, oracle, body, verdict):
    source = tmp_path / "test.c"
    source.write_text('#define SHOW(a, b) __builtin_printf ("%d\\n%d\\n", a, b)\n'
                      "#define OPTIMIZED __builtin_constant_p (zero)\n"
                      f"int main (void) {{ int zero = 0; {body} }}\n")
    tester = rig.Rig(telling_compiler(tmp_path, "s390x"), BUILD / "s390x/snug.so")
    assert tester.judge(rig.Program(source, ("-O2",), oracle), []).verdict == verdict


WRITEBACK, OTHER_WRITEBACK = "str x0, [x0, 16]!", "str x7, [x7], 8"
OVERLAP = "vsm3me.vv v30,v30,v28"  # GNU as accepts it.
RVV = '.attribute arch, "rv64i2p1_v1p0_zvksh1p0"\n'
UNKNOWN = '.attribute arch, "rv64i2p1_v1p0_xtheadvector1p0"\n'  # To llvm-mc.


@pytest.mark.parametrize("target, ours, stock, tools", [
    ("aarch64", "str x1, [x0, 16]!", "", []),
    ("aarch64", WRITEBACK, "", ["as", "llvm-mc"]),
    ("aarch64", WRITEBACK, OTHER_WRITEBACK, []),
    ("aarch64", f"{OTHER_WRITEBACK}\n{WRITEBACK}", OTHER_WRITEBACK, ["as", "llvm-mc"]),
    ("aarch64", f".type f, %function\n{WRITEBACK}", f".type g, %function\n{WRITEBACK}",
     ["as", "llvm-mc"]),
    ("aarch64", ".arch armv9-a+sme2\nadd z0.s, z0.s, z1.s", "", []),
    ("riscv64", RVV + OVERLAP, RVV, ["llvm-mc"]),
    ("riscv64", f"{RVV}vwadd.vv v2,v2,v4\n{OVERLAP}", f"{RVV}vwadd.vv v2,v2,v4", ["llvm-mc"]),
    ("riscv64", f"{UNKNOWN}vwadd.vv v2,v2,v4", f"{UNKNOWN}vwadd.vv v2,v6,v4", ["llvm-mc"]),
    ("s390x", "lghi %r1,100000", "", ["as"]),
    ("x86_64", '# 7 "test.c" 1\nmovb $256, %al', "", ["as"]),
])
def test_complaints_of_the_assemblers(target, ours, stock, tools):
    said = assemblers.new_complaints(f"{target}-linux-gnu-gcc-14", ["-w"], f"{ours}\n",
                                     lambda: f"{stock}\n")
    assert re.findall(r"(\S+): in '", said) == tools, said


def test_a_missing_assembler_is_an_error(monkeypatch):
    monkeypatch.setattr(assemblers, "LLVM_MC", "no-llvm-mc")
    with pytest.raises(rig.CompareError, match="cannot run no-llvm-mc"):
        assemblers.new_complaints("aarch64-linux-gnu-gcc-14", [], "nop\n", lambda: "nop\n")


def unpredictable_program(folder, condition):
    """It runs well, since nothing calls the function."""
    source = folder / "test.c"
    source.write_text("__attribute__ ((used))\n"
                      f'void f (void) {{ if ({condition}) asm ("{WRITEBACK}"); }}\n'
                      "int main (void) { return WITH_SNUG ? ({ asm (\"nop\"); 0; }) : 0; }\n")
    return source


@pytest.mark.parametrize("oracle", [Oracle.NONE, Oracle.STOCK])
@pytest.mark.parametrize("condition, fails", [("WITH_SNUG", True), ("1", False)])
def test_a_campaign_asks_the_assemblers(tmp_path, oracle, condition, fails):
    tester = rig.Rig(telling_compiler(tmp_path, "aarch64"), BUILD / "aarch64/snug.so")
    program = rig.Program(unpredictable_program(tmp_path, condition), ("-O2",), oracle)
    outcome = tester.judge(program, [])
    assert (outcome.verdict == verdicts.FAILED) == ("unpredictable" in outcome.symptom) == fails


@pytest.mark.parametrize("condition, failures", [("WITH_SNUG", 3), ("1", 0)])
def test_dejagnu_asks_the_assemblers(tmp_path, condition, failures):
    (tmp_path / "testsuite/snug.dg").mkdir(parents=True)
    (tmp_path / "testsuite/lib").symlink_to(PROJECT / "testsuite/lib")
    unpredictable_program(tmp_path, condition)
    (tmp_path / "testsuite/snug.dg/test.exp").write_text(
        "foreach way {-S -c -flto} { snug-compile test.c -O2 $way }\n"
        "snug-check {the output is snug's} {[string match *nop* [snug-read test.s]]}\n")
    done = subprocess.run(
        ["runtest", "--tool", "snug", "--srcdir", tmp_path / "testsuite", "--all",
         f"SNUG_GCC={telling_compiler(tmp_path, 'aarch64')}",
         f"SNUG_PLUGIN={BUILD.absolute()}/aarch64/snug.so"],
        cwd=tmp_path, env={**os.environ, "DEJAGNU": os.devnull}, capture_output=True, text=True)
    assert len(re.findall("FAIL: .*unpredictable", done.stdout)) == failures, done
    assert "PASS: the output is snug's" in done.stdout and bool(done.returncode) == bool(failures)


@pytest.mark.parametrize("target, flags, lengths", [
    ("aarch64", "-march=armv8.2-a+sve", [16, 64]),
    ("aarch64", "-march=armv9-a -msve-vector-bits=512 -msve-vector-bits=256", [32]),
    ("riscv64", "-march=rv64gcv_zvl256b", [256, 1024]),
    ("riscv64", "-march=rv64gcv_zvl256b -mrvv-vector-bits=zvl", [256]),
])
def test_vector_lengths_follow_the_flags(target, flags, lengths):
    machines = vector_lengths.machines_for(target, flags.split())
    assert [int(re.search(r"(length|vlen)=(\d+)", each.cpu)[2]) for each in machines] == lengths


def test_choosing_gcc_tests(tmp_path, monkeypatch):
    folder = tmp_path / "gcc.target/aarch64/sve"
    folder.mkdir(parents=True)
    for name, text in {
        "any.c": "{ dg-do run }", "compiled.c": "{ dg-do compile }", "silent.c": "",
        "fixed.c": '{ dg-do run } { dg-options "-O3 -msve-vector-bits=128" }',
        "failing.c": '{ dg-do run } { dg-shouldfail "" }',
    }.items():
        (folder / name).write_text(text)
    monkeypatch.setattr(gcc_programs, "gcc_testsuite", lambda: tmp_path)
    programs = gcc_programs.programs_of(gcc_programs.SUITES["sve"])(
        rig.Rig("aarch64-linux-gnu-gcc-14", Path()), Namespace(pattern=""))
    assert [(each.source.stem, each.flags[-1].partition("=")[2]) for each in programs] == [
        ("any", "scalable"), ("any", "256"), ("any", "512"), ("fixed", "128")]


@pytest.mark.parametrize("ours, is_always_timed, too_much", [
    (limits.Cost(11, 110), False, False), (limits.Cost(13, 100), False, True),
    (limits.Cost(10, 130), False, True), (limits.Cost(20, 140, True), False, False),
    (limits.Cost(20, 100, True), True, True), (limits.Cost(10, 160, True), False, True),
])
def test_limits(ours, is_always_timed, too_much):
    assert limits.costs_too_much(ours, limits.Cost(10, 100), is_always_timed) == too_much


def test_the_soak_has_every_campaign():
    options = Namespace(folder="soak", plugin="snug.so", version="14", percent=100)
    steps = shares.steps(1, options)
    assert {step.campaign for step in steps} == {*campaigns.CAMPAIGNS, "builds", "faults", "fuzz"}
    assert len({step.name for step in steps}) == len(steps)
    assert steps == shares.steps(1, options) != shares.steps(2, options)


@pytest.mark.parametrize("new_plugin, order", [(False, "abbc"), (True, "ababc")])
def test_the_soak_resumes(tmp_path, capsys, new_plugin, order):
    """Step b interrupts the first run, and step c fails."""
    def plan(_seed):
        return [shares.Step("some", name, ["sh", "-c", f'cd "$0"; printf {name} >>order; {script}',
                                           str(tmp_path)]) for name, script in {
            "a": "echo 'a: 3 of 3 programs: 2 changed and passed, 1 same as stock, 0 FAILED'",
            "b": "! mkdir stopped || { kill -INT $PPID; exec sleep 60; }",
            "c": "echo 'c: 5 of 5 programs: 4 changed and passed, 1 FAILED'; false"}.items()]

    plugin = tmp_path / "snug.so"
    plugin.write_text("old")
    # A shell starts a job in the background with SIGINT ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        soak.soak(plan, [plugin], tmp_path, None, 1)
    signal.signal(signal.SIGINT, handler)
    if new_plugin:
        plugin.write_text("newer")
    assert soak.soak(plan, [plugin], tmp_path, None, 1)
    assert (tmp_path / "order").read_text() == order
    printed = capsys.readouterr().out
    assert len(set(re.findall(r"^seed (\d+)", printed, re.M))) == 1 + new_plugin
    assert re.search(r"^all +3 +1 +6 +1 +0 +1 +0 ", printed, re.M), printed
