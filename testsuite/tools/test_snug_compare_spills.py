"""Spills and saves, against what the compilers say of them in other ways."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))

from snug_compare import assembly  # noqa: E402
from snug_compare.targets import TARGETS  # noqa: E402


def holding(integers, doubles, between="call ();"):
    """A function that keeps so many values alive at once."""
    values = [*(("long", f"p[{i}]", f"x{i}") for i in range(integers)),
              *(("double", f"d[{i}]", f"y{i}") for i in range(doubles))]
    return ("void call (void); void f (volatile long *p, volatile double *d) {"
            + "".join(f"{kind} {name} = {place};" for kind, place, name in values) + between
            + "".join(f"{place} = {name};" for _, place, name in values) + "}")


def compiled(source, target, *flags, clang=False):
    driver = ["clang-22", f"--target={target}-linux-gnu"] if clang else [
        f"{target}-linux-gnu-gcc-14"]
    text = subprocess.check_output([*driver, "-O2", *flags, "-S", "-fverbose-asm", "-o-", "-xc",
                                    "-"], input=source, text=True)
    functions = assembly.parse(text, TARGETS[target], clang)
    return text, assembly.total(each.counts() for each in functions.values())


@pytest.mark.parametrize("clang", [False, True])
@pytest.mark.parametrize("target", TARGETS)
def test_saves_are_the_registers_in_the_unwind_tables_and_are_not_spills(target, clang):
    text, crowded = compiled(holding(24, 14), target, "-funwind-tables", clang=clang)
    assert crowded.saves == 2 * text.count(".cfi_offset") and crowded.spills > 20
    assert compiled(holding(24, 14), target, "-fno-asynchronous-unwind-tables",
                    "-fno-unwind-tables", clang=clang)[1] == crowded
    _, roomy = compiled(holding(3, 0), target, clang=clang)
    assert roomy.spills == 0 and roomy.saves >= 8


@pytest.mark.parametrize("clang", [False, True])
def test_riscv_saves_in_library_routines_count_by_register(clang):
    text, counts = compiled(holding(24, 0), "riscv64", "-msave-restore", clang=clang)
    assert "__riscv_save_12" in text
    assert counts.saves == compiled(holding(24, 0), "riscv64", clang=clang)[1].saves == 26


@pytest.mark.parametrize("clang", [False, True])
def test_vector_registers_are_saves_under_the_vector_convention(clang):
    text, counts = compiled("void call (void); __attribute__((aarch64_vector_pcs))\n"
                            "void f (void) { call (); call (); }", "aarch64", clang=clang)
    # clang also saves x28, to have a scratch register for a frame this large.
    assert (counts.spills, counts.saves) == (0, 2 * (16 + 2 + ("x28" in text)))


def test_ordinary_saves_count_in_a_function_that_is_marked_as_having_another_convention():
    """GCC 16 marks streaming functions so."""
    text, plain = compiled(holding(0, 6), "aarch64")
    marked = assembly.parse("\t.variant_pcs f\n" + text, TARGETS["aarch64"], False)["f"]
    assert "stp\td14, d15" in text and marked.counts() == plain


@pytest.mark.parametrize("between", [
    "call ();",
    "void use (long *); long a[4] = {x0, x1, x2, x3}; use (a); x0 = a[0]; x1 = a[1];",
    "void many (); many (x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11);",
    "void use (char *); use (__builtin_alloca (x0));"])
def test_gccs_paired_spills_count_as_they_do_unpaired(between):
    source = holding(90, 12, between)
    text, paired = compiled(source, "aarch64")
    unpaired, _ = compiled(source, "aarch64", "-fno-peephole2", "-mno-late-ldp-fusion")
    assert text.count("%sfp") < paired.spills == unpaired.count("%sfp")


def test_a_pair_of_clangs_counts_twice():
    text, counts = compiled(holding(24, 14), "aarch64", clang=True)
    assert "16-byte" in text
    assert 8 * (counts.spills + counts.saves) == sum(map(int, re.findall(r"(\d+)-byte", text)))


def test_s390x_lane_moves_and_casts_are_not_spills():
    text, counts = compiled("""typedef long pair __attribute__((vector_size (16)));
        pair put (pair v, long x) { v[0] = x; return v; }
        long get (pair v) { return v[0]; }
        long bits (double x) { union { double d; long l; } u = {x * x}; return u.l + 1; }
        double from (long x) { union { long l; double d; } u = {x + 1}; return u.d * u.d; }
        """, "s390x", "-march=z16")
    assert all(name in text for name in ("vlvgg", "vlgvg", "lgdr", "ldgr"))
    assert (counts.spills, counts.saves) == (0, 0)


@pytest.mark.parametrize("target, lines, kinds", [
    ("s390x", "ldgr %f0,%r11 #,|lgdr %r11,%f0 #,", "save save"),
    ("s390x", "ldgr %f0,%r11 # x, x|.L1:|lgdr %r1,%f0 # x, x|jne .L1", "spill spill -"),
    ("s390x", "vlvgf %v16,%r1,0 # x, x|vlr %v17,%v16|vlgvf %r1,%v17,0 # x, x", "spill move spill"),
    ("s390x", "adbr %f0,%f2|lgdr %r1,%f0 # x, x|ldgr %f2,%r1 # x, x", "- spill spill"),
    ("s390x", "ldgr %f0,%r1 # x, x|adbr %f0,%f2|lgdr %r1,%f0 # y, y", "- - -"),
    ("s390x", "vleif %v10,-1,0 # x,|vlgvf %r6,%v10,0 # y, x", "- spill"),
    ("aarch64", "fmov d9, x1|bl g|fmov x1, d9", "spill - spill"),
    ("aarch64", "fmov d0, x1|bl g|fmov x1, d0", "- - -"),
    ("riscv64", "fmv.d.x fa5,a1|fmv.x.d a2,fa5", "spill spill"),
    ("x86_64", "movq %rax, %xmm3|movq %xmm3, %rdx", "spill spill")])
def test_a_move_between_banks_is_a_spill_if_the_value_only_waits_there(target, lines, kinds):
    text = ".type f, @function\nf:\n" + lines.replace("|", "\n")
    found = assembly.parse(text, TARGETS[target])["f"].instructions
    assert [each.kind or "-" for each in found] == kinds.split()
