"""Finding the k training rows nearest to each query, a block of queries at a time."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.knn.distance import Term, terms

BLOCK = 40_000
"""Distances worked out at once: few enough to stay in the processor's cache."""


def search(
    train: Dataset, x: Matrix, k: int, standardise: bool
) -> Iterator[tuple[slice, Indices, Matrix]]:
    """Blocks of x, each with its neighbours (rows, k), nearest first, and squared distances."""
    if not 1 <= k <= train.n:
        raise InputError(f"k must be from 1 to the number of training rows, {train.n}, not {k}.")
    metric = terms(train, standardise)
    size = max(1, BLOCK // train.n)
    for start in range(0, len(x), size):
        work.report(start / len(x))
        block = slice(start, start + size)
        yield block, *_nearest(metric, x[block], np.arange(train.n), k, train.n)


def _nearest(
    metric: Sequence[Term], x: Matrix, rows: Indices, k: int, n: int
) -> tuple[Indices, Matrix]:
    """The k nearest among the training `rows`: (candidates,), or (queries, candidates)."""
    squared = np.zeros((len(x), rows.shape[-1]))
    with np.errstate(over="ignore"):
        for term in metric:
            squared += term.squared_gaps(x[:, term.column, None], rows)
    # A positive float's bits sort as the float does. Rounding off the last few and writing the row
    # number there makes one key: nearer first, then earlier among rows equal but for rounding.
    low_bits = (1 << max(16, n.bit_length())) - 1
    keys = squared.view(np.int64)
    keys += low_bits // 2
    keys &= ~low_bits
    keys |= rows
    if keys.shape[1] > 2 * k:
        keys.partition(k - 1, axis=1)
        keys = keys[:, :k]
    keys.sort(axis=1)
    return keys[:, :k] & low_bits, (keys[:, :k] & ~low_bits).view(np.float64)
