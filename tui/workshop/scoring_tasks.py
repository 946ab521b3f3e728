"""The checks of the exercises that score, vote and average."""

import itertools
from collections import Counter
from functools import partial
from typing import Any

import numpy as np

from engine import knn
from engine.assessment.validation import held_out_predictions
from engine.data.dataset import Dataset
from engine.experiments.bias_variance import decompose
from engine.trees import impurity
from tui.workshop.models import dataset, grown
from tui.workshop.task import Rng, Task, numbers, values

LABELS = ("a", "b", "c", "d", "yes", "no")
Labels = list[str]


def labels(rng: Rng, size: int) -> Labels:
    pool = (LABELS[:2], LABELS[:3], LABELS[:3], LABELS[4:], LABELS)[rng.integers(5)]
    return [pool[code] for code in numbers(rng, size, len(pool))]


def _paired(rng: Rng, size: int) -> list[Labels]:
    both = labels(rng, 2 * size)
    return [both[:size], both[size:]]


def _neighbourhood(rng: Rng, size: int) -> list[Any]:
    # Few distances tie on these scales, so the right vote is seldom in doubt.
    query, *points = (rng.integers(-9, 10, (size + 2, 2)) * rng.choice([1, 1, 10_000])).tolist()
    names, k = labels(rng, size + 1), int(rng.choice([1, 1, 2, 3, 5, 9]))
    return [points, names, query, min(k, size + 1)]


def _error_rate(truth: Labels, predictions: Labels) -> float:
    codes = np.unique([*truth, *predictions], return_inverse=True)[1].reshape(2, -1)
    return dataset(codes[0], codes[0], LABELS).error(codes[1])


def _vote(points: list[Any], names: Labels, query: list[float], k: int) -> str:
    levels, codes = np.unique(names, return_inverse=True)
    train = dataset(points, codes, tuple(levels))
    return str(levels[int(knn.predict(train, np.array([query], float), k, standardise=False)[0])])


def _winners(distances: Any, names: Labels, k: int) -> set[str]:
    """Every label that wins under some way of breaking ties, of distance or of votes."""
    edge = np.sort(distances)[k - 1]
    inside = [name for name, d in zip(names, distances, strict=True) if d < edge]
    level = [name for name, d in zip(names, distances, strict=True) if d == edge]
    winners = set()
    for extra in set(itertools.combinations(sorted(level), k - len(inside))):
        votes = Counter([*inside, *extra])
        winners |= {name for name in votes if votes[name] == max(votes.values())}
    return winners


def _distances(points: list[Any], query: list[float]) -> Any:
    return (np.subtract(points, query) ** 2).sum(axis=1)


def _judge_vote(got: Any, points: list[Any], names: Labels, query: list[float], k: int) -> str:
    winners = _winners(_distances(points, query), names, k)
    return "" if got in list(winners) else f"That label does not win among the nearest {k}."


def _bias_variance(predictions: list[float], truth: float) -> list[float]:
    return [float(term) for term in decompose(np.array(predictions, float), truth, axis=0)]


def _counts(names: Labels) -> Any:
    return np.array(list(Counter(names).values()))


def _gini(names: Labels) -> float:
    return float(impurity.gini(_counts(names)))


def _entropy(names: Labels) -> float:
    return float(impurity.entropy(_counts(names)))


def _split_gini(left: Labels, right: Labels) -> float:
    classes = sorted({*left, *right})
    counts = np.array([[side.count(name) for name in classes] for side in (left, right)])
    return impurity.weighted(impurity.gini, counts)


def _held_out_losses(fit: dict[str, int], rows: list[Any], y: list[float], folds: list[int]) -> Any:
    def predict(train: Dataset, x: Any) -> Any:
        return grown(train.x, train.y, fit["min_split"]).predict(x)

    data = dataset(rows, y)
    return data.losses(held_out_predictions(data, np.array(folds), predict))


def _mean_of_folds(fit: dict[str, int], rows: list[Any], y: list[float], folds: list[int]) -> float:
    sums = np.bincount(folds, _held_out_losses(fit, rows, y, folds))
    return float(np.mean(sums / np.bincount(folds)))


def _training_mse(fit: dict[str, int], rows: list[Any], y: list[float], _: object) -> float:
    data = dataset(rows, y)
    return data.error(grown(rows, y, fit["min_split"]).predict(data.x))


def _bag(fit: Any, rows: Any, y: Any, samples: Any, queries: Any, *, average: Any = np.mean) -> Any:
    trees = (grown(np.array(rows)[s], np.array(y)[s], fit["min_split"]) for s in samples)
    return average([tree.predict(np.array(queries, float)) for tree in trees], axis=0).tolist()


def _modelling(rng: Rng, size: int) -> list[Any]:
    """A way to fit, and rows with distinct x, so that their order cannot matter."""
    return [{"min_split": 4}, rng.permutation(2 * size)[:size, None].tolist(), values(rng, size)]


