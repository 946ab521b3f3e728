"""The validation-set estimate of each polynomial's error, for one random split after another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Vector
from engine.assessment.validation import make_folds
from engine.data.dataset import Dataset
from engine.smoothers import fit_curves


@dataclass(frozen=True, eq=False)
class Splits:
    held_out: Mask
    """(splits, n): the half of the rows that each split scores on."""
    mse: Matrix
    """(splits, degrees)"""

    @property
    def winners(self) -> Indices:
        """(splits,): the place, among the degrees, of the one with the least MSE."""
        return np.asarray(self.mse.argmin(axis=1))

    @property
    def least(self) -> Vector:
        """(splits,): the winner's MSE."""
        return np.asarray(self.mse.min(axis=1))


def split_in_halves(
    data: Dataset, degrees: Sequence[int], splits: int, rng: np.random.Generator
) -> Splits:
    held_out = np.array([make_folds(data.n, 2, rng) == 1 for _ in range(splits)])
    mse = []
    for held in held_out:
        train, validation = data.rows(~held), data.rows(held)
        predictions = fit_curves("poly", train, degrees, validation.x[:, 0])
        mse.append(validation.errors(predictions))
    return Splits(held_out, np.array(mse))
