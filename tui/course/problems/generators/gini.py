"""The Gini index of a split, with its two leaves weighted by their rows."""

import numpy as np

from engine.trees.impurity import error_rate, gini, weighted
from tui.course.problems.single import Problem, table
from tui.draw.numbers import short

_SIZES = ((5, 20), (10, 40), (10, 30), (4, 16), (5, 15))


def make(rng: np.random.Generator) -> Problem:
    while True:
        sizes = rng.permutation(_SIZES[rng.integers(len(_SIZES))])
        yes = rng.integers(0, sizes + 1)
        leaves = np.column_stack([yes, sizes - yes])
        each, answer = gini(leaves), weighted(gini, leaves)
        slips = [
            ("plain average", each.mean(), "Weight each leaf by its share of the rows."),
            ("sum", each.sum(), "Weight each leaf by its share of the rows before adding."),
            ("one class", answer / 2, "Add p(1 − p) for both classes, not just one."),
            ("before", float(gini(leaves.sum(axis=0))), "That is the box before the split."),
            ("error rate", weighted(error_rate, leaves), "That is the error rate. Use p(1 − p)."),
        ]
        if (10 * yes % sizes == 0).all() and all(abs(v - answer) > 0.012 for _, v, _ in slips):
            break
    rows = [["", "yes", "no"], ["left", *leaves[0]], ["right", *leaves[1]]]
    shares = leaves / sizes[:, None]
    terms = [f"{n}/{sizes.sum()} × {short(value)}" for n, value in zip(sizes, each, strict=True)]
    return Problem(
        f"A split makes these two leaves. What is its Gini index?{table(rows)}",
        answer,
        "With two classes, a leaf's Gini is 2p(1 − p). Weight each leaf by its rows.",
        [
            "With two classes, each leaf's Gini is 2p(1 − p):",
            *(
                f"  2 × {short(p)} × {short(q)} = {short(value)}"
                for (p, q), value in zip(shares, each, strict=True)
            ),
            "Weight each by its share of the rows:",
            f"  {' + '.join(terms)} = {short(answer, 4)}",
        ],
        slips,
    )
