"""What a mean would have been, had the sample been another."""

import numpy as np

from engine.arrays import Matrix, Vector
from engine.data.worlds import Normal


def repeated_samples(
    world: Normal, n: int, samples: int, rng: np.random.Generator
) -> tuple[Matrix, Vector]:
    """Independent samples (samples, n), and the mean of each."""
    values = world.sample(samples * n, rng).reshape(samples, n)
    return values, values.mean(axis=1)
