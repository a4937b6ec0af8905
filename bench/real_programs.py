"""The programs of programs.tsv: a library from Debian, and a driver of ours in programs/."""

import re
from collections.abc import Sequence

import corpus
from snug_compare import CompareError
from snug_compare.programs import Program


def load(flags: Sequence[str], only: str = "") -> list[Program]:
    """Returns the programs whose name matches ONLY, and whose package can be downloaded."""
    programs = []
    for row in corpus.read_table("programs.tsv"):
        if re.search(only, row["name"]):
            files = [str(corpus.BENCH / "programs" / row["driver"]),
                     *(file for file in row["files"].split() if file != "-")]
            try:
                units = [corpus.unit(row["package"], file, [*flags, *row["flags"].split()])
                         for file in files]
            except CompareError as error:
                print(f"{error}; {row['name']} is left out")
                continue
            # The C library's start-up reads the environment, which would show in the counts.
            programs.append(Program(row["name"], units, link_flags=["-Wl,--gc-sections"],
                                    environment={}))
    return programs
