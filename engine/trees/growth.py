"""Growing one tree: by the greedy rule, or from cuts that a learner chose."""

from collections.abc import Sequence

import numpy as np

from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.trees.grower import grow_trees
from engine.trees.layer import Layer
from engine.trees.ranks import prepare
from engine.trees.rules import DEFAULT_RULES, Rules
from engine.trees.tree import Tree

__all__ = ["Rules", "grow", "tree_from_cuts"]


def grow(data: Dataset, rules: Rules = DEFAULT_RULES) -> Tree:
    """Recursive binary splitting: give each node the split that lowers its impurity most."""
    return grow_trees(data, prepare(data), rules, np.ones((1, data.n), dtype=np.bool_))[0]


def tree_from_cuts(
    data: Dataset, cuts: Sequence[tuple[int, int, float]], criterion: str = "gini"
) -> Tree:
    """The tree whose step i + 1 is `cuts[i]`, a (node, feature, threshold).

    That cut makes nodes 2i + 1 and 2i + 2.
    """
    feature, left = np.full((2, 2 * len(cuts) + 1), -1)
    threshold, slack = np.full((2, len(left)), np.nan)
    members = [np.arange(data.n)]
    for node, j, s in cuts:
        if not 0 <= node < len(members) or left[node] >= 0:
            raise InputError(f"Node {node} is not a leaf, so it cannot be split.")
        name = data.features[j].name
        if data.features[j].qualitative:
            raise InputError(f"'{name}' is qualitative, so it has no threshold to cut at.")
        below = data.x[members[node], j] < s
        if below.all() or not below.any():
            raise InputError(f"Cutting '{name}' at {s:g} leaves one side with no rows.")
        feature[node], threshold[node], left[node] = j, s, len(members)
        slack[node] = np.abs(data.x[members[node], j] - s).min()
        members += [members[node][below], members[node][~below]]
    sizes = np.array([len(rows) for rows in members])
    nodes = Layer.of(data, criterion, np.concatenate(members), None, sizes)
    return Tree(
        feature=feature,
        threshold=threshold,
        left=left,
        level_keys=np.zeros(0, dtype=np.intp),
        n=nodes.n,
        impurity=nodes.impurity,
        prediction=nodes.prediction,
        counts=nodes.counts,
        features=data.features,
        target=data.target,
        by_hand=True,
        slack=slack,
    )
