"""The RSS of one box, from its responses."""

import numpy as np

from engine.data.dataset import Dataset, Variable
from engine.trees.growth import tree_from_cuts
from tui.course.problems.single import Problem
from tui.draw.numbers import short


def make(rng: np.random.Generator) -> Problem:
    while True:
        y = rng.integers(1, 13, 4).astype(np.float64)
        residuals = y - y.mean()
        if y.sum() % 4 == 0 and np.abs(residuals).max() > 2:
            break
    data = Dataset(np.zeros((4, 1)), y, (Variable("X"),), Variable("Y"))
    rss = float(tree_from_cuts(data, []).loss[0])
    return Problem(
        f"A box holds four rows, with responses {', '.join(map(short, y))}. What is its RSS?",
        rss,
        "Find the mean. Square each row's distance from it, and add.",
        [
            f"The mean is {short(y.mean())}. The residuals are {', '.join(map(short, residuals))}. "
            "Square each, and add:",
            f"  {' + '.join(map(short, residuals**2))} = {short(rss)}",
        ],
        [
            (
                "not squared",
                0.0,
                "Unsquared, the residuals cancel in every box. Square them first.",
            ),
            ("absolute", np.abs(residuals).sum(), "That adds the distances. Add their squares."),
            ("mean", rss / 4, "That is the MSE. The RSS is the sum, so do not divide."),
            ("from zero", (y**2).sum(), "Subtract the mean from each response before squaring."),
        ],
    )
