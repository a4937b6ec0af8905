"""The modelled cycles of a path: from a sample, and whole."""

import subprocess
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))

from snug_compare import Gcc, Model, Unit, Variant, Workshop, dynamic, trace  # noqa: E402
from snug_compare.cache import Cache  # noqa: E402
from snug_compare.programs import WITHOUT_FRAME_SORTING, Program  # noqa: E402
from snug_compare.targets import TARGETS  # noqa: E402

# The path depends on the data, and passes through changed code, unchanged code and the C library.
SOURCE = r"""
#include <stdlib.h>
static unsigned keys[120];
__attribute__((noipa)) unsigned same (unsigned x) {
  for (int n = x >> 29; n--;) x = x & 8 ? x * 69069 + 1 : x / 7;
  return x;
}
static int changed (const void *a, const void *b) {
  unsigned x = *(unsigned *) a, y = *(unsigned *) b;
#ifdef SLOW
  asm volatile ("msr %0,%0; msr %0,%0" : "=d" (a));
#endif
  return same (x) < same (y) ? -1 : x != y;
}
int main (void) {
  for (int i = 0; i < 120; i++) keys[i] = rand () * 2u;
  qsort (keys, 120, sizeof *keys, changed);
}
"""


@pytest.fixture(scope="module")
def measure(tmp_path_factory):
    folder, gcc = tmp_path_factory.mktemp("cycles"), Gcc.find("s390x-linux-gnu-gcc-14")

    def measured(source, sample):
        (folder / "a.c").write_text(source)
        program = Program("a", [Unit.of("a.c", ["-O2", "-march=z16"], folder)],
                          link_flags=WITHOUT_FRAME_SORTING, environment={})
        with Workshop(Cache(None)) as workshop:
            (run,) = dynamic.measure(
                workshop, [program], [Variant("gcc", gcc), Variant("snug", gcc, ("-DSLOW",))],
                Model(gcc.target), sample=sample, breakdown=True)
        assert not run.failures
        return run

    return measured


@pytest.fixture(scope="module")
def runs(measure):
    return measure(SOURCE, 5_000), measure(SOURCE, 10**6)


def change(run):
    return run.executed["snug"].modelled_cycles / run.executed["gcc"].modelled_cycles - 1


def test_a_sampled_change_is_within_its_error_of_the_whole_paths(runs):
    sampled, whole = runs
    assert sampled.sampled and not whole.sampled and whole.errors == {"snug": 0}
    assert abs(change(sampled) - change(whole)) <= sampled.errors["snug"] < change(whole)


def test_identical_code_gets_identical_cycles_in_the_c_library_too(runs):
    for run in runs:
        assert {"same", "qsort_r"} <= {spot.function for spot in run.functions}
        assert [spot.function for spot in run.functions
                if spot.of("gcc") != spot.of("snug") or spot.errors.get("snug")] == ["changed"]


def test_a_rotation_that_zeroes_the_rest_does_not_wait_for_its_destination(measure):
    run = measure(r"""
        #ifdef SLOW
        #define END "62"
        #else
        #define END "128+62"
        #endif
        int main (void) {
          for (long i = 1000, x; i--;)
            asm volatile ("risbgn %0,%1,48," END ",1; msgr %0,%0" : "=&d" (x) : "d" (i));
        }""", 10**6)
    (spot,) = (each for each in run.functions if each.function == "main")
    assert spot.of("snug").modelled_cycles > 3 * spot.of("gcc").modelled_cycles


def test_a_librarys_far_calls_and_vector_routines_are_modelled(tmp_path):
    """As in a recent glibc for RISC-V, whose attributes do not name the V extension."""
    source = """
        .option norelax
        _start: call copy
        copy: .insn 4, 0x0c3672d7  # vsetvli t0, a2, e8, m8, ta, ma
        ret
    """
    subprocess.run(["riscv64-linux-gnu-gcc-14", "-nostdlib", "-static", "-Wl,-e,0", "-o",
                    tmp_path / "program", "-xassembler", "-"], input=source, text=True, check=True)
    code = trace.Code(tmp_path / "program", TARGETS["riscv64"], {})
    texts = [code.for_mca(address) for address in code.all_addresses]
    assert [text.split()[0] for text in texts] == ["auipc", "jalr", "vsetvli", "ret"]
    assert Model(TARGETS["riscv64"]).cycles_of_text(texts) > 0
