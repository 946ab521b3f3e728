"""How mixed a node's classes are. Counts (..., classes) go in; shares work just as well."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from engine.arrays import Indices, Matrix, Vector

Counts: TypeAlias = Matrix | Indices

_TINY = np.finfo(np.float64).tiny


def gini(counts: Counts) -> Vector:
    """Σ p(1 − p)."""
    p = _shares(counts)
    return np.asarray((p * (1 - p)).sum(axis=-1))


def entropy(counts: Counts) -> Vector:
    """−Σ p ln p. An absent class adds nothing."""
    p = _shares(counts)
    return np.asarray(0.0 - (p * np.log(p + _TINY)).sum(axis=-1))


def error_rate(counts: Counts) -> Vector:
    """1 − max p."""
    return np.asarray(1 - _shares(counts).max(axis=-1))


IMPURITIES: dict[str, Callable[[Counts], Vector]] = {
    "gini": gini,
    "entropy": entropy,
    "error": error_rate,
}


def weighted(impurity: Callable[[Counts], Vector], leaves: Counts) -> float:
    """The impurity of a tree from its leaves' counts (leaves, classes), weighted by their rows."""
    return float(np.average(impurity(leaves), weights=leaves.sum(axis=1)))


def gain(impurity: Callable[[Counts], Vector], leaves: Counts) -> float:
    """How far splitting one box into these leaves lowers its impurity, less any rounding error."""
    return round(float(impurity(leaves.sum(axis=0))) - weighted(impurity, leaves), 12)


def _shares(counts: Counts) -> Matrix:
    return np.asarray(counts / np.maximum(np.sum(counts, axis=-1, keepdims=True), _TINY))
