"""A straight line against KNN, each fitted to many samples of one size."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Matrix, Vector
from engine.data.worlds.curves import Curve, evenly_spaced
from engine.smoothers import smooth


def mean_range(fits: Matrix) -> float:
    """How far fits (samples, grid) disagree: the highest less the lowest, averaged over X."""
    return float(np.ptp(fits, axis=0).mean())


@dataclass(frozen=True, eq=False)
class Heat:
    """Every sample has the same evenly spaced X and fresh noise. KNN takes k = √n, rounded."""

    x: Vector
    y: Matrix
    """(samples, n)"""
    k: int
    line: Matrix
    """(samples, grid): each sample's least-squares line on the world's grid."""
    knn: Matrix
    line_mse: float
    """The test MSE, averaged over the samples."""
    knn_mse: float

    @classmethod
    def run(cls, world: Curve, n: int, samples: int, rng: np.random.Generator) -> "Heat":
        x, k = evenly_spaced(n), round(n**0.5)
        y = world.observe(np.broadcast_to(x, (samples, n)), rng)
        line, knn = (
            smooth("poly", x, y, [1], world.grid)[0],
            smooth("knn", x, y, [k], world.grid)[0],
        )
        line_mse, knn_mse = (float(world.test_mse(fits).mean()) for fits in (line, knn))
        return cls(x, y, k, line, knn, line_mse, knn_mse)
