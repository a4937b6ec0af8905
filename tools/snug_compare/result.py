"""The outcome of a comparison, and its JSON form."""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from .assembly import Counts, total
from .compilers import CLANG, SNUG, STOCK
from .errors import CompareError
from .kinds import KINDS
from .listing import Detail

CONTROL = "gcc again"  # Timed beside the variants.

VERSION = 3
# Version 1 has no saves. It counts some of them, and lane moves, as spills, and misses pairs.
# Version 2 has no errors, and its cycles come from another model.
_READABLE = (1, 2, VERSION)

# Beyond both of these, one compiler has inlined or unrolled what the other has not.
_COMPARABLE_RATIO = 1.5
_COMPARABLE_DIFFERENCE = 20
# About five of the sample's windows. With fewer, which ones were drawn decides the cycles.
_ENOUGH_MODELLED = 10_000
_ENOUGH_FOR_AN_ERROR = 500


class Executed(NamedTuple):
    instructions: int
    spills: int
    modelled_cycles: int
    saves: int = 0


class Weighted(NamedTuple):
    """Static counts, with each instruction weighted by its loop depth or its profile count."""

    instructions: int = 0
    spills: int = 0

    @property
    def cost(self) -> int:
        """A spill counts twice, so that one folded into another instruction is not free."""
        return self.instructions + self.spills


class Verdict(NamedTuple):
    outcome: str  # "worth it", "negligible", "harmful", "cannot tell" or "unknown".
    evidence: str  # "clock", "modelled cycles", "profile", "loop depth", "code" or "failure".
    text: str


Figures = TypeVar("Figures", Counts, Executed, Weighted)


@dataclass
class FunctionResult:
    symbol: str
    name: str  # Demangled.
    counts: dict[str, Counts]  # By variant. One that has no such function is absent.
    weighted: dict[str, Weighted] = field(default_factory=dict)  # For stock GCC and snug.

    def of(self, variant: str) -> Counts:
        return self.counts.get(variant, Counts())

    def is_comparable(self, variant: str) -> bool:
        if variant not in self.counts or STOCK not in self.counts:
            return (variant in self.counts) == (STOCK in self.counts)
        small, large = sorted((self.of(STOCK).instructions, self.of(variant).instructions))
        return large <= max(small * _COMPARABLE_RATIO, small + _COMPARABLE_DIFFERENCE)


@dataclass
class FileResult:
    name: str
    functions: list[FunctionResult]
    profiled: bool = False  # Whether the weights come from a profile.
    changed: bool = True  # Whether snug changed any instruction, or their order.
    seconds: dict[str, float] = field(default_factory=dict)  # CPU time to compile, by variant.

    def of(self, variant: str) -> Counts:
        return total(function.of(variant) for function in self.functions)


@dataclass
class Failure:
    file: str  # Or a benchmark's name.
    variant: str
    error: str


@dataclass
class Hotspot:
    """What a function executed, or one of its loops without the loops and calls in it."""

    function: str
    file: str  # Empty for a library's function.
    executed: dict[str, Executed]  # By variant. One that did not run it is absent.
    line: str = ""  # A loop's FILE:LINE.
    source: str = ""  # The text of that line.
    modelled: dict[str, int] = field(default_factory=dict)  # Its instructions in the sample.
    errors: dict[str, float] = field(default_factory=dict)  # As in Benchmark.
    kinds: dict[str, dict[str, int]] = field(default_factory=dict)
    symbol: str = ""  # Without the suffix of a clone.

    def has_samples(self, variant: str) -> bool:
        """Whether the change in its cycles, from stock GCC to VARIANT, means anything."""
        enough = _ENOUGH_FOR_AN_ERROR if self.errors else _ENOUGH_MODELLED
        return self.errors.get(variant) == 0 or all(
            count >= min(enough, self.of(name).instructions / 2)
            for name, count in self.modelled.items() if name in (STOCK, variant))

    @property
    def is_well_sampled(self) -> bool:
        return self.has_samples(SNUG)

    def rank(self) -> tuple[int, str]:
        """Sorts the hottest first."""
        return -max(self.of(name).modelled_cycles for name in (STOCK, SNUG, CLANG)), self.function

    def of(self, variant: str) -> Executed:
        return self.executed.get(variant, Executed(0, 0, 0))


