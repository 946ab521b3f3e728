"""Importance by shuffling, for any model: only its estimates are needed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from engine import work
from engine.arrays import Matrix, Vector
from engine.assessment.scores import decide
from engine.data.dataset import Dataset

ROWS_SCORED = 2000
"""For each group. Fewer rows than this are shuffled several times, and more are sampled."""


def shuffled(data: Dataset, columns: Sequence[int], rng: np.random.Generator) -> Dataset:
    """These columns dealt out afresh among the rows. They stay in step with one another."""
    x = data.x.copy()
    x[:, columns] = rng.permutation(x[:, columns])
    return replace(data, x=x)


def rises_when_shuffled(
    estimate: Callable[[Matrix], Matrix],
    data: Dataset,
    rng: np.random.Generator,
    groups: Sequence[Sequence[int]] | None = None,
    rows: int = ROWS_SCORED,
) -> Vector:
    """The rise in MSE or error rate for each group of columns; by default, for each column.

    Nothing is refitted. It measures what helps on new rows only if the model never saw `data`.
    """
    groups = [[j] for j in range(data.p)] if groups is None else groups
    data = data.rows(rng.permutation(data.n)[:rows])
    turns, errors = max(1, rows // data.n), []
    for i, group in enumerate(groups):
        with work.part(i, len(groups)):
            x = np.vstack([shuffled(data, group, rng).x for _ in range(turns)])
            errors.append(data.losses(decide(estimate(x)).reshape(turns, -1)).mean())
    return np.asarray(np.array(errors) - data.error(decide(estimate(data.x))))
