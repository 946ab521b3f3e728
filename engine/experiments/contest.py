"""A contest that no model can really win: the class is a coin toss, and every predictor is noise.

Model j looks at predictor j alone, and predicts the class whose training mean is nearer.
"""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Vector

FRESH_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Contest:
    """Each array is (models,)."""

    test_error: Vector
    """On the rows that pick the winner."""
    fresh_error: Vector
    """On rows that had no say in anything."""

    def winners(self, entered: Indices) -> Indices:
        """For each count, the model with the least test error among that many first ones."""
        return np.array([self.test_error[:count].argmin() for count in entered])


def hold_contest(models: int, n: int, rng: np.random.Generator) -> Contest:
    """Fit each model to n training rows, then score it on n test rows and on fresh ones."""
    # The predictors ignore the class, so half of the training rows may as well be of each.
    means = rng.random((2, n // 2, models)).mean(axis=1)  # (classes, models)

    def error_on(rows: int) -> Vector:
        x, y = rng.random((rows, models)), rng.random((rows, 1)) < 0.5
        predicted = (x > means.mean(axis=0)) == (means[1] > means[0])
        return np.asarray((predicted != y).mean(axis=0))

    return Contest(error_on(n), error_on(FRESH_ROWS))
