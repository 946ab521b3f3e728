"""The nodes at one depth of one or more trees, with their rows laid end to end.

A slot is one row in one node. Arrays have one entry a slot, (slots,), or one a node, (nodes,).
"""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices, Mask, Vector
from engine.data.dataset import Dataset
from engine.trees.impurity import IMPURITIES

Number = TypeVar("Number", bound=np.generic)


class Runs:
    """A flat array cut into consecutive runs, none of them empty."""

    def __init__(self, sizes: Indices) -> None:
        self.sizes = sizes
        ends = sizes.cumsum()
        self.starts: Indices = ends - sizes
        # For short runs this beats `repeat`, which also keeps other threads waiting.
        is_new = np.zeros(ends[-1], dtype=np.intp)
        is_new[ends[:-1]] = 1
        self.owner: Indices = is_new.cumsum(out=is_new)
        """The run that each entry is in."""

    def __len__(self) -> int:
        return len(self.sizes)

    def spread(self, values: NDArray[Number]) -> NDArray[Number]:
        """One value a run, as an array that broadcasts against the entries."""
        return values if values.shape[-1] == 1 else values.take(self.owner, axis=-1)

    def sum(self, values: NDArray[Number]) -> NDArray[Number]:
        return np.add.reduceat(values, self.starts, axis=-1)

    def max(self, values: NDArray[Number]) -> NDArray[Number]:
        return np.maximum.reduceat(values, self.starts, axis=-1)


@dataclass(frozen=True, eq=False)
class Layer:
    nodes: Runs
    """Which slots each node has."""
    rows: Indices
    """Each slot's row of the data."""
    weights: Indices | None
    """How many times each slot's row counts; None if every row counts once."""
    response: Vector
    """Each slot's class, or its distance from its node's mean."""
    n: Indices
    impurity: Vector
    prediction: Vector
    counts: Indices | None

    @classmethod
    def of(
        cls, data: Dataset, criterion: str, rows: Indices, weights: Indices | None, sizes: Indices
    ) -> "Layer":
        """Summarise the nodes that hold the first `sizes[0]` of `rows`, the next `sizes[1]`..."""
        nodes, y = Runs(sizes), data.y.take(rows)
        n = sizes if weights is None else nodes.sum(weights)
        if classes := data.classes:
            cells = nodes.owner * classes + y.astype(np.intp)
            counts = np.bincount(cells, weights, len(n) * classes).astype(np.intp)
            counts = counts.reshape(-1, classes)
            impurity = n * IMPURITIES[criterion](counts)
            vote = counts.argmax(axis=1).astype(np.float64)
            return cls(nodes, rows, weights, y, n, impurity, vote, counts)
        # Measuring from one of the node's own values removes any offset without rounding,
        # and gives a constant node an RSS of exactly 0.
        origin = y[nodes.starts]
        y -= nodes.spread(origin)
        mean = nodes.sum(y if weights is None else y * weights) / n
        y -= nodes.spread(mean)
        rss = nodes.sum(y * y if weights is None else y * y * weights)
        return cls(nodes, rows, weights, y, n, rss, origin + mean, None)

    def only(self, chosen: Indices) -> "Layer":
        """The chosen nodes, which must be in order."""
        if len(chosen) == len(self.n):
            return self
        is_chosen: Mask = np.zeros(len(self.n), dtype=np.bool_)
        is_chosen[chosen] = True
        return self._part(chosen, is_chosen.take(self.nodes.owner).nonzero()[0])

    def between(self, first: int, stop: int) -> "Layer":
        """Nodes `first` to `stop` − 1."""
        if stop - first == len(self.n):
            return self
        starts, sizes = self.nodes.starts, self.nodes.sizes
        slots = slice(starts[first], starts[stop - 1] + sizes[stop - 1])
        return self._part(slice(first, stop), slots)

    def _part(self, nodes: Indices | slice, slots: Indices | slice) -> "Layer":
        return Layer(
            nodes=Runs(self.nodes.sizes[nodes]),
            rows=self.rows[slots],
            weights=None if self.weights is None else self.weights[slots],
            response=self.response[slots],
            n=self.n[nodes],
            impurity=self.impurity[nodes],
            prediction=self.prediction[nodes],
            counts=None if self.counts is None else self.counts[nodes],
        )
