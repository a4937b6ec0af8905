"""Turns the flags of a real build into ones that compile the same code and write no file."""

import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from .errors import CompareError

# A flag, with its value if that is a word of its own.
Option = tuple[str, ...]

_TAKES_A_WORD = frozenset("""
    -o -x -I -D -U -A -B -J -L -l -T -u -z -e -MF -MT -MQ -MJ -include -imacros -isystem -iquote
    -idirafter -iprefix -iwithprefix -iwithprefixbefore -isysroot -imultilib -imultiarch --sysroot
    -aux-info -dumpdir -dumpbase -dumpbase-ext --param -Xassembler -Xlinker -Xpreprocessor -Xclang
    -mllvm -target -specs --specs -wrapper --output --serialize-diagnostics -include-pch
    -fintrinsic-modules-path""".split())

_DROPPED = re.compile(r"""
    # What to produce, and where.
    -[cSE]$ | -o | --output | -fsyntax-only | -M | -Wp,-M | -pipe$ | -v$ | -\#\#\# | -H$
    # Files on the side.
    | --?save-temps | -dump | -aux-info | -fdump- | -fopt-info | -fstack-usage | -fcallgraph-info
    | -fsave-optimization-record | -foptimization-record | -ftime-(trace|report) | -time
    | -fprofile-note | -ftest-coverage | -fdiagnostics- | --serialize-diagnostics | -Wa,(.*,)?-a
    | -Wa,(.*,)?--?MD | -fmodules-ts | -fmodule-mapper | -fdeps- | -fcompare-debug
    # Debug information and warnings never change the code.
    | -g(?!cc-) | -W(?![alp],) | -pedantic
    # With these there would be no code to count, or no comments to count it by.
    | -flto | -f(no-)?fat-lto-objects | -fno-verbose-asm
    # The build may use snug already; stock GCC must not.
    | -fplugin=(.*/)?snug(\.so)?$ | --?specs[= ](.*/)?snug[^/]*\.specs$
    # What only clang takes.
    | -Xclang | -mllvm | -target | --target= | -fcolor-diagnostics | -include-pch
    | --(start|end)-no-unused-arguments
""", re.VERBOSE)
_FOR_THE_LINKER = re.compile(r"-[lLTuz]|-e$|-e |-Wl,|-Xlinker|-shared|-static|-rdynamic|-s$"
                             r"|-(no-)?pie$|-fuse-ld")
_SEARCH_FOLDER = re.compile(r"(?:-I|-iquote|-isystem|-idirafter) ?(.+)")
_MAX_NESTING = 20


def split_words(text: str, origin: str) -> list[str]:
    if not re.search(r"""["'\\]""", text):  # shlex is slow enough to show on large databases.
        return text.split()
    try:
        return shlex.split(text)
    except ValueError as error:
        raise CompareError(f"{origin}: {str(error).lower()}") from None


def expand_response_files(words: Sequence[str], directory: Path, depth: int = 0) -> list[str]:
    result = []
    for word in words:
        if not word.startswith("@"):
            result.append(word)
            continue
        path = directory / word[1:]
        if depth == _MAX_NESTING:
            raise CompareError(f"the response file {path} includes itself")
        try:
            text = path.read_text("utf-8-sig", "surrogateescape")
        except OSError as error:
            if path.suffix == ".modmap":  # CMake writes these only during the build.
                continue
            raise CompareError(f"cannot read the response file {path}: {error.strerror}") from None
        result += expand_response_files(split_words(text, str(path)), directory, depth + 1)
    return result


def options(words: Sequence[str]) -> Iterator[Option]:
    remaining = iter(words)
    for word in remaining:
        if word in _TAKES_A_WORD:
            value = next(remaining, None)
            if value is None:
                raise CompareError(f"the flag {word} lacks its value")
            yield word, value
        else:
            yield (word,)


def for_compiling(words: Sequence[str]) -> tuple[str, ...]:
    """Keeps the flags that decide the code, and drops the names of inputs."""
    kept: list[str] = []
    for option in options(words):
        text = " ".join(option)
        if text.startswith("-J"):  # Fortran modules are still read from there.
            kept.append("-I" + text[2:].lstrip())
        elif (text.startswith("-") and text not in ("-", "--")
              and not _DROPPED.match(text) and not _FOR_THE_LINKER.match(text)):
            kept += option
    return tuple(kept)


def _is_linked_file(option: Option) -> bool:
    return option[0].endswith((".a", ".o")) and not option[0].startswith("-")


def strays(words: Sequence[str]) -> list[str]:
    """Returns the words that are neither flags, response files nor files to link."""
    return [option[0] for option in options(words)
            if option[0] and not option[0].startswith(("-", "@")) and not _is_linked_file(option)]


def for_linking(words: Sequence[str]) -> tuple[str, ...]:
    """Keeps libraries, objects and the flags that choose them."""
    return tuple(word for option in options(words) for word in option
                 if _FOR_THE_LINKER.match(" ".join(option)) or _is_linked_file(option)
                 or option[0].startswith(("-m", "-B", "--sysroot", "-pthread", "-fopenmp")))


def search_folders(words: Sequence[str]) -> list[str]:
    found = (_SEARCH_FOLDER.match(" ".join(option)) for option in options(words))
    return [match[1] for match in found if match]


def last_value(words: Sequence[str], prefix: str) -> str | None:
    return next((word[len(prefix):] for word in reversed(words) if word.startswith(prefix)), None)
