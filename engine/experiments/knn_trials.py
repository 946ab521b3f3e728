"""Scoring KNN as k changes, and as its predictors are tampered with."""

from dataclasses import replace

import numpy as np

from engine import knn
from engine.arrays import Indices, Vector
from engine.data.dataset import Dataset, Variable


def errors_by_k(
    train: Dataset, scored: Dataset | Indices, ks: Indices, standardise: bool
) -> Vector:
    """Each k's error on some rows or, given each training row's fold, cross-validated."""
    most = int(ks.max())
    if not isinstance(scored, Dataset):
        return knn.cross_validate(train, scored, most, standardise).error[ks - 1]
    return scored.errors(knn.predict_every_k(train, scored.x, most, standardise)[ks - 1])


def stretched(rows: Dataset, predictor: int, factor: float) -> Dataset:
    """The same rows, with one predictor in a smaller unit."""
    return replace(rows, x=rows.x * np.where(np.arange(rows.p) == predictor, factor, 1.0))


def padded(rows: Dataset, extra: int, rng: np.random.Generator) -> Dataset:
    """With predictors of pure noise. From one seed, each stays the same as more are added."""
    features = (*rows.features, *(Variable(f"noise {j + 1}") for j in range(extra)))
    return replace(rows, x=np.hstack([rows.x, rng.random((extra, rows.n)).T]), features=features)
