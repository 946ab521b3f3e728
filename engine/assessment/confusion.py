"""Which classes are mistaken for which."""

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.dataset import Dataset


def confusion_counts(data: Dataset, predictions: Vector) -> Indices:
    """(true class, predicted class). Rows of a class that the model never saw are left out."""
    k, known = data.classes, data.labels >= 0
    pairs = data.labels[known] * k + predictions[known].astype(np.intp)
    return np.bincount(pairs, minlength=k * k).reshape(k, k)


def class_scores(confusion: Indices) -> tuple[Vector, Vector]:
    """From counts (true, predicted): each class's error rate, and each label's share of hits."""
    right, rows, given = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    return (rows - right) / np.maximum(rows, 1), right / np.maximum(given, 1)
