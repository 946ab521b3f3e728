"""What a fit gives back, in one shape for every model."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.assessment.fitting.settings import Settings
from engine.assessment.validation import CvCurve
from engine.data.dataset import Dataset
from engine.ensembles.boosting import Boosted
from engine.ensembles.forest import Forest
from engine.ensembles.tuning import Trial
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
    cross_validate: Callable[[], tuple[Vector, Vector]]
    """The held-out predictions and the importances, worked out when first asked for."""

    @property
    def importance(self) -> Vector:
        return self.cross_validate()[1]

    @property
    def split_importance(self) -> Vector:
        return self.model.split_importance


@dataclass(frozen=True, eq=False)
class Model:
    settings: Settings
    """With the defaults and the chosen values filled in."""
    predict: Callable[[Matrix], Vector]
    """Predictions for x (rows, p): numbers, or the codes of classes."""
    details: PrunedTree | Tuning | Forest | TunedBoosting | None
    """None for KNN or a polynomial whose k or degree was given."""
    held_out: Vector | None
    """Each training row's prediction from the other folds."""
    notes: tuple[str, ...]

    @property
    def chosen(self) -> dict[str, int]:
        """What cross-validation chose, by name. Choosing flatters its score a little."""
        match self.details:
            case PrunedTree(tree, pruning, choice) if choice and len(pruning.alpha) > 1:
                return {"leaves": tree.leaves}
            case Tuning(setting, curve) if len(curve.error) > 1:
                return self.settings.given(setting)
            case TunedBoosting(trials=trials) if trials:
                return self.settings.given("trees", "splits")
        return {}


@dataclass(frozen=True, eq=False)
class Fit(Model):
    """A model with its scores. Each is an MSE or an error rate, or None where there is none."""

    data: Dataset
    folds: Indices | None
    fitted: Vector
    """The predictions for the training rows."""
    test: Dataset | None
    test_predictions: Vector | None

    @property
    def train_error(self) -> float:
        return self.data.error(self.fitted)

    @property
    def cv_error(self) -> float | None:
        return None if self.held_out is None else self.data.error(self.held_out)

    @property
    def cv_se(self) -> float | None:
        if self.held_out is None:
            return None
        return float(CvCurve.of(self.data.losses(self.held_out[None])).se[0])

    @property
    def test_error(self) -> float | None:
        if self.test is None or self.test_predictions is None:
            return None
        return self.test.error(self.test_predictions)

    @property
    def oob_error(self) -> float | None:
        if isinstance(self.details, Forest) and not np.isnan(self.details.oob_error):
            return self.details.oob_error
        return None
