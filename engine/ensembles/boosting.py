"""Boosting: small trees, each fitted to what the ones before it left unexplained."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine import work
from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset, Variable
from engine.ensembles.ensemble import check_tree_count, each_prediction
from engine.errors import InputError
from engine.trees.grower import grow_from
from engine.trees.layer import Layer, Runs
from engine.trees.ranks import prepare
from engine.trees.routes import joined
from engine.trees.rules import Rules
from engine.trees.tree import Tree

BOOSTING_RULES = Rules(min_split=2, min_leaf=10)
_RESIDUAL = Variable("residual")


@dataclass(frozen=True, eq=False)
class Boosted:
    """A row's score is `start` + `rate` × the sum of the trees' predictions.

    For regression the score is the prediction. For two classes it is the second's log-odds.
    """

    start: float
    rate: float
    trees: tuple[Tree, ...]
    """Regression trees for the residuals, not yet shrunk."""
    target: Variable

    def staged_scores(self, x: Matrix) -> Matrix:
        """The scores after 0, 1, 2, ... trees, (trees + 1, rows)."""
        return np.array([scores.copy() for scores in self._stages(x)])

    def predict(self, x: Matrix) -> Vector:
        *_, scores = self._stages(x)
        return self.decide(scores)

    def decide(self, scores: Matrix) -> Matrix:
        """The predictions that scores stand for. Even odds go to the first label."""
        return (scores > 0).astype(np.float64) if self.target.qualitative else scores

    def staged_errors(self, data: Dataset) -> Vector:
        """The error on `data` after 0, 1, 2, ... trees, (trees + 1,)."""
        return np.array([data.error(self.decide(scores)) for scores in self._stages(data.x)])

    @cached_property
    def importance(self) -> Vector:
        """Each predictor's total drop in the residuals' RSS, averaged over the trees."""
        return np.asarray(np.mean([tree.importance for tree in self.trees], axis=0))

    def _stages(self, x: Matrix) -> Iterator[Vector]:
        """One array, updated after each tree."""
        scores = np.full(len(x), self.start)
        yield scores
        for predictions in each_prediction(self.trees, x):
            scores += self.rate * predictions
            yield scores


def probability(log_odds: Matrix) -> Matrix:
    """1 / (1 + e^−z), written so that it cannot overflow."""
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def boost(
    data: Dataset,
    trees: int = 100,
    splits: int = 1,
    rate: float = 0.1,
    rules: Rules = BOOSTING_RULES,
) -> Boosted:
    """Fit `trees` trees of up to `splits` splits each, shrinking each by `rate`."""
    if data.classes and data.n and data.y.min() == data.y.max():
        raise InputError(f"Boosting needs rows of both classes of '{data.target.name}'.")
    return boost_each([data], trees, splits, rate, rules)[0]


def boost_each(
    sets: Sequence[Dataset], trees: int, splits: int, rate: float, rules: Rules
) -> list[Boosted]:
    """A model for each set of rows. Each round grows all their trees in one pass of the grower."""
    data = replace(sets[0], x=np.vstack([s.x for s in sets]), y=np.hstack([s.y for s in sets]))
    _check(data, trees, splits, rate)
    x, ranks = np.ascontiguousarray(data.x), prepare(data)
    rules = replace(rules, max_leaves=splits + 1)
    rows, own = np.arange(data.n), Runs(np.array([each.n for each in sets]))
    means = np.array([each.y.mean() for each in sets])
    with np.errstate(divide="ignore"):  # A fold of one class has infinite log-odds, and keeps them.
        starts = np.log(means / (1 - means)) if data.classes else means
    # Kept apart from the start, so that a large offset in y does not round the residuals.
    added, centred = np.zeros(data.n), data.y - own.spread(means)
    rounds = []
    for b in range(trees):
        p = probability(own.spread(starts) + added) if data.classes else None
        left_over = Dataset(
            x, centred - added if p is None else data.y - p, data.features, _RESIDUAL
        )
        with work.part(b, trees):
            roots = Layer.of(left_over, rules.criterion, rows, None, own.sizes)
            grown = grow_from(left_over, ranks, rules, roots)
        routes, firsts = joined(grown)
        leaf = routes.descend(x, rows, firsts[own.owner])
        if p is not None:
            curvature = np.bincount(leaf, p * (1 - p), len(routes.n)).astype(np.float64)
            grown = [
                _with_newton_steps(t, curvature[i:]) for t, i in zip(grown, firsts, strict=True)
            ]
        added += rate * np.concatenate([tree.prediction for tree in grown])[leaf]
        rounds.append(grown)
    return [
        Boosted(start, rate, own_trees, data.target)
        for start, own_trees in zip(starts.tolist(), zip(*rounds, strict=True), strict=True)
    ]


def _with_newton_steps(tree: Tree, at_leaves: Vector) -> Tree:
    """Each node's step in log-odds is Σ (y − p) / Σ p (1 − p). `at_leaves` has the second sum."""
    curvature = at_leaves[: len(tree.n)]
    for node in tree.splits[::-1].tolist():
        curvature[node] = curvature[tree.left[node]] + curvature[tree.left[node] + 1]
    # A node whose probabilities have all reached 0 or 1 takes no step.
    steps = tree.prediction * tree.n / np.where(curvature > 0, curvature, np.inf)
    return replace(tree, prediction=steps)


def _check(data: Dataset, trees: int, splits: int, rate: float) -> None:
    check_tree_count(trees)
    if splits < 1:
        raise InputError(f"Each tree needs at least 1 split, not {splits}.")
    if not 0 < rate <= 1:
        raise InputError(f"The rate must be above 0 and at most 1, not {rate:g}.")
    if data.classes > 2:
        raise InputError(
            f"Boosting handles two classes, but '{data.target.name}' has {data.classes}. "
            "A forest handles any number."
        )
