"""Finds what the assemblers say against snug's code and not against stock GCC's.

qemu runs some encodings that an ISA reserves or calls unpredictable. GNU as warns of some of them,
and llvm-mc rejects others.

As a program, "assemblers.py GCC_DRIVER" answers each line of its input with a line of complaints.
A request holds snug's file, stock's file or nothing, and the compiler's flags, with tabs between.
One process serves a whole run of DejaGnu, since Python starts slowly.
"""

import functools
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from snug_compare import CompareError, run, run_main

LLVM_MC = "llvm-mc-22"
DIAGNOSTIC = re.compile(r"^\S*code\.s:(\d+):(?:\d+:)? (?:warning|error): (.*)", re.I | re.M)
# These would make a diagnostic name a line of the C source.
LINE_MARKER = re.compile(r'^(#|//) \d+ ".*', re.M)
# llvm-mc is there for the instructions. It reads debugging directives otherwise than GNU as. After
# a directive with one unknown extension it would check no instruction of any extension.
NOT_FOR_LLVM = re.compile(
    r"^[ \t]*\.(arch|arch_extension|cpu|attribute|file|loc|cfi_\w+)\b.*", re.M)
RISCV_ISA = re.compile(r'\.attribute arch, "rv(32|64)(\w+)"')
FUNCTION = re.compile(r"\s*\.type\s+(\S+), *[@%]function")


@dataclass(frozen=True)
class Complaint:
    """Two are equal whatever their registers and offsets."""

    tool: str
    function: str
    mnemonic: str
    reason: str
    text: str = field(compare=False)


@functools.cache
def target_of(gcc: str) -> str:
    return run([gcc, "-dumpmachine"]).partition("-")[0]


def machine_flags(flags: Sequence[str]) -> list[str]:
    """The others do not matter to the assembler, except -w, which would silence it."""
    return [flag for flag in flags if flag.startswith(("-m", "-Wa,"))]


def llvm_machine(target: str, text: str) -> list[str]:
    """Returns llvm-mc's flags, or none if it has nothing to add on TARGET."""
    if target == "aarch64":
        return ["-triple=aarch64", "-mattr=+all"]
    if target == "riscv64" and (isa := RISCV_ISA.search(text)):
        names = [re.sub(r"\d+p\d+$", "", name) for name in isa[2].split("_")]
        return [f"-triple=riscv{isa[1]}", f"-mattr=+{',+'.join(names)}"]
    return []


def assemblers(gcc: str, flags: Sequence[str], text: str) -> Iterator[tuple[str, list[str], str]]:
    """Yields the name, the command and the input of each."""
    yield "as", [gcc, "-c", *machine_flags(flags)], text
    if machine := llvm_machine(target_of(gcc), text):
        yield "llvm-mc", [LLVM_MC, "-filetype=null", *machine], NOT_FOR_LLVM.sub("", text)


def diagnostics(command: Sequence[str], text: str) -> list[tuple[int, str]]:
    """Returns line numbers and messages. A failure that names no line has the number 0."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "code.s")
        source.write_text(text, errors="surrogateescape")
        try:
            printed = run([*command, source, "-o", f"{folder}/code.o"])
        except CompareError as error:
            if re.match(r"cannot run |interrupted$|\S+ was killed by signal 9 ", str(error)):
                raise
            if not DIAGNOSTIC.search(printed := str(error)):
                return [(0, printed.replace(folder, "").partition("\n")[0])]
    return [(int(number), message) for number, message in DIAGNOSTIC.findall(printed)]


def complaints(gcc: str, flags: Sequence[str], assembly: str) -> Counter[Complaint]:
    text = LINE_MARKER.sub("", assembly)
    lines = text.split("\n")

    def complaint(tool: str, number: int, message: str) -> Complaint:
        line = " ".join(" ".join(lines[number - 1:number]).split())
        names = (found[1] for found in map(FUNCTION.match, reversed(lines[:number])) if found)
        function = next(names, "")
        return Complaint(tool, function, line.partition(" ")[0], re.sub(r"`.*'|\d+", "", message),
                         f"{tool}: in '{function}': {line}: {message}")

    return Counter(complaint(tool, *found)
                   for tool, command, source in assemblers(gcc, flags, text)
                   for found in diagnostics(command, source))


def new_complaints(gcc: str, flags: Sequence[str], assembly: str, stock: Callable[[], str]) -> str:
    """Each complaint of stock's code excuses one equal complaint. STOCK is called only at need."""
    if found := complaints(gcc, flags, assembly):
        found -= complaints(gcc, flags, stock())
    return "; ".join(complaint.text for complaint in found)


def serve() -> None:
    def read(name: str) -> str:
        return Path(name).read_text(errors="surrogateescape") if name else ""

    # A test often compiles to the same code several times.
    @functools.cache
    def answer(ours: str, stock: str, *flags: str) -> str:
        return new_complaints(sys.argv[1], flags, ours, lambda: stock)

    for request in sys.stdin:
        ours, stock, *flags = request.rstrip("\n").split("\t")
        print(answer(read(ours), read(stock), *machine_flags(flags)), flush=True)


if __name__ == "__main__":
    sys.exit(run_main(serve))
