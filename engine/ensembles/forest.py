"""Bagging and random forests: deep trees on bootstrap samples, averaged or put to a vote."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices, Matrix, Vector
from engine.data.dataset import Dataset
from engine.ensembles.ensemble import check_tree_count, each_prediction, predict_pairs
from engine.errors import InputError
from engine.trees.batches import batches, run_all, run_each
from engine.trees.grower import grow_trees
from engine.trees.ranks import prepare
from engine.trees.rules import Rules
from engine.trees.tree import Tree

FOREST_RULES = Rules(min_split=2, min_leaf=1)

MAX_NODE_BYTES = 5 * 2**30
"""The most memory that a forest's nodes may be expected to take."""


class _Mean:
    """Each row's mean over the trees that have predicted it so far; NaN before the first."""

    def __init__(self, n: int) -> None:
        self.totals, self.trees = np.zeros(n), np.zeros(n)
        self.verdict = np.full(n, np.nan)

    def add(self, rows: Indices, predictions: Vector) -> None:
        self.totals[rows] = totals = self.totals[rows] + predictions
        self.trees[rows] = trees = self.trees[rows] + 1
        self.verdict[rows] = totals / trees


class _Vote:
    """The same for a majority vote. A level vote goes to the first label."""

    def __init__(self, n: int, classes: int) -> None:
        self.classes = classes
        self.votes, self.most = np.zeros(n * classes, dtype=np.int32), np.zeros(n, dtype=np.int32)
        self.verdict = np.full(n, np.nan)

    def add(self, rows: Indices, predictions: Vector) -> None:
        cells = rows * self.classes + predictions.astype(np.intp)
        self.votes[cells] = votes = self.votes[cells] + 1
        # Only the class just voted for can take the lead.
        most, verdict = self.most[rows], self.verdict[rows]
        leads = (votes > most) | ((votes == most) & (predictions < verdict))
        self.verdict[rows] = np.where(leads, predictions, verdict)
        self.most[rows] = np.maximum(votes, most)


def _poll(n: int, classes: int) -> _Mean | _Vote:
    return _Vote(n, classes) if classes else _Mean(n)


@dataclass(frozen=True, eq=False)
class Forest:
    data: Dataset
    """The training rows."""
    trees: tuple[Tree, ...]
    features_per_split: int
    samples: NDArray[np.uint8]
    """How many times each tree drew each row, (trees, n)."""

    def in_bag(self, b: int) -> Indices:
        return np.array(self.samples[b], dtype=np.intp)

    def drawn(self, b: int, node: int) -> Indices:
        """The predictors drawn at a node of tree b; none if the node was never searched."""
        drawn = self.trees[b].drawn
        if drawn is None:
            return np.zeros(0, dtype=np.intp)
        return np.sort(drawn[node][drawn[node] >= 0]).astype(np.intp)

    def predict(self, x: Matrix) -> Vector:
        *_, verdict = self._stages(x)
        return verdict

    def staged_predict(self, x: Matrix) -> Matrix:
        """The predictions of the first 1, 2, ... trees together, (trees, rows)."""
        return np.array([verdict.copy() for verdict in self._stages(x)])

    def staged_errors(self, data: Dataset) -> Vector:
        """The error on `data` of the first 1, 2, ... trees together."""
        return np.array([data.error(verdict) for verdict in self._stages(data.x)])

    @property
    def oob_predictions(self) -> Vector:
        """Each row's prediction by the trees that never drew it; NaN if they all did."""
        return self._out_of_bag[0]

    @property
    def oob_errors(self) -> Vector:
        """The out-of-bag error of the first 1, 2, ... trees, over the rows left out so far."""
        return self._out_of_bag[1]

    @property
    def oob_error(self) -> float:
        return float(self.oob_errors[-1])

    @cached_property
    def importance(self) -> Vector:
        """Each predictor's total drop in the growth criterion, averaged over the trees."""
        return np.asarray(np.mean([tree.importance for tree in self.trees], axis=0))

    def _stages(self, x: Matrix) -> Iterator[Vector]:
        """One array, updated after each tree."""
        poll, rows = _poll(len(x), self.data.classes), np.arange(len(x))
        for predictions in each_prediction(self.trees, x):
            poll.add(rows, predictions)
            yield poll.verdict

    @cached_property
    def _out_of_bag(self) -> tuple[Vector, Vector]:
        data = self.data
        poll, errors = _poll(data.n, data.classes), []
        judged = np.zeros(data.n, dtype=np.bool_)

        def predict(batch: range) -> tuple[list[int], Indices, Vector]:
            own = slice(batch.start, batch.stop)
            which, rows = (self.samples[own] == 0).nonzero()
            edges = which.searchsorted(np.arange(len(batch) + 1)).tolist()
            return edges, rows, predict_pairs(self.trees[own], data.x, which, rows)

        for edges, rows, predictions in run_each(predict, batches(len(self.trees), data.n)):
            for left_out in map(slice, edges, edges[1:]):
                poll.add(rows[left_out], predictions[left_out])
                judged[rows[left_out]] = True
                losses = data.losses(poll.verdict)[judged]
                errors.append(losses.sum() / len(losses) if len(losses) else np.nan)
        return poll.verdict, np.array(errors)


