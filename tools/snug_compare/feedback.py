"""Compiling with -fprofile-use: finding the profile, and reading what GCC says about it.

GCC finds a profile, and the static functions in it, by the name of the object file. Under that name
it would also write its report of frame sizes into the user's tree, so those come from warnings.
"""

import os
import re
from collections.abc import Sequence

from . import flags as flag_rules

READS_PROFILE = ("-fprofile-use", "-fbranch-probabilities")
# The dump follows each function's warning with its symbol.
REPORTING = ("-Wstack-usage=0", "-fdump-rtl-dfinish-slim=stderr", "-Wmissing-profile",
             "-Wno-error=coverage-mismatch", "-fdiagnostics-plain-output")

_FRAME_OR_FUNCTION = re.compile(r"warning: stack usage (?:is|might be) (\d+) bytes"
                                r"|^;; Function .* \(\*?([^\s,()]+), funcdef_no=", re.M)
_MISSING = re.compile(r"warning: '(.*)' profile count data file not found")
_STALE = re.compile(r"\[-W(coverage-mismatch|missing-profile)\]|is not a gcov data file"
                    r"|is version .*, expected version")


def profile_name(source: str, words: Sequence[str]) -> str:
    """Returns the object's name without its suffix if WORDS read a profile, and otherwise ""."""
    if not any(word.startswith(READS_PROFILE) for word in words):
        return ""
    outputs = ["".join(option)[2:] for option in flag_rules.options(words)
               if option[0].startswith("-o")]
    return os.path.splitext(outputs[-1] if outputs else os.path.basename(source))[0]


def naming_flags(name: str) -> list[str]:
    """Returns the flags that make GCC look for the profile NAME, wherever its output goes."""
    folder, base = os.path.split(name)
    return ["-dumpdir", os.path.join(folder, ""), "-dumpbase", f"{base}.c", "-dumpbase-ext", ".c"]


def frame_sizes(said: str) -> dict[str, str]:
    sizes, pending = {}, "0"
    for size, symbol in _FRAME_OR_FUNCTION.findall(said):
        if symbol:
            sizes[symbol] = pending
        pending = size or "0"
    return sizes


def problem(said: str) -> str:
    """Returns why GCC could not use the whole profile, or ""."""
    if missing := _MISSING.search(said):
        return f"there is no {missing[1]}"
    return "it was made from other code or by another compiler" if _STALE.search(said) else ""
