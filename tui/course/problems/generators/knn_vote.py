"""KNN's estimate of a class's chance, from seven rows and one predictor."""

import numpy as np

from engine.data.dataset import Dataset, Variable
from engine.knn.votes import Voters
from tui.course.problems.single import Problem, table
from tui.draw.roles import MARKS


def make(rng: np.random.Generator) -> Problem:
    query, k = int(rng.integers(10, 20)), int(rng.choice([3, 5]))
    # The distances all differ, so that the neighbours are beyond doubt.
    gaps = rng.choice(np.arange(1, 10), 7, replace=False) * rng.permutation(
        [1, 1, 1, 1, -1, -1, -1]
    )
    x, y = np.sort(query + gaps), rng.permutation([0, 0, 0, 1, 1, 1, 1])
    features, target = (Variable("X"),), Variable("Y", tuple(MARKS[:2]))
    rows = Dataset(x[:, None].astype(np.float64), y.astype(np.float64), features, target)
    nearest = Voters.of(rows, np.array([float(query)]), k).rows
    votes = int(y[nearest].sum())
    return Problem(
        ask=f"With k = {k}, what does KNN estimate as the chance of ▲ at X = {query}?"
        + table([["X", *x], ["class", *(MARKS[code] for code in y)]]),
        answer=votes / k,
        hint=f"Find the {k} values of X closest to {query}, on either side. What share are ▲?",
        working=[
            f"The {k} nearest to {query}:",
            *(f"  X = {x[i]}, {abs(x[i] - query)} away: {MARKS[y[i]]}" for i in nearest),
            f"  chance of ▲ = {votes} / {k} = {votes / k:.0%}",
        ],
        slips=[
            ("the other class", 1 - votes / k, "That is the share of ●."),
            ("gave the count", votes, f"That is the number of votes for ▲. Divide it by {k}."),
            ("used every row", y.mean(), f"Only the {k} nearest rows get a vote."),
        ],
    )