def default_features_per_split(data: Dataset) -> int:
    """p/3 for regression and √p for classification, rounded down."""
    return max(1, math.isqrt(data.p) if data.classes else data.p // 3)


def grow_forest(
    data: Dataset,
    rng: np.random.Generator,
    trees: int = 500,
    features_per_split: int | None = None,
    rules: Rules = FOREST_RULES,
    workers: int | None = None,
) -> Forest:
    """Each split chooses among a fresh draw of m predictors. With m = p this is bagging."""
    m = default_features_per_split(data) if features_per_split is None else features_per_split
    _check(data, trees, m, rules)
    data = replace(data, x=np.ascontiguousarray(data.x))
    ranks = prepare(data)

    def grow_batch(job: tuple[range, int]) -> tuple[list[Tree], NDArray[np.uint8]]:
        count, own = len(job[0]), np.random.default_rng(job[1])
        picks = own.integers(data.n, size=(count, data.n)) + data.n * np.arange(count)[:, None]
        samples = np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape)

        draw = partial(_draw, own, data.p, m)
        return grow_trees(data, ranks, rules, samples, draw), samples.astype(np.uint8)

    jobs = [(batch, int(rng.integers(2**63))) for batch in batches(trees, data.n, data.p)]
    grown = run_all(grow_batch, jobs, workers)
    every_tree = tuple(tree for some, _ in grown for tree in some)
    return Forest(data, every_tree, m, np.concatenate([samples for _, samples in grown]))


def _draw(rng: np.random.Generator, p: int, m: int, nodes: int) -> Indices:
    """m of the p predictors for each node. They are sorted, so a tie goes to the first column."""
    # Sorting random keys, each with a predictor in its low bits, shuffles every row at once.
    low = (1 << p.bit_length()) - 1
    keys = (rng.bit_generator.random_raw((nodes, p)).view(np.int64) & ~low) | np.arange(p)
    keys.sort(axis=1)
    return np.sort(keys[:, :m] & low, axis=1)


def _check(data: Dataset, trees: int, m: int, rules: Rules) -> None:
    check_tree_count(trees)
    if data.p and not 1 <= m <= data.p:
        raise InputError(
            f"The features per split must be from 1 to {data.p}, the number of predictors, not {m}."
        )
    # A bootstrap sample has about 0.63 n distinct rows, and a tree has two nodes for each leaf.
    leaves = min(0.63 * data.n, data.n / rules.min_leaf, rules.max_leaves or data.n)
    tree_bytes = 2 * leaves * (48 + 8 * data.classes + m) + data.n
    if trees * tree_bytes > MAX_NODE_BYTES:
        raise InputError(
            f"{trees:,} trees on {data.n:,} rows could take {trees * tree_bytes / 2**30:.0f} GB. "
            f"Grow at most {int(MAX_NODE_BYTES / tree_bytes):,} trees, or raise min_leaf."
        )
