"""Forests that differ only in m, the number of predictors drawn at each split."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.dataset import Dataset
from engine.ensembles.averaging import single_tree_error, tree_correlation
from engine.ensembles.forest import default_features_per_split, grow_forest
from engine.errors import InputError
from engine.trees.rules import Rules
from engine.work import stage


class ForestsByM(NamedTuple):
    """An entry for each m. The errors are out-of-bag."""

    m: Indices
    correlation: Vector
    tree_error: Vector
    forest_error: Vector


def sweep_m(data: Dataset, trees: int, rules: Rules, rng: np.random.Generator) -> ForestsByM:
    """From m = 1 to bagging, by way of the usual m. Every m gets the same bootstrap samples."""
    if (p := data.p) < 2:
        raise InputError("Choosing m needs at least two predictors.")
    ms = sorted({1, 2, default_features_per_split(data), (p + 1) // 2, (3 * p + 2) // 4, p})
    seed, found = int(rng.integers(2**63)), []
    edges = np.cumsum([0, *ms]) / sum(ms)
    for m, start, stop in zip(ms, edges, edges[1:], strict=False):
        middle = (start + 3 * stop) / 4
        with stage(start, middle):
            forest = grow_forest(data, np.random.default_rng(seed), trees, m, rules)
            errors = single_tree_error(forest), forest.oob_error
        with stage(middle, stop):
            found.append((tree_correlation(data, m, np.random.default_rng(seed)), *errors))
    return ForestsByM(np.array(ms), *np.array(found).T)
