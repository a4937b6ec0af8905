"""Says in a few sentences whether snug is worth it, from the best evidence in a result."""

from collections.abc import Sequence

from . import changes, clock, hot_views
from .changes import Change
from .compilers import CLANG, SNUG, STOCK
from .result import Benchmark, Result, Verdict, Weighted
from .tables import percent

_NEGLIGIBLE = 0.01  # A smaller change, either way.
# Counts do not see stalls, and loop depth does not know what is hot.
_STATIC_ERROR = {"profile": 0.05, "loop depth": 0.10}
_MENTIONED = 0.001  # A function is named only if it moves the total by this much.
_TOO_NOISY = 0.05  # Past this, that the clock sees no difference proves nothing.
_DOMINANT = 0.25  # The total is unsound if the sample misses a function with this share.
_MAX_NAME = 60

Figures = Sequence[tuple[str, int, int]]  # A function's name, stock GCC's figure and snug's.


def _verdict(change: Change, evidence: str, text: str) -> Verdict:
    outcome = ("cannot tell" if change.is_within_error
               else "negligible" if abs(change.ratio - 1) < _NEGLIGIBLE
               else "worth it" if change.ratio < 1 else "harmful")
    return Verdict(outcome, evidence, f"{outcome.capitalize()}: {text}")


def _short(name: str) -> str:
    return name if len(name) <= _MAX_NAME else name[:_MAX_NAME] + "..."


def _where(figures: Figures, opening: str = "The") -> str:
    def describe(kind: str, name: str, before: int, after: int) -> str:
        return f"{kind} is in {_short(name)} ({percent(before, after)})"

    least = _MENTIONED * sum(each[1] for each in figures)
    ranked = sorted((each for each in figures if abs(each[2] - each[1]) >= least),
                    key=lambda each: each[2] - each[1])
    parts = [*(describe("gain", *each) for each in ranked[:1] if each[2] < each[1]),
             *(describe("loss", *each) for each in ranked[-1:] if each[2] > each[1])]
    return f" {opening} largest {', and the largest '.join(parts)}." if parts else ""


def _hot_functions(runs: Sequence[Benchmark]) -> str:
    figures = []
    for spot in hot_views.merged(runs):
        change = hot_views.change_in(spot, SNUG)
        is_sure = spot.file and change and not change.is_within_error
        figures.append((spot.function, spot.of(STOCK).modelled_cycles,
                        spot.of(SNUG if is_sure else STOCK).modelled_cycles))
    return _where(figures, "In the model, the")


def _missed(runs: Sequence[Benchmark]) -> str:
    names = [spot.function for run in runs for spot in run.functions if not spot.is_well_sampled
             and spot.of(STOCK).instructions >= _DOMINANT * run.executed[STOCK].instructions]
    return f" The sample holds too little of {_short(names[0])}; raise --sample." if names else ""


def _figure(runs: Sequence[Benchmark], by_clock: bool) -> tuple[Change, str]:
    """Returns snug's change, and the words for it and for clang's."""
    each = [(changes.timed if by_clock else changes.modelled)(run, SNUG) for run in runs]
    ratios = [change.ratio for change in each]
    worst = max(zip(ratios, (run.name for run in runs)))
    scope = f"in '{runs[0].name}'" if len(runs) == 1 else (
        f"over {len(runs)} benchmarks (from {percent(1, min(ratios))} to "
        f"{percent(1, worst[0])} in '{worst[1]}')")
    clang = changes.over_runs(runs, CLANG, by_clock)
    return changes.mean(each), f"{changes.mean(each)} {scope}" + (
        f", and clang by {clang}" if clang else "")


def _from_runs(result: Result) -> Verdict | None:
    traced = [run for run in result.benchmarks if SNUG in run.executed]
    timed = [run for run in result.benchmarks if len(run.rounds.get(SNUG, ())) >= clock.MIN_ROUNDS]
    model, where, aside = changes.over_runs(traced, SNUG), _hot_functions(traced), ""
    if timed:
        change, words = _figure(timed, by_clock=True)
        said, noise = f"by the clock, snug changes the run time by {words}", change.error or 0
        if not change.is_within_error:
            return _verdict(change, "clock", f"{said}.{where}")
        aside = f"; the clock cannot tell ({change})"
        if not model and noise > _TOO_NOISY:
            return _from_counts(result, aside)
        # The model has a say only where the clock was too noisy to see what it predicts.
        if not model or abs(model.ratio - 1) > noise:
            return _verdict(change, "clock", said + (
                f"; modelled cycles change by {model}." if model else "."))
    if not traced:
        return None
    change, words = _figure(traced, by_clock=False)
    return _verdict(change, "modelled cycles", (
        f"snug changes the modelled cycles on {result.model_cpu} by {words}{aside}."
        f"{where}{_missed(traced)}"))


def _from_counts(result: Result, aside: str = "") -> Verdict:
    # A profile's counts and the weights of loops are on different scales.
    profiled = [file for file in result.files if file.profiled]
    figures = [(function.name, function.weighted.get(STOCK, Weighted()).cost,
                function.weighted.get(SNUG, Weighted()).cost)
               for file in profiled or result.files for function in file.functions]
    before, after = sum(each[1] for each in figures), sum(each[2] for each in figures)
    evidence = "profile" if profiled else "loop depth"
    files = len(profiled or result.files)
    known = len({file.name for file in result.files} | {each.file for each in result.failures})
    scope = f" in {files} of {known} files" if files < known else ""
    change = Change(after / before if before else 1, _STATIC_ERROR[evidence])
    text = (f"snug changes the instructions and spills{scope}, weighted by {evidence}, by "
            f"{percent(before, after)} (a static estimate){aside}.")
    if change.is_within_error:
        text += (f" Counts do not see the order of instructions, and decide nothing within "
                 f"{change.error:.0%}{'' if result.benchmarks else '; use --run'}.")
    return _verdict(change, evidence, text + _where(figures) + _spills_beside_clang(result))


def _spills_beside_clang(result: Result) -> str:
    if CLANG not in result.variants:
        return ""
    stock, snug, clang = (result.of(name).spills for name in (STOCK, SNUG, CLANG))
    return f" Unweighted spills: stock GCC {stock:,}, snug {snug:,}, clang {clang:,}."


def _cost(result: Result) -> str:
    snug, clang = (changes.compile_time(result, name) for name in (SNUG, CLANG))
    if not snug:
        return " Compiling is too short to time."
    beside = f" and {clang} with clang" if clang else ""
    doubt = " (timed once; too few files for an error)" if snug.error is None else ""
    return f" Compile time changes by {snug} with snug{beside}{doubt}."


def reach(result: Result) -> Verdict:
    broken = {each.file for each in result.all_failures() if each.variant == STOCK}
    for failure in result.all_failures():
        if failure.variant == SNUG and failure.file not in broken:
            return Verdict("harmful", "failure",
                           f"Harmful: '{failure.file}' fails with snug, and not with stock GCC.")
    if not result.files:
        return Verdict("unknown", "failure", "No verdict: no file compiled under every variant.")
    if any(file.changed for file in result.files):
        found = _from_runs(result) or _from_counts(result)
    else:
        found = _verdict(Change(1, 0), "code",
                         "snug changes no instruction in the files that were compared.")
    failed = ", ".join(f"'{run.name}'" for run in result.benchmarks if run.name in broken)
    return found._replace(text=found.text + _cost(result) + (
        failed and f" Not measured, as stock GCC's build fails: {failed}."))
