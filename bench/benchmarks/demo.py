"""Counts the spills in a few FFTW files, and checks that snug's build computes the same."""

from collections.abc import Iterator

import corpus
from snug_compare import SNUG, STOCK, Table, Unit, static, views
from snug_compare.cache import digest
from snug_compare.programs import Program, link, output_of

from .setting import Setting

_DRIVERS = corpus.BENCH / "demo"
_CODELETS = ("n1_25", "n1_64", "t1_32")


def demo(setting: Setting) -> Iterator[Table | str]:
    flags = setting.flags + setting.more_flags
    if corpus.is_available("fftw3"):
        files = [str(_DRIVERS / "fftw.c"), *(f"dft/scalar/codelets/{each}.c" for each in _CODELETS)]
        program = Program("FFTW", [corpus.unit("fftw3", file, [*flags, "-I."]) for file in files])
        counted = program.units[1:]
    else:
        yield "Using a kernel of our own instead."
        counted = [Unit.of("offline.c", flags, _DRIVERS)]
        program = Program("butterflies", counted)
    workshop, outputs = setting.workshop, {}
    result = static.compare(workshop, counted, [*setting.variants, setting.plain_clang()])
    yield from (f"\n{setting.describe()}\n", views.by_file(result, "spills"), views.totals(result))
    setting.failures += map(":\n".join, views.failures(result))
    stock, _, snug = setting.variants
    for name, builds in workshop.compile_all(program.units, [stock, snug]).items():
        with workshop.folder() as folder:
            executable = link(workshop, builds, program.link_flags, folder)
            output = outputs[name] = output_of(program, executable, setting.gcc.target)
        yield f"{name:>4} under qemu: {len(output):,} bytes of results, {digest(output)}"
    if outputs[STOCK] == outputs[SNUG]:
        yield "The results are equal, bit for bit."
    else:
        setting.failures.append("The results DIFFER.")
