"""Bagging and random forests: deep trees on bootstrap samples, averaged.

For classes the mean is of each tree's shares. Where the leaves are pure, that is a vote.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from engine import work
from engine.arrays import Indices, Matrix, Vector
from engine.assessment.scores import decide
from engine.cores import run_all, runs
from engine.data.dataset import Dataset
from engine.ensembles.importance import ROWS_SHUFFLED, shuffled_changes
from engine.errors import InputError
from engine.trees.growth import Grower, Presorted
from engine.trees.nodes import NODE, by_column
from engine.trees.rules import Rules
from engine.trees.tree import Tree

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

FOREST_RULES = Rules(min_split=2, min_leaf=1)
DEFAULT_TREES = 500
MAX_TREES = 100_000
MAX_NODE_BYTES = 5 * 2**30
"""The most memory that a forest's nodes may be expected to take."""


@dataclass(frozen=True, eq=False)
class Forest:
    data: Dataset
    """The training rows."""
    trees: tuple[Tree, ...]
    features_per_split: int
    samples: NDArray[np.uint8]
    """How many times each tree drew each row, (trees, n)."""
    seed: int

    def drawn(self, b: int, node: int) -> Indices:
        """The predictors drawn at a node of tree b, if they were kept and it was searched."""
        drawn = self.trees[b].drawn
        return np.zeros(0, np.intp) if drawn is None else np.sort(drawn[node][drawn[node] >= 0])

    def estimate(self, x: Matrix) -> Matrix:
        """(outputs, rows): the mean of the trees' predictions, or of their class shares."""
        return self.total(x) / len(self.trees)

    def total(self, x: Matrix) -> Matrix:
        *_, totals = self._totals(x)
        return totals

    def predict(self, x: Matrix) -> Vector:
        return decide(self.estimate(x))

    def staged_predict(self, x: Matrix) -> Matrix:
        """The predictions of the first 1, 2, ... trees together, (trees, rows)."""
        return np.array([decide(totals / trees) for trees, totals in enumerate(self._totals(x), 1)])

    @property
    def oob_estimates(self) -> Matrix:
        """(outputs, n): each row's estimates by the trees that never drew it; NaN if all did."""
        return self._out_of_bag[0]

    @property
    def oob_predictions(self) -> Vector:
        return np.where(np.isnan(self.oob_estimates[0]), np.nan, decide(self.oob_estimates))

    @property
    def oob_errors(self) -> Vector:
        """The out-of-bag error of the first 1, 2, ... trees, over the rows left out so far."""
        return self._out_of_bag[1]

    @property
    def oob_error(self) -> float:
        return float(self.oob_errors[-1])

    @cached_property
    def split_importance(self) -> Vector:
        """Each predictor's total drop in the growth criterion, averaged over the trees."""
        drops = _each(lambda tree: tree.split_importance, self.trees, len(self.trees[0].nodes))
        return np.asarray(np.mean(list(drops), axis=0))

    @cached_property
    def importance(self) -> Vector:
        """The rise in a tree's out-of-bag MSE or error rate when each predictor is shuffled,
        averaged over the trees."""
        data, columns = self.data, by_column(self.data.x, self.data.features)

        def rises(b: int) -> Vector:
            rng, tree = np.random.default_rng([self.seed, b]), self.trees[b]
            rows = rng.permutation(np.flatnonzero(self.samples[b] == 0))[:ROWS_SHUFFLED]
            said, held = tree.prediction[tree.leaves_of(columns, rows)], data.rows(rows)
            donors = np.roll(rows, 1)
            changes = shuffled_changes(tree.nodes[None], tree.sides, columns, rows, donors)
            return np.asarray((held.losses(said + changes) - held.losses(said)).mean(axis=1))

        judged = np.flatnonzero((self.samples == 0).any(axis=1)).tolist()
        return sum(_each(rises, judged, data.n), np.zeros(data.p)) / max(1, len(judged))

    def _totals(self, x: Matrix) -> Iterator[Matrix]:
        """One array, to which each tree adds its estimates."""
        columns, rows = by_column(x, self.data.features), np.arange(len(x))
        totals = np.zeros((self.data.classes or 1, len(x)))
        for own in _each(lambda t: t.estimates_at(t.leaves_of(columns, rows)), self.trees, len(x)):
            totals += own
            yield totals

    @cached_property
    def _out_of_bag(self) -> tuple[Matrix, Vector]:
        data, columns = self.data, by_column(self.data.x, self.data.features)
        totals, voters = np.zeros((data.classes or 1, data.n)), np.zeros(data.n)
        losses, errors = np.zeros(data.n), []

        def estimate(b: int) -> tuple[Indices, Matrix]:
            rows, tree = np.flatnonzero(self.samples[b] == 0), self.trees[b]
            return rows, tree.estimates_at(tree.leaves_of(columns, rows))

        for rows, own in _each(estimate, range(len(self.trees)), data.n):
            totals[:, rows] = so_far = totals.take(rows, axis=1) + own
            voters[rows] += 1
            said, y = decide(so_far / voters[rows]), data.y[rows]
            losses[rows] = said != y if data.classes else (said - y) ** 2
            judged = np.count_nonzero(voters)
            errors.append(losses.sum() / judged if judged else np.nan)
        return totals / np.where(voters, voters, np.nan), np.array(errors)


