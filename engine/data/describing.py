"""A column's centre and spread, and how two columns move together."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Vector


class Description(NamedTuple):
    mean: float
    sd: float | None
    """With n − 1 as the divisor, and so None for one value."""
    min: float
    q1: float
    median: float
    q3: float
    max: float

    @classmethod
    def of(cls, values: Vector) -> "Description":
        unit = _unit(values)
        scaled = values / unit
        sd = unit * float(scaled.std(ddof=1)) if len(values) > 1 else None
        # numpy sorts in less time than it takes to select five ranks.
        quartiles = unit * np.quantile(np.sort(scaled), [0, 0.25, 0.5, 0.75, 1])
        return cls(unit * float(scaled.mean()), sd, *quartiles.tolist())


def median(values: Vector) -> float:
    """Of those that are known, and NaN if none is. Halved, the middle two cannot overflow."""
    known = values[~np.isnan(values)]
    return 2 * float(np.median(known / 2)) if len(known) else np.nan


def correlation(a: Vector, b: Vector) -> float | None:
    """Pearson's, over the rows that have both. None unless each of them varies."""
    both = ~np.isnan(a) & ~np.isnan(b)
    a, b = a[both], b[both]
    if not both.any() or a.min() == a.max() or b.min() == b.max():
        return None
    return float(np.corrcoef(a / _unit(a), b / _unit(b))[0, 1])


def _unit(values: Vector) -> float:
    """A power of two near the largest. Dividing by it rounds nothing, and squares stay finite."""
    return float(np.ldexp(0.5, np.frexp(np.abs(values).max())[1]))
