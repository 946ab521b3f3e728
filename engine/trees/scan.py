"""Scoring every cut of every node at once.

For each of m predictors, one sort puts the slots in order of node and then of x. Running totals
along that order give each cut's left side, in arrays of shape (m, slots).
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices, Mask, Matrix, Vector
from engine.trees.criteria import Criterion, Sides
from engine.trees.ties import TOLERANCE


class Splits(NamedTuple):
    """The best split of each node."""

    gain: Vector
    """The drop in impurity, as a share of the node's; negative if no split is permitted."""
    feature: Indices
    last_left: Indices
    """The place in `order` of the left side's last slot."""
    order: Indices
    """The layer's slots, rearranged within each node so that its left side comes first."""


class Scan:
    """Holds what is the same for every predictor. `rank_bits` is enough for any rank."""

    def __init__(self, criterion: Criterion, rank_bits: int, min_leaf: int) -> None:
        layer, nodes = criterion.layer, criterion.layer.nodes
        self.criterion, self.min_leaf = criterion, min_leaf
        self.slots, self.start = np.arange(len(layer.rows)), nodes.spread(nodes.starts)
        place = self.slots - self.start

        # One key holds the node, the rank and the slot's place in its node. Short keys sort faster.
        self.place_bits = int(nodes.sizes.max() - 1).bit_length()
        shift = self.place_bits + rank_bits
        kind = np.uint32 if len(nodes) << shift <= 2**32 else np.int64
        self.blank_keys: NDArray[Any] = ((nodes.owner << shift) + place).astype(kind, copy=False)

        self.n = nodes.spread(layer.n.astype(np.float64))
        self.even_sides = self._sides(place + 1.0) if layer.weights is None else None

    def score(self, ranks: NDArray[np.uint32]) -> tuple[Indices, Matrix, Mask]:
        """The slots in order of rank, the gain from a cut after each, and if it is permitted."""
        keys: NDArray[Any] = np.left_shift(ranks, self.place_bits, dtype=self.blank_keys.dtype)
        keys |= self.blank_keys
        keys.sort(axis=1)
        order = (keys & ((1 << self.place_bits) - 1)).astype(np.intp, copy=False)
        order += self.start
        keys >>= self.place_bits

        sides, large_enough = self.even_sides or self._sides(self._weight_so_far(order))
        sums = (_running_total(tally.take(order)) for tally in self.criterion.tallies())
        permitted = np.zeros(keys.shape, dtype=np.bool_)
        np.not_equal(keys.ravel()[:-1], keys.ravel()[1:], out=permitted.ravel()[:-1])
        permitted &= large_enough
        return order, self.criterion.gains(sums, sides), permitted

    def best(self, ranks: NDArray[np.uint32], columns: Indices) -> Splits:
        """`columns` names the predictors: (m, nodes), or (m, 1) if the nodes share them."""
        nodes, whole, slots = self.criterion.layer.nodes, self.criterion.whole, len(self.slots)
        order, gains, permitted = self.score(ranks)
        gains *= permitted
        best = nodes.max(gains.max(axis=0))

        # Of the cuts that tie for best, the first in this flat order has the first column and
        # then the lowest cut. The very last place is never a permitted cut, so it stands for none.
        permitted &= gains >= nodes.spread(best - TOLERANCE * whole)
        tied = permitted.ravel().nonzero()[0]
        first = np.full(len(nodes), gains.size - 1)
        np.minimum.at(first, nodes.owner.take(tied % slots), tied)
        j = first // slots
        return Splits(
            gain=best / whole - (first == gains.size - 1),
            feature=columns[j, np.arange(columns.shape[1])],
            last_left=first - j * slots,
            order=order[j[0]] if len(j) == 1 else order.take(nodes.spread(j * slots) + self.slots),
        )

    def _sides(self, n_left: Matrix) -> tuple[Sides, Mask]:
        sides = Sides(self.criterion.layer.nodes.owner, self.n, n_left)
        return sides, sides.keep(self.min_leaf)

    def _weight_so_far(self, order: Indices) -> Matrix:
        """The rows left of each cut, where slots have weights."""
        layer = self.criterion.layer
        assert layer.weights is not None
        weights, ends = layer.weights.take(order), layer.n.cumsum()
        weights[1:, 0] -= ends[-1]  # Starts each predictor's running total afresh.
        n_left = _running_total(weights).astype(np.float64)
        n_left -= layer.nodes.spread((ends - layer.n).astype(np.float64))
        return n_left


def _running_total(values: Indices) -> Indices:
    """In place, through all the rows as one. Unlike `axis=1`, that lets other threads run."""
    flat = values.ravel()
    return flat.cumsum(out=flat).reshape(values.shape)
