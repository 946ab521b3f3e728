"""Classification worlds: each class is a mixture of small round Gaussians.

All classes share one square lattice of centres, and differ in the weight that they give to each.
So the points fill the box evenly, while the classes overlap along a boundary of any shape.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset, Variable

CLASSES = ("blue", "orange", "green")
CENTRES = np.linspace(0.6, 9.4, 17)
"""Where the lattice's lines cross each axis."""
SD = 0.3


def _bells(values: Vector) -> Matrix:
    """(rows, centres): the height of each centre's bell curve, over that of the nearest."""
    z2 = ((values[:, None] - CENTRES) / SD) ** 2
    heights: Matrix = np.exp((z2.min(axis=1, keepdims=True) - z2) / 2)
    return heights


@dataclass(frozen=True)
class Mixture:
    """`scores(x1, x2)` gives each class's log weight at a centre, up to a constant."""

    name: str
    scores: Callable[[Matrix, Matrix], Sequence[Matrix]]

    limits: ClassVar[tuple[float, float]] = (0.0, 10.0)
    """Of X1 and of X2. The square holds nearly every point."""
    features: ClassVar[tuple[Variable, ...]] = (Variable("X1"), Variable("X2"))

    @cached_property
    def weights(self) -> Matrix:
        """(classes, centres, centres): the chance of each class and centre. They sum to 1."""
        odds = np.exp(self.scores(*np.meshgrid(CENTRES, CENTRES, indexing="ij")))
        weights: Matrix = odds / odds.sum(axis=0) / CENTRES.size**2
        return weights

    @property
    def target(self) -> Variable:
        return Variable("Y", CLASSES[: len(self.weights)])

    def sample(self, n: int, rng: np.random.Generator) -> Dataset:
        drawn = rng.choice(self.weights.size, size=n, p=self.weights.ravel())
        label, i, j = np.unravel_index(drawn, self.weights.shape)
        x = np.column_stack([CENTRES[i], CENTRES[j]]) + SD * rng.standard_normal((n, 2))
        return Dataset(x, label.astype(np.float64), self.features, self.target)

    def probabilities(self, x: Matrix) -> Matrix:
        """(rows, classes): Pr(Y = class | X = x)."""
        # A round Gaussian is a bell in X1 times a bell in X2: Σ_ij w_ij · bell_i(x1) · bell_j(x2).
        joint = np.einsum("crj,rj->rc", _bells(x[:, 0]) @ self.weights, _bells(x[:, 1]))
        shares: Matrix = joint / joint.sum(axis=1, keepdims=True)
        return shares

    def bayes(self, x: Matrix) -> Vector:
        """The Bayes classifier: the likeliest class at each row of x."""
        return np.asarray(self.probabilities(x).argmax(axis=1), dtype=np.float64)

    @cached_property
    def bayes_error(self) -> float:
        """1 − ∫ max over classes of the joint density of class and x."""
        side, step = np.linspace(-1.5, 11.5, 400, retstep=True)
        bells = np.exp(-(((side[:, None] - CENTRES) / SD) ** 2) / 2) / (SD * np.sqrt(2 * np.pi))
        joint = bells @ self.weights @ bells.T  # (classes, side, side)
        return float(1 - joint.max(axis=0).sum() * step**2)


def _wave(x1: Matrix, x2: Matrix) -> Sequence[Matrix]:
    above = x2 - 5 - 3.1 * np.sin(2 * np.pi * (x1 - 5) / 8.5)
    return np.zeros_like(above), 1.05 * above


def _three(x1: Matrix, x2: Matrix) -> Sequence[Matrix]:
    angles = np.radians([210, 330, 90])
    return [0.9 * ((x1 - 5) * np.cos(a) + (x2 - 5) * np.sin(a)) for a in angles]


MIXTURES = {
    mixture.name: mixture
    for mixture in (
        Mixture("bends", _wave),
        Mixture("line", lambda x1, x2: (1.2 * x1, 1.2 * x2)),
        Mixture("xor", lambda x1, x2: (0 * x1, -2 * (x1 - 5) * (x2 - 5))),
        Mixture("three", _three),
    )
}
