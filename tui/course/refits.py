"""Small numbers for the problems on bias and variance."""

import numpy as np

from engine.arrays import Vector
from engine.experiments.error_terms import Scatter

_DISTANCES = ((-3, -1, 1, 3), (-2, 0, 0, 2), (-3, 0, 1, 2), (-2, -1, 1, 2), (-2, -2, 1, 3))


def four_refits(rng: np.random.Generator) -> tuple[int, Vector, Scatter]:
    """f(x₀), and four whole-number predictions whose mean is whole too."""
    truth = int(rng.integers(8, 16))
    mean = truth + rng.choice([-4, -3, -2, 2, 3, 4])
    predictions = (mean + rng.permutation(rng.choice(_DISTANCES))).astype(np.float64)
    return truth, predictions, Scatter.of(truth, predictions)
