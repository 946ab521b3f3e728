"""Sending rows down the splits of one tree, or of many trees at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Vector

NODE_SHIFT = 32


def level_key(node: Indices | int, code: Indices | int, goes_right: Indices | int = 0) -> Indices:
    """Pack a node, a level and its side into one integer that sorts in that order."""
    return np.asarray((node << NODE_SHIFT) + 2 * code + goes_right)


def moved_levels(keys: Indices, number: Indices) -> Indices:
    """The level keys once node i is renumbered `number[i]`, or dropped where that is −1."""
    old = keys >> NODE_SHIFT
    new = number[old]
    return np.asarray((keys + ((new - old) << NODE_SHIFT))[new >= 0])


@dataclass(frozen=True, eq=False)
class Routes:
    """The part of a tree that decides where a row goes."""

    feature: Indices
    """The predictor that each node splits on; −1 at a leaf."""
    threshold: Vector
    """x < threshold goes left. NaN at a leaf and at a qualitative split."""
    left: Indices
    """The left child, or −1. The right child is the next node."""
    level_keys: Indices
    """A sorted `level_key` for each level present at each qualitative split."""
    n: Indices
    """Training rows in each node."""

    def levels(self, node: int) -> tuple[Indices, Indices]:
        """The codes of the levels that go left and right, among those present in the node."""
        first = level_key(int(node), 0)
        start, stop = self.level_keys.searchsorted([first, level_key(int(node) + 1, 0)])
        code, side = np.divmod(self.level_keys[start:stop] - first, 2)
        return code[side == 0], code[side == 1]

    def descend(
        self, x: Matrix, rows: Indices, nodes: Indices, is_open: Mask | None = None
    ) -> Indices:
        """Where row `rows[i]` of `x` comes to rest if it starts from `nodes[i]`."""
        rest = nodes.copy()
        for moving, reached in self.visits(x, rows, nodes, is_open):
            rest[moving] = reached
        return rest

    def visits(
        self, x: Matrix, rows: Indices, nodes: Indices, is_open: Mask | None = None
    ) -> Iterator[tuple[Indices, Indices]]:
        """The same journeys a step at a time: which of them got this far, and to what node."""
        feature = self.feature if is_open is None else np.where(is_open, self.feature, -1)
        values, offsets, moving = x.ravel(), rows * x.shape[1], np.arange(len(nodes))
        while True:
            yield moving, nodes
            column = feature.take(nodes)
            going = (column >= 0).nonzero()[0]
            if not len(going):
                return
            if len(going) < len(nodes):
                moving, nodes = moving.take(going), nodes.take(going)
                offsets, column = offsets.take(going), column.take(going)
            nodes = self.left.take(nodes) + self._goes_right(nodes, values.take(offsets + column))

    def _goes_right(self, nodes: Indices, values: Vector) -> Mask:
        threshold = self.threshold.take(nodes)
        right = values >= threshold
        if len(self.level_keys) and len(at := np.isnan(threshold).nonzero()[0]):
            key = level_key(nodes[at], values[at].astype(np.intp))
            side = self.level_keys.take(self.level_keys.searchsorted(key), mode="clip") - key
            left = self.left[nodes[at]]
            # A level that this node never saw follows the larger child.
            right[at] = np.where(side >> 1 == 0, side, self.n[left + 1] > self.n[left])
        return right


def joined(trees: Sequence[Routes]) -> tuple[Routes, Indices]:
    """The trees' nodes end to end, and the place of each root."""
    if len(trees) == 1:
        return trees[0], np.zeros(1, dtype=np.intp)
    sizes = np.array([len(tree.n) for tree in trees])
    roots = sizes.cumsum() - sizes
    keys = np.concatenate([tree.level_keys for tree in trees])
    routes = Routes(
        feature=np.concatenate([tree.feature for tree in trees]),
        threshold=np.concatenate([tree.threshold for tree in trees]),
        left=np.concatenate([tree.left for tree in trees]) + roots.repeat(sizes),
        level_keys=keys + (roots << NODE_SHIFT).repeat([len(tree.level_keys) for tree in trees]),
        n=np.concatenate([tree.n for tree in trees]),
    )
    return routes, roots
