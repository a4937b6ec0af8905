"""Counts the spills in a few FFTW files, and checks that snug's build computes the same."""

import sys
from dataclasses import replace

import corpus
import real_programs
from setting import Setting, make_parser
from snug_compare import (SNUG, STOCK, Clang, Unit, Workshop, run_main, standard_variants, static,
                          views)
from snug_compare.cache import digest
from snug_compare.programs import Program, link, output_of


def main() -> int:
    setting = Setting.of(make_parser(__doc__).parse_args())
    variants = standard_variants(setting.gcc, setting.plugin, Clang.find("clang-22", setting.gcc),
                                 setting.options)
    if fftw := real_programs.load(setting.flags, "FFTW"):
        program = replace(fftw[0], arguments=["exact"])
        counted = program.units[1:]
    else:
        print("Using a kernel of our own instead.")
        counted = [Unit.of("offline.c", setting.flags, corpus.BENCH / "programs")]
        program = Program("butterflies", counted)

    outputs = {}
    with Workshop() as workshop:
        result = static.compare(workshop, counted, variants)
        print(f"\n{setting.describe()}\n", views.by_file(result, "spills").text(),
              views.totals(result).text(), sep="\n")
        for heading, message in views.failures(result):
            print(f"{heading}:\n{message}")
        chosen = [variant for variant in variants if variant.name in (STOCK, SNUG)]
        for name, builds in workshop.compile_all(program.units, chosen).items():
            with workshop.folder() as folder:
                executable = link(workshop, builds, program.link_flags, folder)
                output = outputs[name] = output_of(program, executable, setting.gcc.target)
            print(f"{name:>4} under qemu: {len(output):,} bytes of results, {digest(output)}")
    equal = outputs[STOCK] == outputs[SNUG]
    print("The results are equal, bit for bit." if equal else "The results DIFFER.")
    return 0 if equal and not result.failures else 1


if __name__ == "__main__":
    sys.exit(run_main(main))
