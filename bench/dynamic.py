"""Modelled cycles, executed instructions and executed spills of real programs, under qemu."""

import sys

import real_programs
from setting import Setting, make_parser
from snug_compare import CompareError, Model, Workshop, run_main, views
from snug_compare.dynamic import measure
from snug_compare.static import empty_result


def main() -> int:
    setting = Setting.of(make_parser(__doc__).parse_args())
    programs = real_programs.load(setting.flags, setting.only)
    if not programs:
        raise CompareError("there is no program to run")
    variants = [*setting.gcc_variants(), *setting.clang_variants()]
    result = empty_result(variants)
    with Workshop() as workshop:
        model = Model(setting.gcc.target, None, workshop.cache)
        result.model_cpu = model.cpu
        result.benchmarks = measure(workshop, programs, variants, model, rounds=9)
    tables = [table for table in views.dynamic(result) if table.rows]
    print(*(table.text() for table in tables), sep="\n")
    for heading, message in views.failures(result):
        print(f"{heading}:\n{message}")
    if result.all_failures():
        return 1
    setting.publish("programs", "\n".join(f"{each.title}:\n\n{each.markdown()}" for each in tables))
    return 0


if __name__ == "__main__":
    sys.exit(run_main(main))
