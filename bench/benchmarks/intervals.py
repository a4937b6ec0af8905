"""How far a mean over some programs may be from the mean over all programs of their kind."""

import math
import statistics
from collections.abc import Collection

# Student's t for 95%, by degrees of freedom. One that is not listed takes the next lower.
_STUDENT = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571, 6: 2.447, 7: 2.365, 8: 2.306,
            9: 2.262, 10: 2.228, 11: 2.201, 12: 2.179, 15: 2.131, 20: 2.086, 30: 2.042}


def of_geometric_mean(ratios: Collection[float]) -> tuple[float, float]:
    """Returns the 95% interval. It needs two ratios or more."""
    logarithms = [math.log(ratio) for ratio in ratios]
    student = _STUDENT[max(freedom for freedom in _STUDENT if freedom < len(ratios))]
    mean = statistics.fmean(logarithms)
    error = student * statistics.stdev(logarithms) / math.sqrt(len(ratios))
    return math.exp(mean - error), math.exp(mean + error)
