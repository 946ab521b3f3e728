"""A KNN regression prediction from six rows."""

import numpy as np

from engine.data.dataset import Dataset, Variable
from engine.knn.votes import Voters
from tui.course.problems.single import Problem, table
from tui.draw.numbers import short


def make(rng: np.random.Generator) -> Problem:
    while True:
        problem = _draw(rng)
        # Otherwise a wrong method would be marked right.
        if all(value != problem.answer for _, value, _ in problem.slips):
            return problem


def _draw(rng: np.random.Generator) -> Problem:
    # Every row is a different distance from the query, so there are no ties.
    at = int(rng.integers(10, 20))
    x = np.sort(at + rng.choice(np.arange(1, 10), 6, replace=False) * np.resize([1, -1], 6))
    y = 3 * rng.choice(np.arange(1, 10), 6, replace=False)
    rows = Dataset(x[:, None].astype(float), y.astype(float), (Variable("X"),), Variable("Y"))
    near = Voters.of(rows, np.array([float(at)]), 3).rows
    answer = float(y[near].mean())
    return Problem(
        ask=f"With k = 3, what does KNN predict at X = {at}?" + table([["X", *x], ["Y", *y]]),
        answer=answer,
        hint=f"Find the three rows whose X is closest to {at}, then average their Y.",
        working=[
            f"The nearest rows have X = {', '.join(map(str, x[near]))}.",
            f"  Ŷ = ({' + '.join(map(str, y[near]))}) / 3 = {short(answer)}",
        ],
        slips=[
            ("one neighbour", y[near[0]], "That is the nearest row alone. Average three."),
            ("did not divide", y[near].sum(), "That is their total. Divide by k."),
            ("averaged X", x[near].mean(), "X picks the neighbours. Average their Y."),
            ("averaged every row", y.mean(), "That is the mean of all six. Use the nearest three."),
        ],
    )
