"""Finding the k training rows nearest to each query, a block of queries at a time."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.knn.distance import Term, terms
from engine.knn.shortlist import Shortlist

Block: TypeAlias = Indices | slice

BLOCK = 40_000
"""Distances worked out at once: few enough to stay in the processor's cache."""
SHORTLIST_FROM = 1_000
"""With fewer training rows, measuring to every one of them is as quick."""


def search(
    train: Dataset, x: Matrix, k: int, standardise: bool
) -> Iterator[tuple[Block, Indices, Matrix]]:
    """Blocks of x, each with its neighbours (rows, k), nearest first, and squared distances."""
    if not 1 <= k <= train.n:
        raise InputError(f"k must be from 1 to the number of training rows, {train.n}, not {k}.")
    metric = terms(train, standardise)
    blocks, done = _candidates(train, metric, x, k), 0
    while done < len(x):
        work.report(done / len(x))
        with np.errstate(over="ignore"):
            np.setbufsize(512)  # With its usual 8,192, numpy copies short rows to broadcast them.
            block, rows = next(blocks)
            nearest, squared = _nearest(metric, x[block], rows, k, train.n)
        yield block, nearest, squared
        done += len(nearest)


def _candidates(
    train: Dataset, metric: Sequence[Term], x: Matrix, k: int
) -> Iterator[tuple[Block, Indices]]:
    if train.n > max(SHORTLIST_FROM, 20 * k) and len(x) >= 50:
        return Shortlist(train.x, metric, k).candidates(x)
    every_row, size = np.arange(train.n), max(1, BLOCK // train.n)
    return ((slice(start, start + size), every_row) for start in range(0, len(x), size))


def _nearest(
    metric: Sequence[Term], x: Matrix, rows: Indices, k: int, n: int
) -> tuple[Indices, Matrix]:
    """The k nearest among the training `rows`: (candidates,), or (queries, candidates)."""
    squared = np.zeros((len(x), rows.shape[-1]))
    for term in metric:
        squared += term.squared_gaps(x[:, term.column, None], rows)
    # A positive float's bits sort as the float does. Rounding off the last few and writing the row
    # number there makes one key: nearer first, then earlier among rows equal but for rounding.
    low_bits = (1 << max(16, n.bit_length())) - 1
    keys = squared.view(np.int64)
    keys += low_bits // 2
    keys &= ~low_bits
    keys |= rows
    unsigned = keys.view(np.uint64)  # A shortlist's padding, −1, is now the largest key.
    if keys.shape[1] > 2 * k:
        unsigned.partition(k - 1, axis=1)
        unsigned = unsigned[:, :k]
    unsigned.sort(axis=1)
    return keys[:, :k] & low_bits, (keys[:, :k] & ~low_bits).view(np.float64)
