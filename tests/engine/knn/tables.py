"""Small tables full of ties, and KNN on them in exact arithmetic."""

from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

from tests.engine.making import dataset

seeds = st.integers(0, 2**32)


def tied_rows(rng, n, classes):
    """Tenths with gaps, whole numbers, a 0/1 column and a label."""
    x = rng.integers([4, 3, 2, 3], size=(n, 4)) / [10, 1, 1, 1]
    x[rng.random(n) < 0.15, 0] = np.nan
    y = rng.integers(classes, size=n) if classes else rng.normal(size=n)
    return dataset(x, y, classes, levels=[3])


def exact_squares(train, query, standardise):
    """Each training row's squared distance, as the conventions define it."""
    squares = [Fraction(0)] * train.n
    for feature, column, own in zip(train.features, train.x.T, query, strict=True):
        known = column[~np.isnan(column)]
        filled = np.nan_to_num([own, *column], nan=np.median(known) if len(known) else 0)
        own, *values = (Fraction(f"{value:.6f}") for value in filled)
        variance = np.mean((np.array(values) - np.mean(values)) ** 2)
        if variance:
            unit = variance if standardise and set(known) - {0, 1} else 1
            for i, value in enumerate(values):
                squares[i] += 2 * (value != own) if feature.levels else (value - own) ** 2 / unit
    return np.array(squares)


def exact_votes(squares, k):
    edge = sorted(squares)[k - 1]
    share = Fraction(k - int((squares < edge).sum()), int((squares == edge).sum()))
    return np.where(squares < edge, 1, np.where(squares == edge, share, 0))
