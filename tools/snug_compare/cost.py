"""What compiling costs: the compiler's own instructions (callgrind) and its peak memory."""

import re
from collections.abc import Callable
from pathlib import Path

from .cache import digest, file_digest
from .compilers import Variant
from .errors import CompareError
from .process import find_tool
from .units import Unit
from .workshop import Workshop


def _measure(workshop: Workshop, unit: Unit, variant: Variant, figure: str,
             wrapper: Callable[[Path], list[str]]) -> int:
    """Runs cc1 under WRAPPER, which writes reports, and adds up what FIGURE finds in them."""
    def measure() -> int:
        with workshop.folder() as folder:
            report = folder / "report"
            command = [*variant.command(unit), "-wrapper", ",".join(wrapper(report))]
            workshop.run_compiler(unit, command, folder / "out.s")
            found = [number for each in folder.glob(f"{report.name}*")
                     for number in re.findall(figure, each.read_text(errors="replace"), re.M)]
        if not found:
            raise CompareError(f"{wrapper(report)[0]} reported nothing for {unit.name}")
        return sum(map(int, found))

    # The assembly stands for the headers, which the cache of builds keeps track of.
    key = [figure, variant.compiler.identity, variant.command(unit), file_digest(unit.path),
           variant.plugin and file_digest(variant.plugin),
           digest(workshop.compile(unit, variant).text)]
    return workshop.cache.remember(key, measure)


def compiler_instructions(workshop: Workshop, unit: Unit, variant: Variant) -> int:
    """Returns the instructions of cc1 and its trials, in some 50 times their usual time."""
    valgrind = find_tool("valgrind", "valgrind")
    # A dump resets the count, which a trial would otherwise inherit.
    return _measure(workshop, unit, variant, r"^totals: (\d+)", lambda report: [
        valgrind, "-q", "--tool=callgrind", "--dump-before=fork",
        f"--callgrind-out-file={report}.%p"])


def peak_memory(workshop: Workshop, unit: Unit, variant: Variant) -> int:
    """Returns cc1's peak resident memory in KiB."""
    time = find_tool("time", "time")
    return _measure(workshop, unit, variant, r"^peak (\d+)",
                    lambda report: [time, "-f", "peak %M", "-o", str(report)])
