"""The benchmarks that run real programs under qemu."""

from collections.abc import Iterator
from dataclasses import replace

import corpus
from snug_compare import SNUG, STOCK, Table, Unit, dynamic, static, views
from snug_compare.cache import digest
from snug_compare.programs import Program, link, output_of

from .setting import Setting


def executed(setting: Setting) -> Iterator[Table]:
    """Modelled cycles, executed instructions and executed spills."""
    variants, model = [*setting.variants, *setting.clangs()], setting.model()
    programs = corpus.programs(setting.flags + setting.more_flags, setting.only)
    result = replace(static.empty_result(variants), model_cpu=model.cpu, benchmarks=dynamic.measure(
        setting.workshop, programs, variants, model, rounds=9))
    tables = [table for table in views.dynamic(result) if table.rows]
    yield from tables
    setting.failures += map(":\n".join, views.failures(result))
    if tables and not setting.failures:
        setting.publish("programs",
                        "\n".join(f"{each.title}:\n\n{each.markdown()}" for each in tables))


def demo(setting: Setting) -> Iterator[Table | str]:
    """Counts the spills in a few FFTW files, and checks that snug's build computes the same."""
    flags = setting.flags + setting.more_flags
    if fftw := corpus.programs(flags, "FFTW"):
        program = replace(fftw[0], arguments=["exact"])
        counted = program.units[1:]
    else:
        yield "Using a kernel of our own instead."
        counted = [Unit.of("offline.c", flags, corpus.BENCH / "programs")]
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
