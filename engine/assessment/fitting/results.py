"""What a fit gives back, in one shape for every model."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.assessment.fitting.settings import Settings
from engine.assessment.scores import LIKELIEST, Decision, Scores, guess, held_out_guess
from engine.assessment.validation import CvCurve
from engine.data.dataset import Dataset
from engine.ensembles.bart import Bart
from engine.ensembles.boosting import Boosted
from engine.ensembles.forest import Forest
from engine.ensembles.tuning import Trial
from engine.linear.model import LinearModel
from engine.trees.choosing import AlphaChoice
from engine.trees.pruning import Pruning
from engine.trees.tree import Tree


@dataclass(frozen=True, eq=False)
class PrunedTree:
    tree: Tree
    """The final tree. The one that was grown is `pruning.tree`."""
    pruning: Pruning
    choice: AlphaChoice | None
    """None without folds."""


@dataclass(frozen=True, eq=False)
class Tuning:
    """How cross-validation chose k or the degree. Entry i of the curve is for the value i + 1."""

    setting: str
    curve: CvCurve


@dataclass(frozen=True, eq=False)
class TunedBoosting:
    model: Boosted
    trials: tuple[Trial, ...]
    """The sizes of tree that cross-validation tried; none if it had nothing to choose."""
    cross_validate: Callable[[], tuple[Matrix, Vector]]
    """The held-out estimates and the importances, worked out when first asked for."""
    free: tuple[str, ...]
    """Which of trees and splits were left for it to choose."""

    @property
    def importance(self) -> Vector:
        return self.cross_validate()[1]

    @property
    def split_importance(self) -> Vector:
        return self.model.split_importance


Details: TypeAlias = PrunedTree | Tuning | Forest | TunedBoosting | Bart | LinearModel | None


@dataclass(frozen=True, eq=False)
class Model:
    """Estimates are (outputs, rows): the number, or each class's probability."""

    settings: Settings
    """With the defaults and the chosen values filled in."""
    estimate: Callable[[Matrix], Matrix]
    """The estimates for x (rows, p)."""
    details: Details
    """What its own pictures and JSON are made from. None if it has nothing to add."""
    cross_validate: Callable[[], Matrix] | None
    """Works out each training row's estimates from the other folds. None without folds."""
    notes: tuple[str, ...]

    @property
    def chosen(self) -> dict[str, int]:
        """What cross-validation chose, by name. Choosing flatters its score a little."""
        match self.details:
            case PrunedTree(tree, pruning, choice) if choice and len(pruning.alpha) > 1:
                return {"leaves": tree.leaves}
            case Tuning(setting, curve) if len(curve.error) > 1:
                return self.settings.given(setting)
            case TunedBoosting(free=free) if free:
                return self.settings.given(*free)
        return {}


@dataclass(frozen=True, eq=False)
class Fit(Model):
    """A model with its scores. `replace` its decision to move the threshold: nothing is refitted.

    An error is an MSE or an error rate, or None where there is none.
    """

    data: Dataset
    folds: Indices | None
    test: Dataset | None
    train_estimates: Matrix
    held_out_estimates: Matrix | None
    test_estimates: Matrix | None
    decision: Decision = LIKELIEST

    def predict(self, x: Matrix) -> Vector:
        """Numbers, or the codes of classes."""
        return self.decision.of(self.estimate(x))

    def tested_on(self, test: Dataset) -> "Fit":
        """The same model, with scores on rows that were kept from it until now."""
        return replace(self, test=test, test_estimates=self.estimate(test.x))

    @cached_property
    def on_training(self) -> Scores:
        guesses = guess(self.data, self.data.x)
        return Scores("training", self.data, self.train_estimates, guesses, self.decision)

    @cached_property
    def on_folds(self) -> Scores | None:
        if self.held_out_estimates is None or self.folds is None:
            return None
        guesses = held_out_guess(self.data, self.folds)
        return Scores("held-out", self.data, self.held_out_estimates, guesses, self.decision)

    @cached_property
    def out_of_bag(self) -> Scores | None:
        if not isinstance(self.details, Forest):
            return None
        estimates = self.details.oob_estimates
        if not (judged := ~np.isnan(estimates[0])).any():
            return None
        rows = self.data.rows(judged)
        guesses = guess(self.data, rows.x)
        return Scores("out-of-bag", rows, estimates[:, judged], guesses, self.decision)

    @cached_property
    def on_test(self) -> Scores | None:
        if self.test is None or self.test_estimates is None:
            return None
        guesses = guess(self.data, self.test.x)
        return Scores("test", self.test, self.test_estimates, guesses, self.decision)

    @property
    def validation(self) -> Scores | None:
        """The scores that a choice may rest on: held out, and never the test rows'."""
        return self.on_folds or self.out_of_bag

    @property
    def scores(self) -> Scores:
        """The most honest that there are."""
        return self.on_test or self.validation or self.on_training

    @property
    def train_error(self) -> float:
        return self.on_training.error

    @property
    def cv_error(self) -> float | None:
        return self.on_folds.error if self.on_folds else None

    @property
    def cv_se(self) -> float | None:
        return self.on_folds.se if self.on_folds else None

    @property
    def test_error(self) -> float | None:
        return self.on_test.error if self.on_test else None

    @property
    def oob_error(self) -> float | None:
        return self.out_of_bag.error if self.out_of_bag else None
