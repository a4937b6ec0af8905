"""Times native builds. Other load only ever slows a run, so the fastest of many is what counts."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from .programs import Program, running

# A build's turn is the fastest of as many runs as fit these limits.
_TURN_SECONDS = 0.03
_TURN_RUNS = 60


@contextmanager
def _pinned() -> Iterator[None]:
    """Keeps this thread and its children on the last core; the first takes most interrupts."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def time_in_turn(program: Program, executables: Mapping[str, Path], rounds: int,
                 folder: Path) -> dict[str, list[float]]:
    """Returns each build's seconds in each round. Taking turns spreads a change of load evenly."""
    def once(name: str) -> float:
        with running(program, ["program"], Path(os.devnull), executable=copies[name]) as stopwatch:
            pass
        return stopwatch.seconds

    # Copies are all written alike and have paths of one length, and the control gets its own pages.
    copies = {name: shutil.copy(path, folder / f"{number:04}")
              for number, (name, path) in enumerate(executables.items())}
    names = list(copies)
    seconds: dict[str, list[float]] = {name: [] for name in names}
    with _pinned():
        warming_up = min(map(once, names))
        runs = max(1, min(_TURN_RUNS, int(_TURN_SECONDS / warming_up)))
        for turn in range(rounds):
            first = turn % len(names)
            for name in names[first:] + names[:first]:
                seconds[name].append(min(once(name) for _ in range(runs)))
    return seconds
