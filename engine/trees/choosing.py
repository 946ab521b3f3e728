"""Choosing α by cross-validation. Each fold grows and prunes a tree of its own."""

from dataclasses import dataclass

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix, Vector
from engine.assessment.scores import decide
from engine.assessment.validation import CvCurve
from engine.cores import run_all
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.trees.growth import Grower, Presorted
from engine.trees.pruning import Pruning, charge_nodes, prune
from engine.trees.rules import Rules
from engine.trees.tree import Tree

MAX_FOLD_ROWS = 25_000_000
"""The most folds times rows: 25 folds of a million rows, or leave-one-out on 5,000."""


@dataclass(frozen=True, eq=False)
class AlphaChoice:
    """The candidates are the subtrees of `pruning`, and arrays over them run parallel to it."""

    data: Dataset
    folds: Indices
    pruning: Pruning
    tested: Vector
    """The α that stands for each candidate: the geometric midpoint of its interval."""
    curve: CvCurve
    fold_prunings: tuple[Pruning, ...]
    fold_errors: Matrix
    """Each candidate's error on each fold's held-out rows, (folds, subtrees)."""

    @property
    def tree(self) -> Tree:
        """The tree grown on all the rows, unpruned."""
        return self.pruning.tree

    @property
    def best(self) -> int:
        return self.curve.best(simplest_first=False)

    @property
    def one_se(self) -> int:
        return self.curve.one_se(simplest_first=False)

    def fold_subtree(self, fold: int, i: int) -> int:
        """Which subtree of the fold's own sequence stands in for candidate i."""
        return int(_stand_ins(self.fold_prunings[fold], self.tested, self.data.n)[i])

    def fold_alpha(self, fold: int, i: int) -> float:
        """The α at which the fold's own tree is pruned for candidate i."""
        return float(_scaled(self.fold_prunings[fold], self.tested, self.data.n)[i])

    def fold_leaves(self, i: int) -> Indices:
        """The leaves that each fold's tree keeps at candidate i."""
        folds = enumerate(self.fold_prunings)
        return np.array([own.leaves[self.fold_subtree(fold, i)] for fold, own in folds])

    @property
    def limit(self) -> float:
        """The least error plus its standard error."""
        return self.curve.one_se_limit(simplest_first=False)

    def held_out(self, i: int) -> Vector:
        """Each row's prediction at candidate i, by the tree that never saw it."""
        return decide(self.estimates(i))

    def estimates(self, i: int) -> Matrix:
        """(outputs, n): the same as means, or as each class's share of the leaf."""
        estimates = np.empty((self.data.classes or 1, self.data.n))
        for fold, pruning in enumerate(self.fold_prunings):
            rows, is_open = self.folds == fold, pruning.is_open(self.fold_subtree(fold, i))
            nodes = pruning.tree.apply(self.data.x[rows], is_open)
            estimates[:, rows] = pruning.tree.estimates_at(nodes)
        return estimates


def choose_alpha(data: Dataset, rules: Rules, folds: Indices) -> AlphaChoice:
    """Cross-validate every subtree of the tree grown on `data`. `folds` is each row's fold."""
    _, folds, sizes = np.unique(folds, return_inverse=True, return_counts=True)
    count = len(sizes)
    if count < 2:
        raise InputError("Cross-validation needs at least two folds with rows in them.")
    if count * data.n > MAX_FOLD_ROWS:
        raise InputError(
            f"{count:,} folds of {data.n:,} rows is too much work for a tree. "
            f"Use at most {MAX_FOLD_ROWS // data.n:,} folds."
        )
    with work.stage(0, 0.05):
        presorted = Presorted.of(data)
    # Losses are squared for the standard error, so measure them in a unit that cannot overflow.
    unit = 1.0 if data.classes else float(np.ptp(data.y)) ** 2 or 1.0

    def fit(fold: int) -> tuple[Pruning, Matrix]:
        own = prune(Grower(presorted, rules).grow(folds != fold))
        return own, own.totals(charge_nodes(own.tree, data.rows(folds == fold), unit))

    with work.stage(0.05, 1):
        # The extra fold holds nothing out, and so gives the tree on all the rows.
        *fits, (pruning, _) = run_all(fit, range(count + 1), small=presorted.is_small)
    tested = _midpoints(pruning)
    sums = np.array([sums[:, _stand_ins(own, tested, data.n)] for own, sums in fits])
    mean, mean_square = sums.sum(axis=0) / data.n
    se = np.sqrt(np.maximum(mean_square - mean**2, 0) / data.n)
    return AlphaChoice(
        data=data,
        folds=folds,
        pruning=pruning,
        tested=tested,
        curve=CvCurve(unit * mean, unit * se),
        fold_prunings=tuple(own for own, _ in fits),
        fold_errors=unit * sums[:, 0] / sizes[:, None],
    )


def _midpoints(pruning: Pruning) -> Vector:
    """The root's interval has no end, so it takes the mean of its start and the root's loss."""
    roots = np.sqrt(pruning.alpha)
    return np.append(roots[:-1] * roots[1:], (pruning.alpha[-1] + pruning.loss[-1]) / 2)


def _stand_ins(fold: Pruning, tested: Vector, n: int) -> Indices:
    return fold.at_each(_scaled(fold, tested, n))


def _scaled(fold: Pruning, tested: Vector, n: int) -> Vector:
    """Loss grows with the rows, so a fold's α is scaled by its share of them."""
    return np.asarray(tested * (fold.tree.n[0] / n))
