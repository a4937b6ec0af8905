"""snug-compare's command line."""

import argparse
import math
import re
from collections.abc import Sequence
from pathlib import Path

from .modelling import SAMPLE
from .views import HEADINGS

_MAX_SWEEP = 1000
_NOT_WITH_SHOW = ("files", "flags", "database", "run", "diff", "baseline", "save", "keep",
                  "function", "clang", "snug", "sweep", "variant", "cpu")
_USAGE = """\
%(prog)s --gcc DRIVER [OPTION]... FILE... -- FLAGS
       %(prog)s --gcc DRIVER [OPTION]... -p compile_commands.json [FILE]... [-- FLAGS]
       %(prog)s --show RESULT.json [--format FORMAT]
       %(prog)s --diff OLD.json NEW.json [--threshold PERCENT]"""


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number")
    return int(text)


def _amount(text: str) -> float:
    try:
        if math.isfinite(value := float(text.removesuffix("%"))) and value >= 0:
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"'{text}' is not a number from 0 up")


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"'{text}' is not a regular expression: {error}") from None


def _sweep(text: str) -> list[str]:
    """Returns a KEY=VALUE for each value."""
    key, _, values = text.partition("=")
    if ".." in values:
        ends = re.fullmatch(r"(-?\d+)\.\.(-?\d+)", values)
        if ends and key and 0 <= int(ends[2]) - int(ends[1]) < _MAX_SWEEP:
            return [f"{key}={value}" for value in range(int(ends[1]), int(ends[2]) + 1)]
    elif key and all(values.split(",")):
        return [f"{key}={value}" for value in values.split(",")]
    raise argparse.ArgumentTypeError(
        f"'{text}' is neither KEY=FIRST..LAST (rising, at most {_MAX_SWEEP} values) nor KEY=A,B,C")


def _variant(text: str) -> tuple[str, str]:
    name, _, settings = text.partition("=")
    if not name or not settings:
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=OPTIONS")
    return name, settings


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="snug-compare", usage=_USAGE, allow_abbrev=False,
        description="Shows what snug does to your code, beside stock GCC, -fno-schedule-insns "
                    "and clang.",
        epilog="Exit status: 0 on success; 1 for a regression, or a program that fails or whose "
               "output changes; 2 for bad input, a missing tool, or when no file compiles.")
    add = parser.add_argument_group("what to compile").add_argument
    add("files", nargs="*", metavar="FILE",
        help="C, C++ or Fortran sources; with -p, the files or folders to take from the database")
    add("-p", dest="database", type=Path, metavar="PATH",
        help="compile_commands.json, or its folder")
    add("--gcc", metavar="DRIVER", help="the GCC to measure (default with -p: the database's)")
    add("--plugin", type=Path, metavar="PATH", help="snug.so (default: the one installed for GCC)")
    add("--clang", metavar="DRIVER", help="add a column for this clang")

    add = parser.add_argument_group("variants").add_argument
    add("--snug", default="", metavar="OPTIONS",
        help="snug's options in all of its variants, such as 'strategy=liveness verify'")
    add("--clang-flags", default="", metavar="FLAGS", help="more flags for clang alone")
    add("--sweep", type=_sweep, action="extend", default=[], metavar="KEY=VALUES",
        help="add a row for each value of an option: top-cycles=2..7, or effort=fast,max")
    add("--variant", type=_variant, action="append", default=[], metavar="NAME=OPTIONS",
        help="add a row for snug with these options or GCC flags: 'llvm=strategy=liveness'")

    add = parser.add_argument_group("running the program").add_argument
    add("--run", action="append", default=[], metavar="ARGUMENTS",
        help="link the files, and run each build under qemu with these arguments ('' for none); "
             "each --run is one benchmark")
    add("--stdin", type=Path, metavar="FILE", help="the program's standard input")
    add("--cpu", help="the core that llvm-mca models (default: from -mtune, -mcpu or -march)")
    add("--sample", type=_count, default=SAMPLE, metavar="N",
        help="instructions of each run that llvm-mca models; up to four times as many while a "
             f"change is uncertain (default: {SAMPLE})")
    add("--rounds", type=_count, default=15, metavar="N",
        help="turns that each build is timed in, on the native target (default: 15)")
    add("--no-trace", action="store_true",
        help="only check the output and, on the native target, time the builds")
    add("--timeout", type=_amount, default=600, metavar="SECONDS",
        help="stop a run after this long (default: 600)")

    add = parser.add_argument_group("output").add_argument
    add("--format", choices=("text", "markdown", "csv", "json", "html"), default="text")
    add("-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output")
    add("--full", action="store_true",
        help="print every table as text, not one screen; --metric and --top imply it")
    add("--metric", choices=HEADINGS,
        help="what the tables by file and function show for every variant (default: spills)")
    add("--top", type=_count, metavar="N",
        help="rows in each table of functions in text and Markdown; 0 means all (default: 10)")
    add("--function", type=_pattern, metavar="REGEX",
        help="have listings of these functions in the HTML, besides the hottest and those that "
             "changed most")
    add("--keep", type=Path, metavar="FOLDER",
        help="write each variant's assembly and, with --run, its executable here")

    add = parser.add_argument_group("saved results").add_argument
    add("--save", type=Path, metavar="FILE", help="also save the result, as JSON")
    add("--show", type=Path, metavar="FILE", help="report on a saved result, and compile nothing")
    add("--baseline", type=Path, metavar="FILE", help="fail on a regression from this result")
    add("--diff", type=Path, nargs=2, metavar=("OLD", "NEW"),
        help="compare two saved results, and fail on a regression")
    add("--threshold", type=_amount, default=1.0, metavar="PERCENT",
        help="the growth that is not yet a regression (default: 1)")

    add = parser.add_argument_group("resources").add_argument
    add("-j", "--jobs", type=_count, metavar="N", help="parallel jobs (default: one for each core)")
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    return parser


def parse(words: Sequence[str]) -> argparse.Namespace:
    """What follows "--" becomes the attribute "flags"."""
    split = words.index("--") if "--" in words else len(words)
    ours: list[str] = []
    for word in words[:split]:  # argparse would take the "-n 3" of --run '-n 3' for an option.
        if ours and ours[-1] in ("--run", "--clang-flags", "--snug"):
            ours[-1] += f"={word}"
        else:
            ours.append(word)
    parser = _parser()
    arguments, unknown = parser.parse_known_intermixed_args(ours)
    arguments.flags = list(words[split + 1:])
    if unknown:
        parser.error(f"unknown option {unknown[0]}; the compiler's flags go after --")
    if arguments.no_trace and not arguments.run:
        parser.error("--no-trace needs --run")
    arguments.full |= arguments.metric is not None or arguments.top is not None
    arguments.metric = arguments.metric or "spills"
    arguments.top = 10 if arguments.top is None else arguments.top
    if arguments.show:
        if any(getattr(arguments, name) for name in _NOT_WITH_SHOW):
            parser.error("--show takes only --format, --output, --full, --metric and --top")
    elif arguments.diff:
        if arguments.files or arguments.database or arguments.format not in ("text", "markdown"):
            parser.error("--diff takes no sources, and writes text or markdown")
    elif not arguments.database:
        if not arguments.files:
            parser.error("name some source files, or a compilation database with -p")
        if not arguments.gcc:
            parser.error("name the compiler with --gcc")
    return arguments
