"""The MSE of four predictions."""

import numpy as np

from engine.data.dataset import Dataset, Variable
from tui.course.problems.single import Problem, table
from tui.draw import numbers


def make(rng: np.random.Generator) -> Problem:
    predicted = rng.integers(5, 15, size=4)
    # One miss is large and they differ in sign, so that no slip gives the right answer.
    misses = rng.permutation(
        [rng.integers(3, 5), -rng.integers(1, 4), *rng.integers(-2, 3, size=2)]
    )
    y, squares = predicted + misses, misses**2
    rows = Dataset(np.empty((4, 0)), y.astype(np.float64), (), Variable("Y"))
    mse = rows.error(predicted.astype(np.float64))
    return Problem(
        ask="What is the MSE of these predictions?"
        + table([["Y", *y], ["prediction", *predicted]]),
        answer=mse,
        hint="Find each miss, square it, and take the mean of the four squares.",
        working=[
            f"  misses:  {', '.join(map(str, misses))}",
            f"  squares: {' + '.join(map(str, squares))} = {squares.sum()}",
            f"  MSE = {squares.sum()} / 4 = {numbers.short(mse)}",
        ],
        slips=[
            (
                "did not divide",
                squares.sum(),
                "That is the sum of the squares. Now take their mean.",
            ),
            (
                "did not square",
                np.abs(misses).mean(),
                "That is the mean miss. Square each one first.",
            ),
            (
                "kept the signs",
                misses.mean(),
                "Unsquared misses cancel out. Square each one first.",
            ),
            ("squared the mean", misses.mean() ** 2, "Square first, and average afterwards."),
        ],
    )
