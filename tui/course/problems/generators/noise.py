"""One row's ε, from its X and Y and a straight f."""

import numpy as np

from tui.course.problems.single import Problem


def make(rng: np.random.Generator) -> Problem:
    start, slope, x = (int(value) for value in rng.integers(2, 6, size=3))
    f = start + slope * x
    y = f + int(rng.choice([-4, -3, -2, -1, 1, 2, 3]))
    return Problem(
        ask=f"Suppose f(X) = {start} + {slope}X. A row has X = {x} and Y = {y}. What is its ε?",
        answer=y - f,
        hint="Work out f(X) first. Then ε is what you must add to it to reach Y.",
        working=[
            f"  f({x}) = {start} + {slope} × {x} = {f}",
            f"  ε = Y − f(X) = {y} − {f} = {y - f}",
        ],
        slips=[
            ("wrong sign", f - y, "Check the sign: ε = Y − f(X), so it is negative below f."),
            ("gave f(X)", f, "That is f(X). How far is Y from it?"),
        ],
    )
