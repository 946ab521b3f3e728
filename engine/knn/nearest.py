"""What both searches share: putting candidates in order, and telling when two tie."""

from typing import TypeAlias

import numpy as np

from engine.arrays import Indices, Vector
from engine.compiling import compiled
from engine.knn.distance import SUM_ROUNDING

Found: TypeAlias = tuple[Indices, Vector, Indices]
"""Points and their squared distances, nearest first. Query q's are at ends[q]:ends[q + 1].

A search may stop short of the last query, so that progress is reported and memory is bounded.
"""


@compiled
def tied_up_to(squared: float, slack: float) -> float:
    """The largest squared distance that differs from this one only by rounding."""
    distance: float = np.sqrt(squared) * (1 + SUM_ROUNDING) + slack
    return distance * distance


@compiled
def sort(found: Indices, squared: Vector) -> None:
    """Nearest first. Dealing n points into n buckets by distance leaves few out of order."""
    n, least, greatest = len(found), np.inf, 0.0
    points, keys, ends = np.empty(n, np.intp), np.empty(n), np.empty(n, np.intp)
    for i in range(n):
        points[i], keys[i], ends[i] = found[i], squared[i], 0
        least, greatest = min(least, squared[i]), max(greatest, squared[i])
    scale, fullest = (n - 1) / (greatest - least + 1e-290), 0
    for key in keys:
        ends[int((key - least) * scale)] += 1
    total = 0
    for bucket in range(n):
        fullest, total = max(fullest, ends[bucket]), total + ends[bucket]
        ends[bucket] = total
    for i in range(n):
        bucket = int((keys[i] - least) * scale)
        ends[bucket] -= 1
        found[ends[bucket]], squared[ends[bucket]] = points[i], keys[i]
    # Shell's sort finishes. Its long steps matter when an outlier crowds the rest into one bucket.
    step = fullest // 16 + 2
    while step > 1:
        step = (step + 1) // 3
        for i in range(step, n):
            point, key, to = found[i], squared[i], i
            while to >= step and squared[to - step] > key:
                found[to], squared[to] = found[to - step], squared[to - step]
                to -= step
            found[to], squared[to] = point, key
