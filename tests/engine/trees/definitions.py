"""The plain definitions that the engine must agree with."""

from itertools import combinations, pairwise

import numpy as np


def goes_left(tree, node, values):
    """For values that the node saw in training."""
    if np.isnan(tree.threshold[node]):
        return np.isin(values, tree.levels(node)[0])
    return np.where(np.isnan(values), not tree.gap_goes_right(node), values < tree.threshold[node])


def impurity_of(data, rows, criterion):
    """RSS, or rows times impurity."""
    y = data.y[rows]
    if not data.classes:
        return y.var() * len(y)
    p = np.unique(y, return_counts=True)[1] / len(y)
    by_name = {"gini": p @ (1 - p), "entropy": -p @ np.log(p), "error": 1 - p.max()}
    return len(y) * by_name[criterion]


def every_split(data, rows, j):
    """Masks over `rows` of each possible left side, the lowest cut first."""
    x = data.x[rows, j]
    values = np.unique(x)
    if not data.features[j].qualitative:
        gaps, values = np.isnan(x), values[~np.isnan(values)]
        cuts = [x <= low for low, _ in pairwise(values)]
        if gaps.any() and len(values):  # The gaps go right, alone or not, and then left.
            return [*cuts, ~gaps, *(cut | gaps for cut in cuts)]
        return cuts
    groups = (group for size in range(len(values) - 1) for group in combinations(values[1:], size))
    return [np.isin(x, [values[0], *group]) for group in groups]


def best_splits(data, rows, rules, columns):
    """Every (column, left side) that ties for best, in the order that ties are settled."""
    whole = impurity_of(data, rows, rules.criterion)
    if len(rows) < rules.min_split or len(set(data.y[rows])) == 1:
        return []
    scored = [
        (sum(impurity_of(data, rows[side], rules.criterion) for side in (left, ~left)), j, left)
        for j in columns
        for left in every_split(data, rows, j)
        if min(left.sum(), (~left).sum()) >= rules.min_leaf
    ]
    least = min((score for score, _, _ in scored), default=0)
    return [(j, left) for score, j, left in scored if score <= least + 1e-10 * whole]


def assert_greedy(tree, data, rules, rows=None, columns=None):
    """Check every node. `rows` may repeat, and `columns(node)` limits a node's predictors."""
    members = {0: np.arange(data.n) if rows is None else rows}
    for node in range(len(tree.n)):
        rows = members[node]
        assert tree.n[node] == len(rows)
        assert np.isclose(tree.impurity[node], impurity_of(data, rows, rules.criterion))
        usual = np.bincount(data.labels[rows]).argmax() if data.classes else data.y[rows].mean()
        assert np.isclose(tree.prediction[node], usual)
        best = best_splits(data, rows, rules, columns(node) if columns else range(data.p))
        assert tree.is_leaf[node] == (not best)
        if best:
            j = tree.feature[node] if columns else best[0][0]  # An ensemble draws among equals.
            assert tree.feature[node] == j
            best = [(k, side) for k, side in best if k == j]
            left = goes_left(tree, node, data.x[rows, j])
            allowed = best if data.features[j].qualitative else best[:1]
            assert any(k == j and (left == side).all() for k, side in allowed)
            members[tree.left[node]], members[tree.right[node]] = rows[left], rows[~left]


def least_loss_by_size(tree):
    """The least loss of any subtree with each number of leaves."""
    best = {}
    for node in reversed(range(len(tree.n))):
        best[node] = {1: tree.loss[node]}
        if not tree.is_leaf[node]:
            for a, left in best[tree.left[node]].items():
                for b, right in best[tree.right[node]].items():
                    best[node][a + b] = min(best[node].get(a + b, np.inf), left + right)
    return best[0]


def splits_of(tree):
    """Each split, by the turns that lead to it, so that the numbering of nodes does not matter."""
    found, paths = {}, {0: ""}
    for node in tree.splits.tolist():
        paths |= {tree.left[node]: paths[node] + "L", tree.right[node]: paths[node] + "R"}
        sides = [side.tolist() for side in tree.levels(node)], tree.gap_goes_right(node)
        found[paths[node]] = tree.feature[node], tree.n[tree.left[node]], tree.step[node], sides
    return found


def assert_same_splits(a, b):
    assert splits_of(a) == splits_of(b)
