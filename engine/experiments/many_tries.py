"""How far the best of many scores flatters its model, on real rows with sensible models."""

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix
from engine.data.dataset import Dataset
from engine.trees.growth import grow
from engine.trees.rules import Rules


def losses_of_tries(data: Dataset, tries: int, rng: np.random.Generator) -> Matrix:
    """(tries, rows): trees are fitted to half of the rows, and scored on each of the others.

    Each has its own leaf size, and its own draw of three predictors in every four.
    """
    fitted, scored = (data.rows(half) for half in np.array_split(rng.permutation(data.n), 2))
    losses = []
    for i in range(tries):
        columns = rng.permutation(data.p)[: max(1, 3 * data.p // 4)].tolist()
        with work.part(i, tries):
            tree = grow(fitted.columns(columns), Rules(min_leaf=int(rng.integers(2, 11))))
        losses.append(scored.losses(tree.predict(scored.x[:, columns])))
    return np.array(losses)


def winners_errors(losses: Matrix, rows: int, counts: Indices) -> Matrix:
    """(2, counts): the best of that many tries' error on the `rows` rows that picked it, and on
    the rest. Each is a mean over every run of rows and every run of tries, going round at the
    end. So all count equally, and with one try the two errors are the same."""
    tries, n = losses.shape
    score = losses[:, _runs(n, rows)].mean(axis=2)  # (tries, runs of rows)
    fresh = (losses.sum(axis=1, keepdims=True) - rows * score) / (n - rows)
    errors = []
    for count in counts:
        entered = _runs(tries, count)
        winners = np.take_along_axis(entered, score[entered].argmin(axis=1), axis=1)
        errors.append([np.take_along_axis(own, winners, axis=0).mean() for own in (score, fresh)])
    return np.array(errors).T


def _runs(n: int, length: int) -> Indices:
    """(n, length): run i starts at i."""
    return (np.arange(n)[:, None] + np.arange(length)) % n
