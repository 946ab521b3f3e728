"""KNN regression on one predictor, for many responses at once.

Once the rows are in order of x, a query's neighbours are a run of them, and the sum over a run is
the difference of two running totals. So there is no search, and nothing to compile.
"""

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.errors import InputError
from engine.knn.distance import SUM_ROUNDING, slack


def fit_local_means(train_x: Vector, y: Matrix, ks: Indices, x: Vector) -> Matrix:
    """(ks, ..., rows): for each k, the mean of y (..., n) over the k rows nearest to x."""
    if not 1 <= ks.min() <= ks.max() <= len(train_x):
        raise InputError(f"k must be from 1 to the number of training rows, {len(train_x)}.")
    order = np.argsort(train_x, kind="stable")
    xs, y = train_x[order], y[..., order]
    mean = y.mean(axis=-1, keepdims=True)  # Taken out, so that it cannot swamp the totals.
    totals = np.concatenate([np.zeros_like(mean), np.cumsum(y - mean, axis=-1)], axis=-1)

    def within(radius: Vector) -> tuple[Indices, Indices, Matrix]:
        """The first row that is this near to each x, how many there are, and their total."""
        start = xs.searchsorted(x - radius)
        stop = np.maximum(xs.searchsorted(x + radius, "right"), start)
        return start, stop - start, totals[..., stop] - totals[..., start]

    fits = []
    for k in ks.tolist():
        # The run moves on when x passes midway between the row it loses and the row it gains.
        first = ((xs[:-k] + xs[k:]) / 2).searchsorted(x)
        edge = np.maximum(x - xs[first], xs[first + k - 1] - x)
        margin = SUM_ROUNDING * edge + slack(x[:, None])
        _, nearer, nearer_total = within(np.where(edge > margin, edge - margin, -np.inf))
        start, voters, total = within(edge + margin)
        tied_vote = (k - nearer) / (voters - nearer)
        fit = mean + (nearer_total + tied_vote * (total - nearer_total)) / k
        fits.append(np.where(voters == 1, y[..., start], fit))  # One voter's y, to the last digit.
    return np.array(fits)
