"""XOR as a regression: no single cut helps, and three cuts explain all but the noise."""

import numpy as np

from engine.data.dataset import Dataset, Variable

_COLUMNS, _ROWS = 12, 4
_HEIGHT, _NOISE_SD = 2.0, 0.25


def checkerboard(rng: np.random.Generator) -> Dataset:
    """A full grid. Y is high where exactly one of X1 and X2 is past its middle."""
    x = np.indices((_COLUMNS, _ROWS), dtype=np.float64).reshape(2, -1).T + 1
    high = (x[:, 0] > _COLUMNS / 2) != (x[:, 1] > _ROWS / 2)
    y = 1 + _HEIGHT * high + _NOISE_SD * rng.standard_normal(len(x))
    return Dataset(np.ascontiguousarray(x), y, (Variable("X1"), Variable("X2")), Variable("Y"))
