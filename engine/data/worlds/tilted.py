"""Two-class worlds whose boundary, a straight line or a square, can be turned."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.arrays import Matrix
from engine.data.worlds.mixtures import Mixture

_SHARPNESS = 4.0
_HALF_SIDE = 3.05


@lru_cache(maxsize=32)
def tilted(shape: str, degrees: float) -> Mixture:
    """At 0 degrees the "straight" or "square" boundary runs along the axes."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))

    def scores(x1: Matrix, x2: Matrix) -> Sequence[Matrix]:
        along, above = cos * (x1 - 5) + sin * (x2 - 5), cos * (x2 - 5) - sin * (x1 - 5)
        inside = _HALF_SIDE - np.maximum(np.abs(along), np.abs(above))
        return np.zeros_like(above), _SHARPNESS * (above if shape == "straight" else inside)

    return Mixture(shape, scores)
