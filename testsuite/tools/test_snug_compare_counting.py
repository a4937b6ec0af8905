"""The parts of snug-compare that can be tried one by one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))

from snug_compare import CompareError, Instruction, Model, assembly, rewrite_section  # noqa: E402
from snug_compare import Counts, clock, flow, process, qemu_log, verdict, views  # noqa: E402
from snug_compare import hot_views, kinds, summary  # noqa: E402
from snug_compare.executed_path import ExecutedPath  # noqa: E402
from snug_compare.result import (Benchmark, Executed, Failure, FileResult,  # noqa: E402
                                 FunctionResult, Hotspot, Result, Weighted)
from snug_compare.targets import TARGETS  # noqa: E402


@pytest.mark.parametrize("target, line, kind", [
    ("s390x", "ldgr\t%f0,%r11\t#,", "save"),
    ("s390x", "adb\t%f0,160(%r15)\t# tmp1, %sfp", "spill"),
    ("s390x", "lgrl\t%r1,x", ""),
    ("aarch64", "movprfx\tz0, z1", "move"),
    ("aarch64", "movprfx\tz0.s, p0/z, z1.s", ""),
    ("aarch64", "mov\tv0.s[1], v1.s[0]", ""),
    ("aarch64", "mov\tx0, #1", ""),
    ("aarch64", "ldr\tx0, [sp, #8]\t// a, %sfp", "spill"),
    ("riscv64", "vmv4r.v\tv4,v8", "move"),
    ("riscv64", "mv\ta0,zero", ""),
    ("x86_64", "vmovaps\t%ymm1, %ymm0", "move"),
    ("x86_64", "movl\t%edi, %edi", ""),
    ("x86_64", "movq\t%rdi, (%rsi)", "")])
def test_the_kind_of_an_instruction(target, line, kind):
    functions = assembly.parse(f"\t.type f, @function\nf:\n\t{line}\n", TARGETS[target])
    assert [each.kind for each in functions["f"].instructions] == [kind]


@pytest.mark.parametrize("target, extension, constant, copy, jump, other", [
    ("s390x", "llgfr %r1,%r2", "lghi %r1,5", "lgr %r1, %r2", "crje %r1,%r2,.L1", "llgf %r1,0(%r2)"),
    ("aarch64", "mov w1, w1", "mov w1, #0x5", "mov x1, x2", "cbz x0, .L1", "and w1, w1, 15"),
    ("riscv64", "sext.w a0,a1", "lui\ta0, 0x12", "mv a0, a1", "ret", "addiw a0,a0,10"),
    ("x86_64", "movslq %edi, %rax", "xorl %eax, %eax", "movl %edi, %eax", "callq there",
     "movl $1, (%rax)"),
    ("x86_64", "movl %edi, %edi", "movl $0x1, %eax", "movaps %xmm1, %xmm0", "jne .L1",
     "xorl %edx, %eax")])
def test_what_an_executed_instruction_is_for(target, extension, constant, copy, jump, other):
    assert [kinds.of(text, TARGETS[target]) for text in (extension, constant, copy, jump, other)
            ] == ["extensions", "constants", "copies", "jumps", "other"]


def test_cold_parts_and_inline_assembly_count_and_comments_and_data_do_not():
    functions = assembly.parse("""
        .type f, @function
    f:
    # a.c:1: puts ("%sfp");
    1:  nop; nop
        .string "x: y; z"
        .type f.cold, @function
    f.cold:
        ud2
        .size f, .-f
        .size f.cold, .-f.cold
        nop
    """, TARGETS["x86_64"])
    assert {name: each.counts() for name, each in functions.items()} == {
        "f": assembly.Counts(instructions=3)}


def test_an_s390x_fp_register_is_modelled_under_either_name():
    by_vector_name, by_fp_name = (
        Model(TARGETS["s390x"]).cycles([Instruction(f"ld %{name}0,0(%r2)", "", 0),
                                        Instruction("vlr %v1,%v0", "move", 1)]) for name in "vf")
    assert by_vector_name == by_fp_name > 0


def test_a_long_path_is_counted_whole_and_read_at_any_place(tmp_path):
    def run(address):
        return f"Trace 0: 0x7f00 [0/{address:x}/0] f\n"

    order = [each for step in range(100) for each in [step] * 10 + [0]]
    log = "".join(f"IN: f\n0x{step:x}: nop\n\n" + run(step) * 10 + run(0)
                  for step in range(100)).encode()
    path = ExecutedPath(tmp_path / "path", page_steps=64)
    qemu_log.read((log[start:start + 77] for start in range(0, len(log), 77)), path)
    assert [path.spans[step][0] for step in path.steps(-5, 9999)] == order
    assert sorted(path.counts.values()) == [10] * 99 + [110]
    for position, address in enumerate(order):
        step, earlier = path.steps(position, position + 1), order[:position].count(address)
        assert path.earlier_runs(step, position) == earlier
        assert path.position(step, earlier) == position


@pytest.mark.parametrize("target, quick, slow", [
    ("s390x", "lr %r1,%r2", "ddbr %f0,%f2"), ("aarch64", "add x1, x2, x3", "fdiv d0, d0, d1"),
    ("riscv64", "add a0, a1, a2", "fdiv.d fa0, fa0, fa1"), ("x86_64", "incq %rax", "divq %rbx")])
def test_modelled_cycles_are_charged_to_the_instructions_that_take_them(target, quick, slow):
    model, lines = Model(TARGETS[target]), ["no_such_instruction", *[quick] * 99, *[slow] * 50]
    options = ["-skip-unsupported-instructions=any"]
    costs = model.cycles_of_each(lines, options)
    assert sum(costs) == model.cycles_of_text(lines, options=options)
    assert costs[0] == 0 and sum(costs[100:]) > 3 * sum(costs[:100])


def test_a_table_is_rewritten_in_place(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("a\n<!-- t -->\nold\n<!-- end t -->\nb\n")
    rewrite_section(page, "t", "new\n")
    assert page.read_text() == "a\n<!-- t -->\nnew\n<!-- end t -->\nb\n"
    with pytest.raises(CompareError):
        rewrite_section(page, "other", "")


STEADY = [1.0, 1.001, 1.002, 1.003, 1.9]


def timed(snug, control=STEADY, **fields):
    return Benchmark("run", rounds={"gcc": STEADY[:len(snug)], "snug": snug, "gcc again": control},
                     **fields)


@pytest.mark.parametrize("run, finding", [
    (timed([0.9] * 5), "10.0% less time"), (timed([1.05] * 5), "5.0% more time"),
    (timed([0.997] * 5), "no difference"), (timed([0.9, 1.1, 1.1, 1.1, 1.1]), "no difference"),
    (timed([0.9] * 5, control=[0.92] * 5), "no difference"), (timed([0.5] * 2), "too few rounds"),
    (timed(STEADY, identical={"snug": "gcc"}), "identical binary")])
def test_a_gap_in_time_counts_only_beyond_the_noise(run, finding):
    assert str(clock.read(run, "snug")).startswith(finding)


@pytest.mark.parametrize("target", TARGETS)
def test_cold_code_that_jumps_back_is_no_loop(target, tmp_path):
    (tmp_path / "a.c").write_text("""void rare (void), after (void); int more (void);
        void cold (int n) { if (__builtin_expect (n, 0)) rare (); after (); after (); more (); }
        void hot (void) { while (more ()) after (); }""")
    text = subprocess.check_output([f"{target}-linux-gnu-gcc-14", "-O2", "-S", "-fverbose-asm",
                                    "-o-", "a.c"], text=True, cwd=tmp_path)
    functions = assembly.parse(text, TARGETS[target])
    assert [len(functions[name].loops(TARGETS[target])) for name in ("cold", "hot")] == [0, 1]


@pytest.mark.parametrize("target", TARGETS)
def test_loops_nest_and_are_named_by_their_lines(target, tmp_path):
    (tmp_path / "a.c").write_text("""void before (void), outer (void), inner (void), rare (void);
        int more (void); void f (int n) { before ();
        if (__builtin_expect (n, 0)) rare ();
        do { outer ();
          do inner ();
          while (more ());
        } while (more ());
        before (); }""")
    text = subprocess.check_output([f"{target}-linux-gnu-gcc-14", "-O2", "-S", "-fverbose-asm",
                                    "-dA", "-o-", "a.c"], text=True, cwd=tmp_path)
    functions = assembly.parse(text, TARGETS[target])
    called = {name: (place.block.depth, str(place.block.loop), place.source.line)
              for each, place in zip(functions["f"].instructions, flow.places(text, functions)["f"])
              for name in ("outer", "inner", "rare") if name in each.text}
    assert called == {"rare": (0, "None", 3), "outer": (1, "a.c:7", 4), "inner": (2, "a.c:6", 5)}


def function(name, before, after, weight=1):
    """BEFORE and AFTER are instructions and spills."""
    figures = {"gcc": before, "snug": after}
    return FunctionResult(
        name, name, {key: Counts(each[1], instructions=each[0]) for key, each in figures.items()},
        {key: Weighted(weight * each[0], weight * each[1]) for key, each in figures.items()})


def result_with(*benchmarks, hot=(130, 10)):
    functions = [function("setup", (900, 300), (700, 100)), function("traded", (50, 9), (51, 0)),
                 function("hot", (100, 0), hot, weight=64)]
    return Result("s390x", {"gcc": "", "snug": ""}, [FileResult("a.c", functions)],
                  benchmarks=list(benchmarks))


def modelled(cycles):
    return {"gcc": Executed(1, 1, 1000), "snug": Executed(1, 0, cycles)}


@pytest.mark.parametrize("runs, outcome, evidence", [
    ([], "harmful", "loop depth"),
    ([Benchmark("run", modelled(900))], "worth it", "modelled cycles"),
    ([Benchmark("run", modelled(995))], "negligible", "modelled cycles"),
    ([Benchmark("run", modelled(1045))], "harmful", "modelled cycles"),
    ([timed([1.1] * 5, executed=modelled(900))], "harmful", "clock"),
    ([timed(STEADY, executed=modelled(900))], "cannot tell", "clock"),
    ([timed([1, 2, 2, 2, 2], executed=modelled(900))], "worth it", "modelled cycles"),
    ([timed([1, 2, 2, 2, 2])], "harmful", "loop depth"),
    ([timed(STEADY)], "cannot tell", "clock"), ([timed([0.992] * 5)], "negligible", "clock"),
    ([Benchmark("run", modelled(1020), errors={"snug": 0.03})], "cannot tell", "modelled cycles"),
    ([Benchmark("run", modelled(1020), errors={"snug": 0.01})], "harmful", "modelled cycles"),
    ([Benchmark(name, modelled(980), errors={"snug": 0.025}) for name in "abcd"], "worth it",
     "modelled cycles"),
    ([Benchmark("run", failures=[Failure("run", "snug", "")])], "harmful", "failure")])
def test_the_verdict_rests_on_the_best_evidence(runs, outcome, evidence):
    assert verdict.reach(result_with(*runs))[:2] == (outcome, evidence)


@pytest.mark.parametrize("hot, outcome", [
    ((70, 0), "worth it"), ((100, 0), "cannot tell"), ((106, 0), "cannot tell"),
    ((110, 0), "cannot tell")])
def test_static_counts_decide_only_a_large_change(hot, outcome):
    assert verdict.reach(result_with(hot=hot)).outcome == outcome


def test_the_verdict_sets_the_gain_beside_clang_and_the_compile_time():
    figures = modelled(950) | {"clang": Executed(1, 0, 900)}
    result = result_with(Benchmark("run", figures, errors={"snug": 0.002, "clang": 0.00401}))
    result.files = [FileResult(f"{number}.c", [], seconds={"gcc": 1, "snug": seconds})
                    for number, seconds in enumerate([1.4, 1.5, 1.6])]
    text = verdict.reach(result).text
    assert "by -5.0% ±0.2 in 'run', and clang by -10.0% ±0.5." in text
    assert "Compile time changes by +50.0% ±24.9 with snug." in text


def test_the_default_report_fits_a_screen_whatever_the_names():
    result = result_with()
    result.files[0].name = "folder/" * 30 + "a.c"
    result.files[0].functions += [function(f"{number}{'x' * 300}", (10**6, 10**5), (10**6, spills))
                                  for number in range(50) for spills in (0, 10**6)]
    result.failures = [Failure(f"{number}.c", "gcc", "error " * 200) for number in range(20)]
    result.notes, result.verdict = ["y" * 1000], verdict.reach(result)
    lines = summary.as_text(result).splitlines()
    assert max(map(len, lines)) <= 100 and len(lines) <= 55


def test_the_verdict_says_when_a_run_gave_no_evidence():
    failed = Benchmark("run 1", failures=[Failure("run 1", name, "") for name in ("gcc", "snug")])
    assert verdict.reach(result_with(failed)).text.endswith("stock GCC's build fails: 'run 1'.")
    assert "cannot tell" in verdict.reach(result_with(timed([1, 2, 2, 2, 2]))).text


@pytest.mark.parametrize("executed, sampled, trusted", [
    (10**6, 2000, False), (10**6, 20_000, True), (500, 500, True), (500, 0, False)])
def test_cycles_that_rest_on_few_samples_are_not_given_as_a_change(executed, sampled, trusted):
    figures = {"gcc": Executed(executed, 0, 1000), "snug": Executed(executed, 0, 800)}
    spot = Hotspot("rare", "a.c", figures, modelled={"gcc": executed, "snug": sampled})
    result = result_with(Benchmark("run", figures, functions=[spot]))
    text = verdict.reach(result).text
    assert ("gain is in rare" in text, "too little of rare" in text) == (trusted, not trusted)
    assert hot_views.hottest(result)[0].rows[0][4] == ("-20.0%" if trusted else "few samples")


@pytest.mark.parametrize("version", [(3, 10), sys.version_info])
def test_a_child_leads_its_own_group_on_every_python(version, monkeypatch):
    def popen(command, real=subprocess.Popen, **options):
        assert version >= (3, 11) or "process_group" not in options
        return real(command, **options)

    monkeypatch.setattr(subprocess, "Popen", popen)
    monkeypatch.setattr(sys, "version_info", version)
    with process.started(["cat"], stdin=subprocess.PIPE) as child:
        assert os.getpgid(child.pid) == child.pid
        child.stdin.close()


def test_a_function_that_gained_instructions_is_not_among_the_best():
    assert [[each.name for _, each in group] for group in views.ranked(result_with())] == [
        ["setup"], ["hot"], ["traded"]]
