"""Sums of squares of responses that are in order of a predictor. Cut i falls after row i."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Vector


def residuals(y: Vector) -> Vector:
    """Measured from one of the rows, so that equal responses leave exactly nothing."""
    return np.asarray(y - y[0] - (y - y[0]).mean())


def leaves(y: Vector, cuts: Sequence[int]) -> list[Vector]:
    return np.split(y, sorted(cut + 1 for cut in cuts))


def leaf_means(y: Vector, cuts: Sequence[int]) -> Vector:
    """Each row's prediction."""
    return np.concatenate([np.full(len(leaf), leaf.mean()) for leaf in leaves(y, cuts)])


def rss(y: Vector, cuts: Sequence[int] = ()) -> float:
    return float(sum((residuals(leaf) ** 2).sum() for leaf in leaves(y, cuts)))


def drops(y: Vector, cuts: Sequence[int] = ()) -> Vector:
    """(n − 1,): how far each further cut would lower the RSS; 0 at the cuts that are made.

    In a leaf of n rows, that is (the sum of the residuals on its left)² × n / (n_left × n_right).
    """
    each = []
    for leaf in leaves(y, cuts):
        n, n_left = len(leaf), np.arange(1, len(leaf))
        each += [residuals(leaf).cumsum()[:-1] ** 2 * n / (n_left * (n - n_left)), np.zeros(1)]
    return np.concatenate(each[:-1])
