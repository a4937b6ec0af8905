"""Measures code from GCC, snug and clang. snug-compare and the benchmarks are built on it.

    gcc = Gcc.find("s390x-linux-gnu-gcc-14")
    variants = standard_variants(gcc, Path("build/s390x/snug.so"), Clang.find("clang-22", gcc))
    units = [Unit.of("fft.c", ["-O2", "-march=z16"])]
    with Workshop() as workshop:
        model = Model(gcc.target, "z16", workshop.cache)
        table = Table("FFT", ["variant", "spills", "modelled cycles"])
        for name, (build,) in workshop.compile_all(units, variants).items():
            table.add(name, build.total.spills, model.cycles(build.functions()["fft"].instructions))
    print(table.text())

A script starts with sys.exit(run_main(main)), and runs with tools/ on PYTHONPATH.
"""

from .assembly import Counts, Function, Instruction, total
from .compilers import CLANG, NO_SCHED, SNUG, STOCK, Clang, Gcc, Variant, standard_variants
from .cost import compiler_instructions, peak_memory
from .errors import CompareError
from .mca import Model
from .process import parallel_map, run, run_main
from .tables import Table, change, geometric_mean, percent, rewrite_section
from .units import Unit
from .workshop import Build, Workshop

__all__ = [
    "CLANG", "NO_SCHED", "SNUG", "STOCK", "Build", "Clang", "CompareError", "Counts", "Function",
    "Gcc", "Instruction", "Model", "Table", "Unit", "Variant", "Workshop", "change",
    "compiler_instructions", "geometric_mean", "parallel_map", "peak_memory", "percent",
    "rewrite_section", "run", "run_main", "standard_variants", "total",
]
