"""The nodes at one depth of one or more trees, with their rows laid end to end.

A slot is one row in one node. Arrays have one entry a slot, (slots,), or one a node, (nodes,).
"""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Mask, Vector
from engine.data.dataset import Dataset
from engine.trees.impurity import IMPURITIES


@dataclass(frozen=True, eq=False)
class Layer:
    rows: Indices
    """Each slot's row of the data."""
    weights: Indices | None
    """How many times each slot's row counts; None if every row counts once."""
    response: Vector
    """Each slot's class, or its distance from its node's mean."""
    sizes: Indices
    """Slots in each node."""
    starts: Indices
    """Each node's first slot."""
    n: Indices
    impurity: Vector
    prediction: Vector
    counts: Indices | None

    @classmethod
    def of(
        cls, data: Dataset, criterion: str, rows: Indices, weights: Indices | None, sizes: Indices
    ) -> "Layer":
        """Summarise the nodes that hold the first `sizes[0]` of `rows`, the next `sizes[1]`..."""
        starts = sizes.cumsum() - sizes
        n = sizes if weights is None else np.add.reduceat(weights, starts)
        y = data.y[rows]
        if classes := data.classes:
            cells = np.arange(0, len(n) * classes, classes).repeat(sizes) + y.astype(np.intp)
            counts = np.bincount(cells, weights, len(n) * classes).astype(np.intp)
            counts = counts.reshape(-1, classes)
            impurity = n * IMPURITIES[criterion](counts)
            vote = counts.argmax(axis=1).astype(np.float64)
            return cls(rows, weights, y, sizes, starts, n, impurity, vote, counts)
        # Measuring from one of the node's own values removes any offset without rounding,
        # and gives a constant node an RSS of exactly 0.
        origin = y[starts]
        y = y - origin.repeat(sizes)
        mean = np.add.reduceat(y if weights is None else y * weights, starts) / n
        y = y - mean.repeat(sizes)
        rss = np.add.reduceat(y * y if weights is None else y * y * weights, starts)
        return cls(rows, weights, y, sizes, starts, n, rss, origin + mean, None)

    def only(self, chosen: Mask) -> "Layer":
        """The chosen nodes."""
        nodes = chosen.nonzero()[0]
        if len(nodes) == len(chosen):
            return self
        return self._part(nodes, chosen.repeat(self.sizes).nonzero()[0])

    def between(self, first: int, stop: int) -> "Layer":
        """Nodes `first` to `stop` − 1."""
        if stop - first == len(self.n):
            return self
        end = self.starts[stop - 1] + self.sizes[stop - 1]
        return self._part(slice(first, stop), slice(self.starts[first], end))

    def _part(self, nodes: Indices | slice, slots: Indices | slice) -> "Layer":
        sizes = self.sizes[nodes]
        return Layer(
            rows=self.rows[slots],
            weights=None if self.weights is None else self.weights[slots],
            response=self.response[slots],
            sizes=sizes,
            starts=sizes.cumsum() - sizes,
            n=self.n[nodes],
            impurity=self.impurity[nodes],
            prediction=self.prediction[nodes],
            counts=None if self.counts is None else self.counts[nodes],
        )