@dataclass
class Benchmark:
    """One run of a program. A build that failed, or whose output differs, has no figures."""

    name: str
    executed: dict[str, Executed] = field(default_factory=dict)
    seconds: dict[str, float] = field(default_factory=dict)  # Medians, on the native target.
    sampled: bool = False  # Whether the cycles come from part of the executed path.
    failures: list[Failure] = field(default_factory=list)
    rounds: dict[str, list[float]] = field(default_factory=dict)  # The seconds in each round.
    identical: dict[str, str] = field(default_factory=dict)  # The first variant with that binary.
    functions: list[Hotspot] = field(default_factory=list)  # The hottest first.
    loops: list[Hotspot] = field(default_factory=list)
    # Half the width of a 95% interval, as a fraction of stock GCC's modelled cycles:
    errors: dict[str, float] = field(default_factory=dict)  # Of the change from stock GCC.
    own_errors: dict[str, float] = field(default_factory=dict)  # Of the variant's own cycles.
    # Executed instructions by variant, then by kind.
    kinds: dict[str, dict[str, int]] = field(default_factory=dict)
    # By variant, file and symbol: how often the block at each instruction's index ran. Not saved.
    blocks: dict[tuple[str, str, str], dict[int, int]] = field(default_factory=dict)


@dataclass
class Result:
    target: str
    variants: dict[str, str]  # What each name stands for. Stock GCC comes first.
    files: list[FileResult] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    model_cpu: str = ""
    benchmarks: list[Benchmark] = field(default_factory=list)
    verdict: Verdict | None = None
    version: int = VERSION
    listings: list[Detail] = field(default_factory=list)  # The hottest function first.

    def of(self, variant: str) -> Counts:
        return total(file.of(variant) for file in self.files)

    def functions(self) -> Iterator[tuple[FileResult, FunctionResult]]:
        return ((file, function) for file in self.files for function in file.functions)

    def all_failures(self) -> list[Failure]:
        return [*self.failures, *(each for run in self.benchmarks for each in run.failures)]


def _to_objects(figures: dict[str, Figures]) -> dict[str, dict[str, int]]:
    return {variant: each._asdict() for variant, each in figures.items()}


def to_json(result: Result) -> str:
    def file_object(file: FileResult) -> dict[str, object]:
        return {"name": file.name, "profiled": file.profiled, "changed": file.changed,
                "seconds": file.seconds,
                "totals": _to_objects({name: file.of(name) for name in result.variants}),
                "functions": [function_object(function) for function in file.functions]}

    def function_object(function: FunctionResult) -> dict[str, object]:
        return {"name": function.name, "symbol": function.symbol,
                "counts": _to_objects(function.counts), "weighted": _to_objects(function.weighted),
                "not_comparable": [name for name in result.variants
                                   if not function.is_comparable(name)]}

    def run_object(run: Benchmark | Hotspot) -> dict[str, object]:
        return asdict(run) | {"executed": _to_objects(run.executed)}

    def benchmark_object(run: Benchmark) -> dict[str, object]:
        fields = run_object(replace(run, functions=[], loops=[], blocks={}))
        del fields["blocks"]
        return fields | {"functions": list(map(run_object, run.functions)),
                         "loops": list(map(run_object, run.loops))}

    def lines(name: str, objects: Iterable[object]) -> str:
        listed = ",\n".join(f"    {json.dumps(each)}" for each in objects)
        return f',\n  "{name}": [\n{listed}\n  ]'

    document = {
        **({"verdict": result.verdict._asdict()} if result.verdict else {}),
        "version": result.version, "target": result.target, "variants": result.variants,
        "totals": _to_objects({name: result.of(name) for name in result.variants}),
        "failures": [asdict(failure) for failure in result.failures],
        "notes": result.notes, "model_cpu": result.model_cpu,
        "benchmarks": list(map(benchmark_object, result.benchmarks))}
    # A line for each file: that diffs well, and json's indenting is five times slower.
    return (json.dumps(document, indent=2)[:-2] + lines("files", map(file_object, result.files))
            + lines("listings", result.listings) + "\n}\n")


def _from_objects(kind: type[Figures], objects: Any) -> dict[str, Figures]:
    return {variant: kind(*(int(({"saves": 0} | each)[name]) for name in kind._fields))
            for variant, each in objects.items()}


def _failures(objects: Any) -> list[Failure]:
    return [Failure(str(each["file"]), str(each["variant"]), str(each["error"]))
            for each in objects]


