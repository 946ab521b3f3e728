"""The predictors as whole numbers, since only their order matters to a split."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine import work
from engine.arrays import Indices
from engine.data.dataset import Dataset
from engine.errors import InputError


@dataclass(frozen=True, eq=False)
class Ranks:
    values: NDArray[np.uint32]
    """Place among the column's distinct values, or the level's code, (n, p)."""
    bits: int
    """Enough to hold any of those."""
    levels: Indices
    """Each predictor's number of levels; 0 if it is quantitative."""
    most_levels: int

    def at(self, rows: Indices, columns: Indices) -> NDArray[np.uint32]:
        return np.asarray(self.values.take(rows * self.values.shape[1] + columns))


def prepare(data: Dataset) -> Ranks:
    """Check that trees can be grown on the data, and rank its predictors."""
    if not data.n or not data.p:
        raise InputError("A tree needs at least one row and one predictor.")
    spread = float(data.y.max()) - float(data.y.min())
    if spread and not 1e-140 < spread < 1e140:
        raise InputError(
            f"The values of '{data.target.name}' span {spread:.3g}, which cannot be squared "
            "accurately. Change its units so that they span between 1e-140 and 1e140."
        )
    values = np.zeros((data.p, data.n), dtype=np.uint32)
    for ranks, column, feature in zip(values, data.x.T, data.features, strict=True):
        work.report(0)
        if feature.qualitative:
            ranks[:] = column
        else:
            column = np.ascontiguousarray(column)
            order = column.argsort()
            rising = column.take(order)
            ranks[order[1:]] = (rising[1:] > rising[:-1]).cumsum(dtype=np.uint32)
    levels = np.array([len(feature.levels) for feature in data.features], dtype=np.intp)
    # A node's rows are scattered, so keeping each row's ranks together saves trips to memory.
    by_row = np.ascontiguousarray(values.T)
    return Ranks(by_row, int(values.max()).bit_length(), levels, int(levels.max()))