def each_prediction(trees: Sequence[Tree], x: Matrix) -> Iterator[Vector]:
    """Each tree's predictions for `x`, in turn."""
    columns, rows = by_column(x, trees[0].features), np.arange(len(x))
    return _each(lambda tree: tree.prediction[tree.leaves_of(columns, rows)], trees, len(x))


def _each(function: Callable[[Job], Outcome], jobs: Sequence[Job], rows: int) -> Iterator[Outcome]:
    """`function` of each tree in turn. Only a few are worked out ahead, to bound the memory."""
    for some in runs(len(jobs), -(-len(jobs) // 32)):
        with work.stage(some.start / len(jobs), some.stop / len(jobs)):
            outcomes = run_all(function, jobs[some.start : some.stop], small=rows < 4000)
        yield from outcomes


def default_features_per_split(data: Dataset) -> int:
    """p/3 for regression and √p for classification, rounded down."""
    return max(1, math.isqrt(data.p) if data.classes else data.p // 3)


def grow_forest(
    data: Dataset,
    rng: np.random.Generator,
    trees: int = DEFAULT_TREES,
    features_per_split: int | None = None,
    rules: Rules = FOREST_RULES,
    keep_draws: bool = False,
) -> Forest:
    """Each split chooses among a fresh draw of m predictors. With m = p this is bagging."""
    parts = _in_parts(lambda part: part, data, rng, trees, features_per_split, rules, keep_draws)
    grown = tuple(tree for part in parts for tree in part.trees)
    return replace(parts[0], trees=grown, samples=np.vstack([part.samples for part in parts]))


def forest_estimates(
    data: Dataset,
    x: Matrix,
    rng: np.random.Generator,
    trees: int,
    features_per_split: int | None,
    rules: Rules,
) -> Matrix:
    """What `grow_forest`'s forest would estimate for x, with only a few trees kept at a time."""
    totals = _in_parts(lambda part: part.total(x), data, rng, trees, features_per_split, rules)
    return np.asarray(sum(totals) / trees)


def _in_parts(
    keep: Callable[[Forest], Outcome],
    data: Dataset,
    rng: np.random.Generator,
    trees: int,
    features_per_split: int | None,
    rules: Rules,
    keep_draws: bool = False,
) -> list[Outcome]:
    """Grow the forest as several small ones, shared among the cores, and `keep` of each."""
    m = default_features_per_split(data) if features_per_split is None else features_per_split
    _check(data, trees, m, rules)
    with work.stage(0, 0.02):
        presorted = Presorted.of(data)
    seed = int(rng.integers(2**63))

    def grow_part(some: range) -> Outcome:
        grower, grown = Grower(presorted, rules, m, keep_draws), []
        own = np.random.default_rng([seed, some.start, 1])
        samples = np.empty((len(some), data.n), dtype=np.uint8)
        for b, draws in enumerate(own.integers(2**63, size=len(some)).tolist()):
            samples[b] = np.bincount(own.integers(data.n, size=data.n), minlength=data.n)
            with work.part(b, len(some)):
                grown.append(grower.grow(samples[b], draws))
        with work.stage(1, 1):
            return keep(Forest(data, tuple(grown), m, samples, seed))

    with work.stage(0.02, 1):
        return run_all(grow_part, runs(trees))


def check_tree_count(trees: int) -> None:
    if not 1 <= trees <= MAX_TREES:
        raise InputError(f"The number of trees must be from 1 to {MAX_TREES:,}, not {trees:,}.")


def _check(data: Dataset, trees: int, m: int, rules: Rules) -> None:
    check_tree_count(trees)
    if data.p and not 1 <= m <= data.p:
        raise InputError(
            f"The features per split must be from 1 to {data.p}, the number of predictors, not {m}."
        )
    if trees > (most := most_trees(data, rules)):
        raise InputError(
            f"{trees:,} trees on {data.n:,} rows could take "
            f"{trees * _tree_bytes(data, rules) / 2**30:.0f} GB. "
            f"Grow at most {most:,} trees, or raise min_leaf."
        )


def most_trees(data: Dataset, rules: Rules) -> int:
    """How many there is memory for."""
    return int(MAX_NODE_BYTES / max(1, _tree_bytes(data, rules)))


def _tree_bytes(data: Dataset, rules: Rules) -> float:
    """A bootstrap sample has about 0.63 n distinct rows, and a tree has two nodes for each leaf."""
    leaves = min(0.63 * data.n, data.n / rules.min_leaf, rules.max_leaves or data.n)
    return 2 * leaves * (NODE.itemsize + 8 * data.classes) + data.n
