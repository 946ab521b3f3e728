"""Searching many predictors, where no box is far: guess every distance, and measure the nearest.

|a − b|² = |a|² − 2a·b + |b|² is one fast matrix product, but it loses digits. So it only rules
points out, with a margin for its rounding, and never decides who votes.
"""

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices, Matrix, Vector
from engine.compiling import compiled
from engine.knn.distance import OTHER_LEVEL
from engine.knn.nearest import Found, sort

GUESSES = 2_000_000
"""How many distances to guess at once."""


class WideSearch:
    def __init__(self, points: Matrix, cap: Vector) -> None:
        self.points, self.cap = points, cap
        self.centre = points.mean(axis=0)
        self.product = self._extended(points).T.copy()  # Each column is [b, |b|², 1].
        self.levels = {j: points[:, j].astype(np.int32) for j in np.flatnonzero(cap < np.inf)}

    @staticmethod
    def suits(points: Matrix, cap: Vector, queries: Matrix) -> bool:
        """Whether there are many numbers, and none whose square overflows 32 bits."""
        return bool(np.isinf(cap).sum() >= 9) and all(
            x.min(initial=0) > -1e15 and x.max(initial=0) < 1e15 for x in (points, queries)
        )

    def find(self, queries: Matrix, slacks: Vector, k: int) -> Found:
        n, p = self.points.shape
        queries = queries[: max(GUESSES // max(n, k * p), 32)]
        a = self._extended(queries)
        a2 = a[:, -2]
        guesses = np.column_stack([-2 * a[:, :-2], a[:, -1], a2]) @ self.product
        if self.levels:
            differing = np.zeros(guesses.shape, np.uint16)
            for j, levels in self.levels.items():
                differing += queries[:, j, None].astype(np.int32) != levels
            guesses += differing * np.float32(OTHER_LEVEL)
        # The k-th least of some groups' minima is at least the k-th least of all, and is cheaper.
        groups, rank = min(n, max(8 * k, 512)), min(k, n) - 1
        minima = guesses[:, : n - n % groups].reshape(len(a), -1, groups).min(axis=1)
        kth = np.partition(minima, rank, axis=1)[:, rank].clip(0)
        rounding = (p + 8) * 2.0**-19 * (a2 + kth) + 1e-30  # More than two guesses can be out by.
        reach = ((np.sqrt(kth + rounding) + slacks[: len(a)]) ** 2).astype(np.float32)
        query, found = np.divmod(np.flatnonzero(guesses <= reach[:, None]), n)
        ends = query.searchsorted(np.arange(len(a) + 1))
        return _measure(self.points, self.cap, queries, found, ends)

    def _extended(self, x: Matrix) -> NDArray[np.float32]:
        """(rows, p + 2): the centred numbers, with 0 for a label; their squared length; and 1."""
        extended = np.ones((len(x), len(self.cap) + 2), dtype=np.float32)
        centred = np.subtract(x, self.centre, out=extended[:, :-2])
        centred[:, self.cap < np.inf] = 0
        extended[:, -2] = np.einsum("ij,ij->i", centred, centred)
        return extended


@compiled
def _measure(points: Matrix, cap: Vector, queries: Matrix, found: Indices, ends: Indices) -> Found:
    """Measure and sort each query's candidates."""
    squared = np.empty(len(found))
    for q in range(len(queries)):
        own, totals = found[ends[q] : ends[q + 1]], squared[ends[q] : ends[q + 1]]
        for i in range(len(own)):
            query, point, total = queries[q], points[own[i]], 0.0
            for j in range(len(cap)):
                total += min((point[j] - query[j]) * (point[j] - query[j]), cap[j])
            totals[i] = total
        sort(own, totals)
    return found, squared, ends
