"""What a tree of one split predicts for a new row: the mean of that row's box."""

import numpy as np

from engine.data.dataset import Dataset, Variable
from engine.trees.growth import tree_from_cuts
from tui.course.problems.single import Problem, table
from tui.draw.numbers import short


def make(rng: np.random.Generator) -> Problem:
    while True:
        x = rng.permutation(np.arange(1, 10))[:7].astype(np.float64)
        y = rng.integers(1, 20, 7).astype(np.float64)
        order = np.sort(x)
        few = int(rng.choice([3, 4]))
        s, new = order[few - 1] + 0.5, float(rng.choice(np.setdiff1d(np.arange(1, 10), x)))
        same = (x < s) == (new < s)
        data = Dataset(x[:, None], y, (Variable("X"),), Variable("Y"))
        answer = float(tree_from_cuts(data, [(0, 0, s)]).predict(np.array([[new]]))[0])
        slips = [
            ("other box", y[~same].mean(), f"That is the other box. Is {new:g} below {s:g}?"),
            ("all rows", y.mean(), "That is the mean of all seven. Use only the rows in its box."),
            ("sum", y[same].sum(), "That is the box's total. Divide by its number of rows."),
        ]
        if y[same].sum() % same.sum() == 0 and all(abs(v - answer) > 0.6 for _, v, _ in slips):
            break
    rows = [["X", *map(short, x)], ["Y", *map(short, y)]]
    side = f"X {'<' if new < s else '≥'} {s:g}"
    return Problem(
        f"A tree has one split, X < {s:g}, and these training rows. What does it predict at "
        f"X = {new:g}?{table(rows)}",
        answer,
        "Find the rows on the same side of the cut as the new one.",
        [
            f"X = {new:g} is in the box where {side}. The prediction is the mean Y in that box:",
            f"  ({' + '.join(map(short, y[same]))}) / {same.sum()} = {short(answer)}",
        ],
        slips,
    )
