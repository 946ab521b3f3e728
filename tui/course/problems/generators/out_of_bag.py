"""One row's out-of-bag prediction, from four bootstrap samples."""

import numpy as np

from tui.course.problems.single import Problem, table
from tui.draw.numbers import short

_ROWS = np.array(list("ABCDE"))
_TREES = 4


def make(rng: np.random.Generator) -> Problem:
    while True:
        row = rng.choice(_ROWS)
        samples = np.sort(rng.choice(_ROWS, (_TREES, len(_ROWS))), axis=1)
        said = rng.choice(np.arange(2, 16), _TREES, replace=False)
        out = ~(samples == row).any(axis=1)
        if out.sum() == 2 and said[out].sum() != said[~out].sum():
            break
    answer, (first, second) = float(said[out].mean()), np.flatnonzero(out)
    rows = [
        ["tree", *range(1, _TREES + 1)],
        ["sample", *map("".join, samples)],
        [f"says for {row}", *said],
    ]
    return Problem(
        ask=f"Four bagged trees each predict a number for row {row}.{table(rows)}"
        f"What is the out-of-bag prediction for row {row}?",
        answer=answer,
        hint=f"Use only the trees whose sample has no {row} in it.",
        working=[
            f"Trees {first + 1} and {second + 1} never saw row {row}. Average what they say:",
            f"  ({said[first]} + {said[second]}) / 2 = {short(answer)}",
        ],
        slips=[
            ("every tree", float(said.mean()), f"That uses every tree, and some trained on {row}."),
            ("in the bag", float(said[~out].mean()), f"Those are the trees that did see {row}."),
        ],
    )
