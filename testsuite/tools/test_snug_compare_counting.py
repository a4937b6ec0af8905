"""The parts of snug-compare that need no compiler."""

import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))

from snug_compare import CompareError, Instruction, Model, assembly, rewrite_section  # noqa: E402
from snug_compare import clock  # noqa: E402
from snug_compare.result import Benchmark  # noqa: E402
from snug_compare.targets import TARGETS  # noqa: E402
from snug_compare.trace import Block, PathSample  # noqa: E402


@pytest.mark.parametrize("target, line, kind", [
    ("s390x", "ldgr\t%f0,%r11\t#,", "spill"),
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


def test_a_long_path_is_counted_whole_and_sampled_evenly():
    path = PathSample((Block([str(step)], step % 2) for step in range(1000)), 10, 8)
    assert (path.instructions, path.spills) == (1000, 500)
    assert [int(window[0]) for window in path.windows] == list(range(0, 1000, 160))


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
