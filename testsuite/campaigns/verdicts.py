"""What can become of a program in a campaign, and how that is reported."""

import re
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

VERDICTS = CHANGED, SAME, COMPILED, UNSUPPORTED, SKIPPED, STOCK_WRONG, FAILED = (
    "changed and passed", "same as stock", "only compiled", "unsupported", "fail with stock too",
    "changed and wrong only where stock is", "FAILED")


@dataclass(frozen=True)
class Outcome:
    verdict: str
    symptom: str = ""
    changes: int = 0  # Those that snug reported.


def report_symptom(outcome: Outcome, command: Sequence[str]) -> None:
    if outcome.symptom:
        print(f"{outcome.verdict}: {shlex.join(command)}\n  {outcome.symptom[:400]}", flush=True)


def report_counts(title: str, outcomes: Sequence[Outcome], planned: int) -> bool:
    """Prints a line of counts. Returns whether anything failed, or nothing was tested."""
    counts = Counter(outcome.verdict for outcome in outcomes)
    changes = sum(outcome.changes for outcome in outcomes)
    print(f"{title}: {len(outcomes)} of {planned} programs: "
          + ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS
                      if counts[verdict] or verdict in (CHANGED, FAILED))
          + f"; snug reported {changes} changes" * bool(changes), flush=True)
    return counts[FAILED] > 0 or counts[SKIPPED] + counts[UNSUPPORTED] == len(outcomes)


def read_counts(text: str) -> dict[str, int]:
    """Adds up the lines of TEXT that report_counts printed."""
    lines = " ".join(re.findall(r": \d+ of \d+ programs: (.*)", text))
    return {verdict: sum(map(int, re.findall(rf"(\d+) {verdict}", lines))) for verdict in VERDICTS}