def _folds(rng: Rng, size: int) -> Any:
    return rng.permutation(np.arange(size) % rng.integers(2, 7)).tolist()


TASKS = {
    "mse": Task(
        lambda rng, size: values(rng, (2, size)),
        lambda y, predictions: dataset(y, y).error(np.array(predictions)),
        {
            "The residuals are not squared, so misses in opposite directions cancel.": (
                lambda y, p: np.subtract(y, p).mean()
            ),
            "That is the mean absolute miss. Square each miss instead.": (
                lambda y, p: np.abs(np.subtract(y, p)).mean()
            ),
            "That is the sum of the squares. Divide by the number of rows.": (
                lambda y, p: float((np.subtract(y, p) ** 2).sum())
            ),
            "That is the square root of the MSE. Leave the root out.": (
                lambda y, p: (np.subtract(y, p) ** 2).mean() ** 0.5
            ),
        },
    ),
    "error_rate": Task(
        _paired,
        _error_rate,
        {
            "That is the share that is right. Count the wrong ones.": (
                lambda a, b: 1 - _error_rate(a, b)
            ),
            "That is a count. Divide by the number of rows.": (
                lambda a, b: len(a) * _error_rate(a, b)
            ),
        },
    ),
    "knn_vote": Task(
        _neighbourhood,
        _vote,
        {
            "The farthest points are voting. Sort with the nearest first.": (
                lambda p, names, q, k: _winners(-_distances(p, q), names, k)
            ),
            "Only the nearest point has a say. Let k of them vote.": (
                lambda p, names, q, _: _winners(_distances(p, q), names, 1)
            ),
            "The differences are not squared, so they can cancel.": (
                lambda p, names, q, k: _winners(np.subtract(p, q).sum(axis=1), names, k)
            ),
        },
        _judge_vote,
        lambda got, winners: got in list(winners),
        [
            [[[1, 1], [5, 5]], ["a", "b"], [1, 1], 1],
            [[[1, 1], [1, 1], [1, 1], [5, 5]], ["a", "b", "b", "a"], [0, 0], 3],
            [[[0, 5], [3, 3]], ["a", "b"], [0, 0], 1],
        ],
    ),
    "bias_variance": Task(
        lambda rng, size: [values(rng, size + 1), int(rng.integers(-3, 10))],
        _bias_variance,
        {
            "The bias is not squared.": lambda p, f: [np.mean(p) - f, np.var(p)],
            "The variance is measured from the truth. Measure it from the mean prediction.": (
                lambda p, f: [(np.mean(p) - f) ** 2, np.mean(np.subtract(p, f) ** 2)]
            ),
            "Divide by n here, not n − 1, so that the two terms add up exactly.": (
                lambda p, f: [(np.mean(p) - f) ** 2, np.var(p, ddof=1)]
            ),
        },
    ),
    "gini": Task(
        lambda rng, size: [labels(rng, size)],
        _gini,
        {"That is Σ p², which measures purity. Take it from 1.": lambda names: 1 - _gini(names)},
    ),
    "entropy": Task(
        lambda rng, size: [labels(rng, size)],
        _entropy,
        {
            "The minus sign is missing.": lambda names: -_entropy(names),
            "That is in bits. Use the natural logarithm.": lambda n: _entropy(n) / np.log(2),
        },
    ),
    "split_gini": Task(
        lambda rng, size: [labels(rng, size + 1), labels(rng, int(rng.integers(1, size + 4)))],
        _split_gini,
        {
            "The impurity is not weighted. Weight each side by its rows.": (
                lambda a, b: (_gini(a) + _gini(b)) / 2
            ),
            "The impurities are added but not weighted. Weight each side by its share of rows.": (
                lambda a, b: _gini(a) + _gini(b)
            ),
        },
    ),
    "cross_validate": Task(
        lambda rng, size: [*_modelling(rng, size + 1), _folds(rng, size + 1)],
        lambda *arguments: float(_held_out_losses(*arguments).mean()),
        {
            "That is the training MSE: the model saw the rows that it is scored on.": _training_mse,
            "Each fold counts equally, though their sizes differ. Average over rows.": (
                _mean_of_folds
            ),
        },
    ),
    "bag": Task(
        lambda rng, size: [
            *_modelling(rng, size + 1),
            numbers(rng, (int(rng.integers(1, 6)), size + 1), size + 1),
            numbers(rng, (1 + size // 4, 1), 2 * size),
        ],
        _bag,
        {
            "The repeats were dropped from the samples. Keep them.": (
                lambda fit, x, y, samples, q: _bag(fit, x, y, [list(set(s)) for s in samples], q)
            ),
            "That is the median of the predictions. Bagging takes their mean.": (
                partial(_bag, average=np.median)
            ),
            "Every model was fitted to all the rows. Fit each to its own sample.": (
                lambda fit, x, y, _, q: _bag(fit, x, y, [list(range(len(y)))], q)
            ),
        },
    ),
}
