"""Models the builds of each benchmark together, until the changes between them are sure enough."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from . import hotspots, tally
from .compilers import STOCK
from .cycles import Estimate
from .errors import CompareError
from .mca import Model
from .process import parallel_map
from .result import Benchmark, Failure
from .static import shorten
from .trace import Traced

SAMPLE = 100_000
_GROWTH = (1, 2, 4)
_SURE_ENOUGH = 0.004


@dataclass
class Run:
    benchmark: Benchmark
    traces: dict[str, Traced]  # By variant.
    estimates: dict[str, Estimate] = field(default_factory=dict)
    tallies: dict[str, tally.Tallies] = field(default_factory=dict)

    def refine(self, variant: str, model: Model, limit: int) -> None:
        try:
            if variant not in self.estimates:
                self.estimates[variant] = Estimate(self.traces[variant], model,
                                                   self.estimates.get(STOCK))
            self.estimates[variant].refine(limit)
            self.tallies[variant] = tally.of(self.estimates[variant])
        except CompareError as error:
            self.benchmark.failures.append(Failure(self.benchmark.name, variant, shorten(error)))
            self.tallies.pop(variant, None)
            del self.traces[variant]

    def sum_up(self, breakdown: bool) -> None:
        twins = {name: self.benchmark.identical.get(name, name) for name in self.traces}
        hotspots.add(self.benchmark, tally.shared({
            name: self.tallies[twin] for name, twin in twins.items()
            if twin in self.tallies and STOCK in self.tallies}), breakdown)


def model_all(runs: Sequence[Run], model: Model, sample: int, breakdown: bool, jobs: int | None,
              watched: Collection[str]) -> None:
    """The sample of a run grows while the change of one of the WATCHED variants is uncertain."""
    for factor in _GROWTH:
        for is_stock in True, False:
            parallel_map(lambda job: job[0].refine(job[1], model, factor * sample), [
                (run, name) for run in runs for name in run.traces
                if (name == STOCK) == is_stock and STOCK in run.traces
                and name not in run.benchmark.identical], "modelling", jobs)
        for run in runs:
            run.sum_up(breakdown)
        runs = [run for run in runs
                if any(run.benchmark.errors.get(name, 0) > _SURE_ENOUGH for name in watched)]
