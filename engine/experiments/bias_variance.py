"""Expected test MSE at x₀ = Bias² + Variance + Var(ε), seen by refitting many times.

Every training set has the same n evenly spaced values of X, and fresh noise.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.arrays import Matrix, Vector
from engine.data.worlds.curves import Curve, evenly_spaced
from engine.smoothers import Method, smooth


@dataclass(frozen=True, eq=False)
class Simulation:
    """Arrays with no shape given are (flexibilities, x0s)."""

    x: Vector
    """(n,): the training values of X."""
    y: Matrix
    """(refits, n): each training set's responses."""
    predictions: Matrix
    """(flexibilities, refits, x0s)"""
    truth: Vector
    """(x0s,): f(x₀)."""
    noise: float
    """Var(ε)"""
    bias_squared: Matrix
    """(mean prediction − f(x₀))²"""
    variance: Matrix
    """The mean squared distance of the predictions from their own mean."""
    test_mse: Matrix
    """Found apart from the three terms, with training sets and test responses of its own."""
    test_se: Matrix

    @property
    def total(self) -> Matrix:
        return self.bias_squared + self.variance + self.noise

    @cached_property
    def mean_fit(self) -> Matrix:
        return np.asarray(self.predictions.mean(axis=1))


class OverX(NamedTuple):
    """Each term at each flexibility, averaged over the training values of X."""

    bias_squared: Vector
    variance: Vector
    total: Vector
    test_mse: Vector
    train_mse: Vector

    @classmethod
    def of(cls, run: Simulation) -> "OverX":
        """For a run whose x0s are its training values of X."""
        train_mse = ((run.predictions - run.y) ** 2).mean(axis=1)
        terms = run.bias_squared, run.variance, run.total, run.test_mse, train_mse
        return cls(*(term.mean(axis=1) for term in terms))


def decompose(predictions: Matrix, truth: Vector | float, axis: int) -> tuple[Matrix, Matrix]:
    """Bias² and variance, from predictions whose refits run along `axis`."""
    return (predictions.mean(axis=axis) - truth) ** 2, predictions.var(axis=axis)


def refit(
    world: Curve,
    method: Method,
    flexibilities: Sequence[float],
    n: int,
    refits: int,
    x0s: Vector,
    rng: np.random.Generator,
) -> tuple[Matrix, Matrix]:
    """Training sets' responses (refits, n), and their predictions (flexibilities, refits, x0s)."""
    x = evenly_spaced(n)
    y = world.observe(np.broadcast_to(x, (refits, n)), rng)
    # Each method is a weighted sum of the responses, with weights that depend on X alone. Fitting
    # the n unit responses reads off the weights (flexibilities, n, x0s), which serve every refit.
    return y, y @ smooth(method, x, np.eye(n), flexibilities, x0s)


def simulate(
    world: Curve,
    method: Method,
    flexibilities: Sequence[float],
    n: int,
    refits: int,
    x0s: Vector,
    rng: np.random.Generator,
) -> Simulation:
    y, both = refit(world, method, flexibilities, n, 2 * refits, x0s, rng)
    predictions, others, truth = both[:, :refits], both[:, refits:], world.f(x0s)
    test_y = world.observe(np.broadcast_to(x0s, (refits, len(x0s))), rng)
    losses = (test_y - others) ** 2
    bias_squared, variance = decompose(predictions, truth, axis=1)
    return Simulation(
        x=evenly_spaced(n),
        y=y[:refits],
        predictions=predictions,
        truth=truth,
        noise=world.noise_variance,
        bias_squared=bias_squared,
        variance=variance,
        test_mse=losses.mean(axis=1),
        test_se=losses.std(axis=1) / np.sqrt(refits),
    )
