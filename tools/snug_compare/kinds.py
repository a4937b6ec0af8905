"""Tells what an instruction is for, from its text in a listing or a disassembly."""

import re

from .targets import Target

SPILLS, SAVES, OTHER = "spills", "saves", "other"
KINDS = (SPILLS, SAVES, "copies", "extensions", "constants", "jumps", OTHER)

# Only from one register to another: a load that extends costs no more than one that does not.
_EXTENSION = {name: re.compile(pattern) for name, pattern in {
    "s390x": r"(lg?[bh]r|lgfr|llg?[ch]r|llg[ft]r) ",
    "aarch64": r"[su]xt[bhw] |mov (w\d+), ?\1$|and [wx]\d+, ?[wx]\d+, ?#?(255|65535|0xff|0xffff)$",
    "riscv64": r"[sz]ext\.[bhw] |andi \w+, ?\w+, ?(255|0xff)$|addiw \w+, ?\w+, ?0$",
    "x86_64": r"mov[sz][bwl][wlq] %\w+,|(cltq|cwtl|cbtw|cltd|cqto)$|movl (%\w+), ?\2$",
}.items()}
# Numbers and addresses. Where one takes two instructions, the second may pass for an addition.
_CONSTANT = {name: re.compile(pattern) for name, pattern in {
    "s390x": r"(lg?hi|lgfi|lli[hl][fhl]|ii[hl]f|larl|lz[edx]r|vzero|vone|vgbm|vgm\w?|vrepi\w?) ",
    "aarch64": r"(mov[nzk]|movi|mvni|adrp?) |f?mov [\w.]+, ?(#|-?\d|[wx]zr)",
    "riscv64": r"(li|lui|ll?a|auipc|fli\.\w|vmv\.v\.i) |f?mv[\w.]* \w+, ?zero$",
    "x86_64": r"mov(abs)?[bwlq] \$[^,]+, ?%\w+$|lea[lq] [^,]*\(%rip\),"
              r"|v?p?xor\w* (%\w+), ?\2(, ?%\w+)?$",
}.items()}


def of(text: str, target: Target, spills: int = 0, saves: int = 0) -> str:
    """SPILLS and SAVES are what the compiler's comments say that it moves."""
    if spills or saves:
        return SPILLS if spills else SAVES
    text = " ".join(text.split())
    patterns = (("extensions", _EXTENSION[target.name]), ("constants", _CONSTANT[target.name]),
                ("copies", target.integer_copy), ("copies", target.move), ("jumps", target.branch))
    return next((kind for kind, pattern in patterns if pattern.match(text)), OTHER)
