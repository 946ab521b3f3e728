"""The chance that a small bootstrap sample leaves a given row out."""

import numpy as np

from engine.ensembles.averaging import chance_left_out
from tui.course.problems.single import Problem
from tui.draw.numbers import short


def make(rng: np.random.Generator) -> Problem:
    n = int(rng.integers(3, 7))
    answer = chance_left_out(n)
    return Problem(
        ask=f"A bootstrap sample is drawn from {n} rows. What is the chance that it leaves out "
        f"row {rng.integers(1, n + 1)}?",
        answer=answer,
        hint=f"Find the chance that one draw misses the row. All {n} draws must miss it.",
        working=[
            f"Each draw misses the row with chance {n - 1}/{n}, whatever was drawn before. There "
            f"are {n} draws, so multiply {n} such chances:",
            f"  ({n - 1}/{n})^{n} = {(n - 1) ** n}/{n**n} ≈ {short(answer, 3)}",
        ],
        slips=[
            ("one draw", 1 - 1 / n, f"That is for one draw, and the sample makes {n}."),
            ("drawn", 1 - answer, "That is the chance that the row is drawn at least once."),
            ("no replacement", 0.0, "Each row goes back after its draw, so some can be missed."),
        ],
    )
