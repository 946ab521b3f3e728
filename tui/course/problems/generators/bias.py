"""A method's squared bias at x₀, from four refits."""

import numpy as np

from tui.course.problems.single import Problem
from tui.course.refits import four_refits
from tui.draw.numbers import short


def make(rng: np.random.Generator) -> Problem:
    truth, predictions, (mean, bias, variance) = four_refits(rng)
    seen = int(mean + np.sign(bias))
    return Problem(
        ask=f"Four refits predict {', '.join(map(short, predictions))} at x₀. There f is {truth}, "
        f"and a new row has Y = {seen}. Estimate the squared bias.",
        answer=bias**2,
        hint="Average the predictions first. Bias is that mean's distance from the truth.",
        working=[
            f"  mean = {short(4 * mean)} / 4 = {short(mean)}",
            f"  bias² = ({short(mean)} − {truth})² = {short(bias**2)}",
            "The new Y plays no part in the bias.",
        ],
        slips=[
            ("measured from Y", (mean - seen) ** 2, "Y has noise in it. Measure from f."),
            ("not squared", bias, "That is the bias. Now square it."),
            ("squared first", variance + bias**2, "Average the predictions before you square."),
        ],
    )
