"""Cuts made by hand: the score of every cut of one predictor, and the tree that some cuts make."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.trees.cutting import midpoint
from engine.trees.impurity import IMPURITIES
from engine.trees.nodes import NODE, SIDE
from engine.trees.rules import DEFAULT_RULES, Rules
from engine.trees.squares import drops, rss
from engine.trees.ties import TOLERANCE
from engine.trees.tree import Tree

Cut = tuple[int, int, float]
"""A node, a predictor and a threshold."""


@dataclass(frozen=True, eq=False)
class Cuts:
    s: Vector
    """The cuts that leave `min_leaf` rows on each side, rising. There may be none."""
    score: Vector
    """The two sides' total RSS, or rows times impurity."""
    unsplit: float
    """The same total before any cut."""

    @property
    def best(self) -> int:
        """The cut with the least score; the lower among equals."""
        return int((self.score <= self.score.min() + TOLERANCE * self.unsplit).argmax())


def score_cuts(data: Dataset, feature: int, rules: Rules = DEFAULT_RULES) -> Cuts:
    """Score the cuts of a quantitative predictor. For a deeper node, pass only its rows."""
    if data.features[feature].qualitative:
        name = data.features[feature].name
        raise InputError(f"'{name}' is qualitative, so it has groups of levels rather than cuts.")
    order = data.x[:, feature].argsort()
    x, y, n_left = data.x[order, feature], data.y[order], np.arange(1, data.n)
    n_right, unsplit = data.n - n_left, _impurity(data, rules.criterion)
    if data.classes:
        left = (y[:, None] == np.arange(data.classes)).cumsum(axis=0)  # (n, classes)
        mix = IMPURITIES[rules.criterion]
        score = n_left * mix(left[:-1]) + n_right * mix(left[-1] - left[:-1])
    else:
        score = unsplit - drops(y)
        score[score < 1e-14 * unsplit] = 0
    at = ((x[:-1] < x[1:]) & (np.minimum(n_left, n_right) >= rules.min_leaf)).nonzero()[0]
    return Cuts(np.array([midpoint(x[i], x[i + 1]) for i in at]), score[at], unsplit)


def tree_from_cuts(data: Dataset, cuts: Sequence[Cut]) -> Tree:
    """The tree whose step i + 1 is `cuts[i]`. That cut makes nodes 2i + 1 and 2i + 2."""
    nodes, members = np.zeros(2 * len(cuts) + 1, NODE), [data]
    nodes["left"] = -1
    for at, j, s in cuts:
        if not 0 <= at < len(members) or nodes["left"][at] >= 0:
            raise InputError(f"Node {at} is not a leaf, so it cannot be split.")
        name, node, x = data.features[j].name, nodes[at], members[at].x[:, j]
        if data.features[j].qualitative:
            raise InputError(f"'{name}' is qualitative, so it has no threshold to cut at.")
        if (x < s).all() or not (x < s).any():
            raise InputError(f"Cutting '{name}' at {s:g} leaves one side with no rows.")
        node["left"], node["feature"], node["threshold"] = len(members), j, s
        node["slack"], node["missing_right"] = np.nanmin(np.abs(x - s)), (x < s).mean() < 0.5
        right = np.where(np.isnan(x), node["missing_right"], x >= s)
        members += [members[at].rows(~right), members[at].rows(right)]
    nodes["n"] = [rows.n for rows in members]
    nodes["impurity"] = [_impurity(rows, "gini") for rows in members]
    counts = np.array([_counts(rows) for rows in members]) if data.classes else None
    means = [rows.y.mean() for rows in members]
    nodes["prediction"] = means if counts is None else counts.argmax(axis=1)
    return Tree(nodes, np.zeros(0, SIDE), counts, data.features, data.target, by_hand=True)


def _impurity(rows: Dataset, criterion: str) -> float:
    if rows.classes:
        return float(rows.n * IMPURITIES[criterion](_counts(rows)))
    return rss(rows.y)


def _counts(rows: Dataset) -> Indices:
    return np.bincount(rows.labels, minlength=rows.classes)
