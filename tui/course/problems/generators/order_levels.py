"""Order four levels by mean, cut the order, and find what a leaf predicts."""

import numpy as np

from engine.trees.contenders import Levels
from tui.course.problems.single import Problem, table
from tui.draw.numbers import short

_NAMES = "ABCD"


def make(rng: np.random.Generator) -> Problem:
    # A's partner is never B, so that cutting the table's own order gives another answer.
    partner = int(rng.integers(2, 4))
    group = np.isin(np.arange(4), (0, partner))
    low, high = (rng.choice(values, 2, replace=False) for values in ([2, 4, 6], [13, 15, 17]))
    means, n = np.empty(4), rng.integers(2, 9, size=4).astype(np.float64)
    means[group], means[~group] = (low, high) if rng.integers(2) else (high, low)
    n[0] = rng.choice([2, 3, 4, 6, 7, 8])
    n[partner] = 10 - n[0]
    levels = Levels(np.arange(4), n, means)
    answer = float(levels.sides(group)[1])
    order = ", ".join(_NAMES[code] for code in levels.by_mean().codes)
    rows = [["town", *_NAMES], ["rows", *map(short, n)], ["mean", *map(short, means)]]
    terms = " + ".join(f"{short(n[i])} × {short(means[i])}" for i in (0, partner))
    return Problem(
        ask="A tree sorts these towns by mean, and its best cut leaves two on each side."
        f"{table(rows)}What does the leaf that holds town A predict?",
        answer=answer,
        hint="Find which town lands beside A. The leaf predicts the mean of all their rows.",
        working=[
            f"By mean, the order is {order}. So A shares its leaf with {_NAMES[partner]}, and the "
            "leaf predicts the mean of their 10 rows:",
            f"  ({terms}) / 10 = {short(answer)}",
        ],
        slips=[
            (
                "unweighted",
                float(means[group].mean()),
                "Those are the right towns, but the one with more rows counts for more.",
            ),
            (
                "unsorted",
                float(levels.sides(levels.cuts[1])[1]),
                "That pairs A with B. The names have no order: sort by mean first.",
            ),
            ("own mean", float(means[0]), "That is A alone. Its leaf holds another town too."),
        ],
    )