def _amount(value: Any) -> float:
    if not math.isfinite(amount := float(value)) or amount < 0:
        raise ValueError(f"{value!r} is not a number from 0 up")
    return amount


def _amounts(objects: Any) -> dict[str, float]:
    return {name: _amount(value) for name, value in objects.items()}


def _kinds(subject: Any) -> dict[str, dict[str, int]]:
    return {variant: {kind: int(counts[kind]) for kind in KINDS}
            for variant, counts in subject.get("kinds", {}).items()}


def _listing(each: Any) -> Detail:
    return Detail(file=str(each["file"]), symbol=str(each["symbol"]), curves=list(each["curves"]),
                  sources=list(each["sources"]), diff=list(each["diff"]), clang=list(each["clang"]))


def _hotspots(objects: Any) -> list[Hotspot]:
    return [Hotspot(str(each["function"]), str(each["file"]),
                    _from_objects(Executed, each["executed"]), str(each["line"]),
                    str(each["source"]),
                    {name: int(count) for name, count in each.get("modelled", {}).items()},
                    _amounts(each.get("errors", {})), _kinds(each), str(each.get("symbol", "")))
            for each in objects]


def _benchmark(run: Any) -> Benchmark:
    return Benchmark(
        str(run["name"]), _from_objects(Executed, run["executed"]),
        _amounts(run["seconds"]),
        bool(run["sampled"]), _failures(run["failures"]),
        {name: list(map(_amount, times)) for name, times in run.get("rounds", {}).items()},
        {name: str(twin) for name, twin in run.get("identical", {}).items()},
        _hotspots(run.get("functions", [])), _hotspots(run.get("loops", [])),
        _amounts(run.get("errors", {})), _amounts(run.get("own_errors", {})), _kinds(run))


def _from_document(document: Any) -> Result:
    files = [FileResult(str(file["name"]), [
        FunctionResult(str(each["symbol"]), str(each["name"]),
                       _from_objects(Counts, each["counts"]),
                       _from_objects(Weighted, each.get("weighted", {})))
        for each in file["functions"]], bool(file.get("profiled")), bool(file.get("changed", True)),
        _amounts(file.get("seconds", {}))) for file in document["files"]]
    verdict = document.get("verdict")
    benchmarks = list(map(_benchmark, document["benchmarks"]))
    variants = {name: str(meaning) for name, meaning in document["variants"].items()}
    return Result(str(document["target"]), variants, files, _failures(document["failures"]),
                  list(map(str, document["notes"])), str(document["model_cpu"]), benchmarks,
                  Verdict(*(str(verdict[name]) for name in Verdict._fields)) if verdict else None,
                  int(document["version"]), list(map(_listing, document.get("listings", []))))


def _check(run: Benchmark) -> None:
    """Every figure of a benchmark is shown as a change from stock GCC's."""
    if run.executed and (STOCK not in run.executed or not all(
            each.instructions > 0 < each.modelled_cycles for each in run.executed.values())):
        raise ValueError(f"'{run.name}' lacks stock GCC's figures, or has a build that ran nothing")
    if run.rounds and not (run.rounds.keys() >= {STOCK, CONTROL}
                           and all(min(each, default=0) > 0 for each in run.rounds.values())):
        raise ValueError(f"'{run.name}' lacks some of its times")
    for subject in list[Benchmark | Hotspot]([run, *run.functions, *run.loops]):
        if subject.kinds and {name: sum(each.values()) for name, each in subject.kinds.items()} != {
                name: each.instructions for name, each in subject.executed.items()}:
            raise ValueError(f"the kinds of instruction in '{run.name}' do not add up")


def load(path: Path) -> Result:
    refusal = f"{path} is not a saved result"
    try:
        document = json.loads(path.read_bytes())
        if document["version"] not in _READABLE:
            raise CompareError(f"{path} has format version {document['version']!r}, "
                               f"and this snug-compare reads versions up to {VERSION}")
        result = _from_document(document)
        if _from_objects(Counts, document["totals"]) != {
                name: result.of(name) for name in result.variants}:
            raise CompareError(f"{refusal}: its totals are not the sums over its functions")
        for run in result.benchmarks:
            _check(run)
        return result
    except OSError as error:
        raise CompareError(f"cannot read {path}: {error.strerror}") from None
    except KeyError as error:
        raise CompareError(f"{refusal}: it lacks {error}") from None
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        raise CompareError(f"{refusal}: {error}") from None
