"""Boosting on folds: choosing the number and size of the trees, and scoring the choice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from engine import work
from engine.arrays import Indices, Mask, Matrix, Vector
from engine.assessment.validation import ENOUGH_ROWS, fold_count, in_row_order
from engine.cores import run_all
from engine.data.dataset import Dataset
from engine.ensembles.boosting import DEFAULT_RATE, Boosted, Booster
from engine.trees.growth import Presorted
from engine.trees.rules import Rules

Outcome = TypeVar("Outcome")

SPLITS = (1, 2, 4, 8, 16, 32, 64)
ALWAYS_TRIED = 8
"""Larger trees than this are tried only while the largest so far is the best."""
MOST_TREES = 2000
PATIENCE = 50
"""Rounds stop being added when the held-out loss has hardly fallen in this many, at rate 0.1."""
HARDLY = 1e-3
MOST_FOLDS = 10
FEWEST_FOLDS = 3
MANY_VALUES = 20_000
"""A table with more is tuned on the fewest folds, which is under a quarter of the work."""


@dataclass(frozen=True, eq=False)
class Trial:
    """One size of tree, with the mean held-out loss after 0, 1, 2, ... rounds.

    The loss is the squared error or, for classes, −ln p(own class).
    """

    splits: int
    losses: Vector
    trees: int

    @property
    def loss(self) -> float:
        return float(self.losses[self.trees])


@dataclass(frozen=True, eq=False)
class FoldBoosting:
    """Each fold is held out in turn from a model boosted on the rest."""

    presorted: Presorted
    folds: Indices
    rate: float
    rules: Rules
    seed: int

    @property
    def data(self) -> Dataset:
        return self.presorted.data

    def trials(self, splits: int | None, trees: int | None) -> tuple[Trial, ...]:
        """The sizes of tree that were tried. Whichever setting is given is not chosen."""
        found: list[Trial] = []
        sizes = SPLITS if splits is None else (splits,)
        for i, size in enumerate(sizes):
            if found and size > ALWAYS_TRIED and best_of(found) is not found[-1]:
                break
            # Each takes a share of what is left, since there may be no more.
            with work.stage(1 - 0.75**i, 1 - 0.75 ** (i + 1) if splits is None else 1):
                found.append(self._trial(size, trees))
        return tuple(found)

    def each(
        self, splits: int, trees: int, score: Callable[[Boosted, Dataset], Outcome]
    ) -> list[Outcome]:
        """`score` of each fold's model and its held-out rows."""

        def scored(fold: int) -> Outcome:
            booster = self._booster(self.folds != fold, splits)
            with work.stage(0, 0.9):
                booster.add(trees)
            with work.stage(0.9, 1):
                return score(booster.model(), self.data.rows(self.folds == fold))

        return run_all(scored, range(fold_count(self.folds)))

    def errors(self, splits: int, trees: int) -> Vector:
        """The cross-validated MSE or error rate after 0, 1, 2, ... rounds."""
        totals = self.each(splits, trees, lambda model, held: held.n * model.staged_errors(held))
        return np.asarray(np.sum(totals, axis=0) / self.data.n)

    def held_out(self, splits: int, trees: int) -> tuple[Matrix, Vector]:
        """Each row's estimates by the model that never saw it, and each predictor's importance:
        the rise in the mean held-out loss when it is shuffled."""

        def score(model: Boosted, held: Dataset) -> tuple[Matrix, Vector]:
            return model.estimate(held.x), model.loss_rises(held, self.data, self.seed)

        estimates, rises = zip(*self.each(splits, trees, score), strict=True)
        return in_row_order(estimates, self.folds), np.sum(rises, axis=0) / self.data.n

    def _booster(self, training: Mask, splits: int) -> Booster:
        return Booster(self.presorted, training, self.seed, splits, self.rate, self.rules)

    def _trial(self, splits: int, trees: int | None) -> Trial:
        scores = self.data.classes if self.data.classes > 2 else 1  # Each has trees of its own.
        is_costly = self.data.x.size * scores > MANY_VALUES
        folds = self.folds % (FEWEST_FOLDS if is_costly else MOST_FOLDS)
        held = np.bincount(folds).cumsum()
        used = min(len(held), max(2, int(held.searchsorted(ENOUGH_ROWS)) + 1))
        boosters = [self._booster(folds != fold, splits) for fold in range(used)]
        patience = max(PATIENCE, min(MOST_TREES, round(PATIENCE * DEFAULT_RATE / self.rate)))
        block = trees or patience // 2
        for made in range(block, (trees or MOST_TREES) + 1, block):
            # Nobody knows when this will stop, so the share only ever nears the end.
            with work.stage(1 - 0.997 ** (made - block), 1 if trees else 1 - 0.997**made):
                run_all(lambda booster: booster.add(block), boosters)
            losses = np.sum([booster.losses for booster in boosters], axis=0) / held[used - 1]
            if made >= patience and losses.min() >= losses[:-patience].min() * (1 - HARDLY):
                break
        return Trial(splits, losses, trees or 1 + int(losses[1:].argmin()))


def best_of(trials: Sequence[Trial]) -> Trial:
    """The least held-out loss; the smaller trees among equals."""
    return min(trials, key=lambda trial: trial.loss)
