"""How steady a test score will be, judged before any test row is seen."""

import math


def rough_margin(rows: int, *, classes: bool) -> float:
    """For classes, the largest standard error that an error rate can have. For a number, the
    MSE's standard error as a share of itself, if the misses are normal. Wild ones make it more."""
    return math.sqrt((0.25 if classes else 2) / rows)
