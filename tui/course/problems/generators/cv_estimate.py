"""The CV MSE, from each fold's squared misses."""

import numpy as np

from engine.assessment.validation import CvCurve
from tui.course.problems.single import Problem, table
from tui.draw import numbers


def make(rng: np.random.Generator) -> Problem:
    pairs = np.array([[1, 3], [0, 2], [2, 4], [1, 5], [1, 1], [3, 3], [0, 4]])
    squares = rng.permuted(rng.choice(pairs, 3, replace=False), axis=1) ** 2  # (folds, rows)
    each = squares.mean(axis=1)
    estimate = float(CvCurve.of(squares.reshape(1, -1).astype(np.float64)).error[0])
    rows = [[f"fold {i + 1}", *fold] for i, fold in enumerate(squares)]
    return Problem(
        ask="Three folds hold two rows each. Here are their squared misses when held out. "
        "What is the CV MSE?" + table(rows),
        answer=estimate,
        hint="Find each fold's MSE, then take the mean of the three.",
        working=[
            *(f"  fold {i + 1}: ({a} + {b}) / 2 = {each[i]:g}" for i, (a, b) in enumerate(squares)),
            f"  ({' + '.join(map(numbers.short, each))}) / 3 = {numbers.short(estimate, 3)}",
        ],
        slips=[
            (
                "took the best fold",
                each.min(),
                "That is only the luckiest fold. Every fold counts.",
            ),
            ("added the folds", each.sum(), "That is the sum of the folds' MSEs. Take their mean."),
            ("divided by the folds", squares.sum() / 3, "There are six rows, so divide by 6."),
            ("squared again", (squares**2).mean(), "These misses are already squared."),
        ],
    )
