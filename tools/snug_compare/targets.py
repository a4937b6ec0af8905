"""What differs between the four targets: assembly syntax, kinds of instruction, and tools."""

import re
from dataclasses import dataclass

from .errors import CompareError


@dataclass(frozen=True)
class Target:
    """Each pattern matches from the start of an instruction with single spaces in it."""

    name: str
    comment: str
    model_cpu: str  # For llvm-mca, when the flags name no core that it knows.
    in_flight: int  # How many instructions fill the pipeline of its cores, with room to spare.
    branch: re.Pattern[str]  # Calls and returns too.
    integer_copy: re.Pattern[str]
    move: re.Pattern[str]  # A copy of a whole FP or vector register.
    # clang does not tell the assembler about the extensions that one function turns on.
    all_extensions: tuple[str, ...] = ()  # For GNU as.


TARGETS = {target.name: target for target in (
    Target(
        "s390x", "#", "z16", 128,
        branch=re.compile(r"(j\w*|b(?!pp|prp)\w*|cl?g?[ri][jb]\w*)( |$)"),
        integer_copy=re.compile(r"(lr|lgr) "),
        move=re.compile(r"(ler|ldr|lxr|vlr) ")),
    Target(
        "aarch64", "//", "neoverse-v2", 256,
        branch=re.compile(r"(b|b\.?(eq|ne|cs|hs|cc|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)|b\.\w+"
                          r"|bl|blr|br|ret|[ct]bn?z)( |$)"),
        integer_copy=re.compile(r"mov [wx]\d+, ?[wx]\d+$"),
        move=re.compile(r"mov v\d+\.(8|16)b, ?v\d+\.(8|16)b$|mov z\d+\.d, ?z\d+\.d$"
                        r"|fmov [hsd]\d+, ?[hsd]\d+$|movprfx z\d+, ?z\d+$"),
        all_extensions=("-march=all",)),
    Target(
        "riscv64", "#", "spacemit-x60", 96,
        branch=re.compile(r"(b(eq|ne|lt|ge|gt|le)[uz]?|j|jr|jal|jalr|jump|call|tail|ret)( |$)"),
        integer_copy=re.compile(r"mv \w+, ?(?!zero)"),
        move=re.compile(r"(fmv\.[hsd]|vmv[1248]r\.v|vmv\.v\.v) ")),
    Target(
        "x86_64", "#", "znver4", 256,
        branch=re.compile(r"(notrack |rep )?(j\w+|callq?|retq?)( |$)"),
        integer_copy=re.compile(r"mov[bwlq]? %?(?P<r>[re]?([a-d]x|[sd]i|bp)|[a-d]l|r\d+[dwb]?), ?"
                                r"(?!%?(?P=r)$)%?([re]?([a-d]x|[sd]i|bp)|[a-d]l|r\d+[dwb]?)$"),
        move=re.compile(r"v?mov([au]p[sd]|dq[au]\d*) %?[xyz]mm\d+, ?%?[xyz]mm\d+$"
                        r"|vmovs[sd] (%?xmm\d+), ?\2, ?%?xmm\d+$")),
)}


def target_of(triple: str) -> Target:
    name = triple.partition("-")[0]
    if name not in TARGETS:
        raise CompareError(f"cannot count code for {triple}; the targets are {', '.join(TARGETS)}")
    return TARGETS[name]
