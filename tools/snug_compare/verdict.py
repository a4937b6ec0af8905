"""Says in a sentence or two whether snug is worth it, from the best evidence in a result."""

from collections.abc import Sequence

from . import clock
from .compilers import SNUG, STOCK
from .result import Benchmark, Result, Verdict, Weighted
from .tables import geometric_mean, percent

_NEGLIGIBLE = 0.01  # A smaller change, either way.
_MENTIONED = 0.001  # A function is named only if it moves the total by this much.
_TOO_NOISY = 0.05  # Past this, that the clock sees no difference proves nothing.
_DOMINANT = 0.25  # The total is unsound if the sample misses a function with this share.
_MAX_NAME = 60

Figures = Sequence[tuple[str, int, int]]  # A function's name, stock GCC's figure and snug's.


def _verdict(ratio: float, evidence: str, text: str) -> Verdict:
    outcome = ("negligible" if abs(ratio - 1) < _NEGLIGIBLE
               else "worth it" if ratio < 1 else "harmful")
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
    cycles: dict[tuple[str, str], tuple[int, int]] = {}
    for spot in (spot for run in runs for spot in run.functions if spot.file):
        before, after = cycles.get((spot.function, spot.file), (0, 0))
        changed = spot.of(SNUG if spot.is_well_sampled else STOCK)
        cycles[spot.function, spot.file] = (before + spot.of(STOCK).modelled_cycles,
                                            after + changed.modelled_cycles)
    return _where([(name, *both) for (name, _), both in cycles.items()], "In the model, the")


def _missed(runs: Sequence[Benchmark]) -> str:
    names = [spot.function for run in runs for spot in run.functions if not spot.is_well_sampled
             and spot.of(STOCK).instructions >= _DOMINANT * run.executed[STOCK].instructions]
    return f" The sample holds too little of {_short(names[0])}; raise --sample." if names else ""


def _scope(runs: Sequence[Benchmark], ratios: Sequence[float]) -> str:
    if len(runs) == 1:
        return f"in '{runs[0].name}'"
    worst = max(zip(ratios, (run.name for run in runs)))
    return (f"over {len(runs)} benchmarks (from {percent(1, min(ratios))} to "
            f"{percent(1, worst[0])} in '{worst[1]}')")


def _from_runs(result: Result) -> Verdict | None:
    traced = [run for run in result.benchmarks if SNUG in run.executed]
    modelled = [run.executed[SNUG].modelled_cycles / run.executed[STOCK].modelled_cycles
                for run in traced]
    timed = [run for run in result.benchmarks if len(run.rounds.get(SNUG, ())) >= clock.MIN_ROUNDS]
    readings = [clock.read(run, SNUG) for run in timed]
    where, aside = _hot_functions(traced), ""
    if any(reading.differs for reading in readings):
        ratios = [reading.ratio if reading.differs else 1 for reading in readings]
        return _verdict(geometric_mean(ratios), "clock", (
            f"by the clock, snug changes the run time by {percent(1, geometric_mean(ratios))} "
            f"{_scope(timed, ratios)}, with noise of {max(each.noise for each in readings):.1%}."
            + where))
    if timed:
        noise = max(reading.noise for reading in readings)
        aside = (f"the clock, with noise of {noise:.1%}, cannot tell" if noise > _TOO_NOISY
                 else f"the clock shows no difference, within noise of {noise:.1%}")
        if not traced and noise > _TOO_NOISY:
            return _from_counts(result, f"; {aside}")
        # The model has a say only where the clock was too noisy to see what it predicts.
        if not traced or abs(geometric_mean(modelled) - 1) > noise:
            model = (f", though modelled cycles change by {percent(1, geometric_mean(modelled))}"
                     if traced else "")
            return _verdict(
                1, "clock", f"the clock shows no difference, within noise of {noise:.1%}{model}.")
    if not traced:
        return None
    ratio = geometric_mean(modelled)
    return _verdict(ratio, "modelled cycles", (
        f"snug changes the modelled cycles on {result.model_cpu} by {percent(1, ratio)} "
        f"{_scope(traced, modelled)}{aside and '; '}{aside}.{where}{_missed(traced)}"))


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
    return _verdict(after / before if before else 1, evidence, (
        f"snug changes the instructions and spills{scope}, weighted by {evidence}, by "
        f"{percent(before, after)} (a static estimate){aside}.{_where(figures)}"))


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
        found = _verdict(1, "code", "snug changes no instruction in the files that were compared.")
    failed = [f"'{run.name}'" for run in result.benchmarks if run.name in broken]
    return found._replace(text=f"{found.text} Not measured, as stock GCC's build fails: "
                               f"{', '.join(failed)}.") if failed else found
