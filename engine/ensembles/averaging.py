"""What averaging trees can do: the rows that a bootstrap misses, and the variance left."""

import numpy as np

from engine import work
from engine.data.dataset import Dataset
from engine.ensembles.forest import Forest, each_prediction, grow_forest
from engine.errors import InputError

_TREES = 30
_ROWS_SCORED = 500


def chance_left_out(n: int) -> float:
    """The chance that n draws with replacement all miss a given one of n rows."""
    return (1 - 1 / n) ** n


def variance_of_mean(variance: float, correlation: float, count: int) -> float:
    """Of `count` predictions, each of this variance, with this correlation between any two."""
    return correlation * variance + (1 - correlation) * variance / count


def single_tree_error(forest: Forest) -> float:
    """The mean loss of one tree on a row that it left out; NaN if no row was left out."""
    data, total = forest.data, 0.0
    for drawn, said in zip(forest.samples, each_prediction(forest.trees, data.x), strict=True):
        total += data.losses(said)[drawn == 0].sum()
    return float(total / count) if (count := (forest.samples == 0).sum()) else np.nan


def tree_correlation(data: Dataset, m: int, rng: np.random.Generator) -> float:
    """ρ: the correlation, over training sets, of two trees of one forest at one place.

    It is the share of a tree's variance that comes from the training set, and not from the tree's
    own draws. Thirds of the rows stand in for independent training sets: two grow a forest each,
    and both predict the third. A class counts as a 0/1 prediction for each class.
    """
    if data.n < 6:
        raise InputError("Measuring the correlation between trees needs at least 6 rows.")
    thirds = [data.rows(rows) for rows in np.array_split(rng.permutation(data.n), 3)]
    forests = []
    for i, third in enumerate(thirds):
        with work.part(i, 3):
            forests.append(grow_forest(third, rng, _TREES, m))
    between = within = 0.0
    for i, third in enumerate(thirds):
        x = third.x[:_ROWS_SCORED]
        # (2 forests, trees, rows)
        said = np.array([list(each_prediction(forests[i - k].trees, x)) for k in (1, 2)])
        for values in (said == code for code in range(data.classes)) if data.classes else [said]:
            own = values.var(axis=1, ddof=1).mean(axis=0).sum()
            # A forest's mean still holds 1/B of its trees' own variance.
            between += values.mean(axis=1).var(axis=0, ddof=1).sum() - own / _TREES
            within += own
    between = max(between, 0.0)
    return float(between / (between + within)) if between else 0.0
