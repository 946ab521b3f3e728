"""The grower's record of its nodes, layer after layer, and the trees that they make up."""

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.dataset import Dataset
from engine.trees.layer import Layer
from engine.trees.ranks import Ranks
from engine.trees.routes import NODE_SHIFT, level_key, moved_levels
from engine.trees.tree import Tree


def midpoints(low: Vector, high: Vector) -> Vector:
    """Cuts with low < s <= high, even between adjacent floats or near the largest."""
    middle = low / 2 + high / 2
    return np.where(middle > low, middle, high)


class Ledger:
    """Nodes are numbered as they come: the roots, then two children for each split in turn."""

    def __init__(self, data: Dataset, ranks: Ranks, roots: Layer) -> None:
        self._data, self._ranks = data, ranks
        self._first = 0
        """The number of the newest layer's first node."""
        self._nodes: list[tuple[Indices, Indices, Vector, Vector]] = []
        self._counts: list[Indices] = []
        self._splits: list[tuple[Indices, Indices, Indices, Indices]] = []
        self._draws: list[tuple[Indices, Indices]] = []
        self._level_keys = [np.zeros(0, dtype=np.intp)]
        self._add_layer(roots, np.arange(len(roots.n)))

    def add_draws(self, nodes: Indices, drawn: Indices) -> None:
        """The predictors drawn for some nodes of the newest layer."""
        self._draws.append((self._first + nodes, drawn))

    def add_splits(self, nodes: Indices, feature: Indices, children: Layer) -> None:
        """Some nodes of the newest layer are split. Their `children`'s rows are in order of x."""
        number, first_right = self._first + nodes, children.nodes.starts[1::2]
        rows = children.rows
        self._splits.append((number, feature, rows[first_right - 1], rows[first_right]))
        if self._ranks.most_levels:
            self._add_levels(number, feature, children)
        tree = self._nodes[-1][0]
        self._first += len(tree)
        self._add_layer(children, tree[nodes].repeat(2))

    def _add_layer(self, layer: Layer, tree: Indices) -> None:
        self._nodes.append((tree, layer.n, layer.impurity, layer.prediction))
        if layer.counts is not None:
            self._counts.append(layer.counts)

    def _add_levels(self, number: Indices, feature: Indices, children: Layer) -> None:
        grouped = (self._ranks.levels[feature] > 0).repeat(2)
        slots = grouped.take(children.nodes.owner).nonzero()[0]
        if len(slots):
            child = children.nodes.owner.take(slots)
            codes = self._ranks.at(children.rows.take(slots), feature.take(child >> 1))
            keys = level_key(number.take(child >> 1), codes.astype(np.intp), child & 1)
            keys.sort()
            self._level_keys += [keys[:1], keys[1:][keys[1:] > keys[:-1]]]

    def trees(self) -> list[Tree]:
        """Sort the nodes into their trees, each numbered from its own root."""
        data, count = self._data, len(self._nodes[0][0])
        tree, n, impurity, prediction = map(np.concatenate, zip(*self._nodes, strict=True))
        # `order` lists the nodes tree by tree, and `place` is where each node is in that list.
        order = tree.argsort(kind="stable")
        place = np.empty_like(order)
        place[order] = np.arange(len(order))
        roots, children = place[:count], place[count:].reshape(-1, 2)

        feature, left = np.full((2, len(order)), -1)
        threshold, slack = np.full((2, len(order)), np.nan)
        keys = np.concatenate(self._level_keys)
        if self._splits:
            split, column, low, high = map(np.concatenate, zip(*self._splits, strict=True))
            lefts = children[:, 0] - roots[tree[split]]
            below, above = data.x[low, column], data.x[high, column]
            cuts = midpoints(below, above)
            if len(keys):
                cuts[self._ranks.levels[column] > 0] = np.nan
                swapped = children[_put_first_labels_left(keys, split)]
                place[order[swapped]], order[swapped] = swapped[:, ::-1], order[swapped[:, ::-1]]
                keys = np.sort(moved_levels(keys, place))
            at = place[split]
            feature[at], threshold[at], left[at] = column, cuts, lefts
            slack[at] = np.minimum(cuts - below, above - cuts)
        n, impurity, prediction = n[order], impurity[order], prediction[order]
        counts = np.concatenate(self._counts)[order] if self._counts else None
        drawn = self._drawn(place)

        edges = [*roots.tolist(), len(order)]
        key_edges = [*keys.searchsorted(roots << NODE_SHIFT).tolist(), len(keys)]
        return [
            Tree(
                feature=feature[own],
                threshold=threshold[own],
                left=left[own],
                level_keys=keys[key_edges[b] : key_edges[b + 1]] - (own.start << NODE_SHIFT),
                n=n[own],
                impurity=impurity[own],
                prediction=prediction[own],
                counts=None if counts is None else counts[own],
                features=data.features,
                target=data.target,
                drawn=None if drawn is None else drawn[own],
                slack=slack[own],
            )
            for b, own in enumerate(map(slice, edges, edges[1:]))
        ]

    def _drawn(self, place: Indices) -> Indices | None:
        if not self._draws:
            return None
        searched, draws = map(np.concatenate, zip(*self._draws, strict=True))
        drawn = np.full((len(place), draws.shape[1]), -1, dtype=np.min_scalar_type(-self._data.p))
        drawn[place[searched]] = draws
        return drawn


def _put_first_labels_left(keys: Indices, split: Indices) -> Indices:
    """Swap the sides in `keys` wherever a node's first label goes right. Returns which splits."""
    node = keys >> NODE_SHIFT
    is_first = np.concatenate([[True], node[1:] > node[:-1]])
    swap = keys[is_first] & 1
    keys ^= swap[is_first.cumsum() - 1]
    return np.asarray(split.searchsorted(node[is_first][swap == 1]))
