"""Running means and votes, which trees add to one at a time."""

import numpy as np

from engine.arrays import Indices, Vector


class _Mean:
    """Each row's mean over the trees that have predicted it so far; NaN before the first."""

    def __init__(self, n: int) -> None:
        self.totals, self.trees = np.zeros(n), np.zeros(n)
        self.verdict = np.full(n, np.nan)

    def add(self, rows: Indices, predictions: Vector) -> None:
        self.totals[rows] = totals = self.totals[rows] + predictions
        self.trees[rows] = trees = self.trees[rows] + 1
        self.verdict[rows] = totals / trees


class _Vote:
    """The same for a majority vote. A level vote goes to the first label."""

    def __init__(self, n: int, classes: int) -> None:
        self.classes = classes
        self.votes, self.most = np.zeros(n * classes, dtype=np.int32), np.zeros(n, dtype=np.int32)
        self.verdict = np.full(n, np.nan)

    def add(self, rows: Indices, predictions: Vector) -> None:
        cells = rows * self.classes + predictions.astype(np.intp)
        self.votes[cells] = votes = self.votes[cells] + 1
        # Only the class just voted for can take the lead.
        most, verdict = self.most[rows], self.verdict[rows]
        leads = (votes > most) | ((votes == most) & (predictions < verdict))
        self.verdict[rows] = np.where(leads, predictions, verdict)
        self.most[rows] = np.maximum(votes, most)


def new_poll(n: int, classes: int) -> _Mean | _Vote:
    return _Vote(n, classes) if classes else _Mean(n)
