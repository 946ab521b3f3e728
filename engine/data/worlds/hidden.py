"""A curve whose noise is mostly the work of a yes-or-no predictor that nobody measured."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Mask, Vector
from engine.data.worlds.curves import Curve

HIDDEN_SHARE = 0.85
"""How much of Var(ε) the hidden predictor accounts for."""


@dataclass(frozen=True, eq=False)
class HiddenSample:
    """Y = f(X) ± effect + what is left. The sign is a coin toss, independent of X."""

    x: Vector
    raised: Mask
    effect: float
    noise: Vector
    """ε = Y − f(X), for someone who knows only X."""
    noise_left: Vector
    """ε for someone who knows the hidden predictor too."""

    @classmethod
    def draw(cls, world: Curve, n: int, rng: np.random.Generator) -> "HiddenSample":
        x, raised = rng.random(n), rng.random(n) < 0.5
        effect = world.noise_sd * HIDDEN_SHARE**0.5
        left = world.noise_sd * (1 - HIDDEN_SHARE) ** 0.5 * rng.standard_normal(n)
        noise = np.where(raised, effect, -effect) + left
        return cls(x, raised, effect, noise, left)
