"""Numbers that differ only by rounding count as equal, whatever their units."""

import numpy as np

from engine.arrays import Indices, Vector

TOLERANCE = 1e-10
"""The largest relative difference that is put down to rounding."""


def tied_ranks(values: Vector) -> Indices:
    """Each non-negative value's place, from 0, among the distinct values."""
    order = values.argsort()
    rising = values[order]
    ranks = np.zeros(len(values), dtype=np.intp)
    ranks[order[1:]] = (rising[:-1] < rising[1:] * (1 - TOLERANCE)).cumsum()
    return ranks
