"""One round of boosting, in one leaf."""

import numpy as np

from tui.course.problems.single import Problem, table
from tui.draw.numbers import short


def make(rng: np.random.Generator) -> Problem:
    rate, leaf = float(rng.choice([0.1, 0.2, 0.5])), int(rng.integers(2, 5))
    fit = rng.choice(np.arange(4, 10), 3, replace=False)
    residuals = leaf + rng.permutation([-3, 1, 2])
    y, answer = fit + residuals, float(fit[0] + rate * residuals.mean())
    rows = [["row", *"ABC"], ["y", *y], ["fit so far", *fit]]
    return Problem(
        ask=f"These rows share a leaf of the next boosted tree, and λ = {short(rate)}."
        f"{table(rows)}What is the fit for row A once that tree is added?",
        answer=answer,
        hint="The leaf predicts the mean of the three residuals. Add λ times that to A's fit.",
        working=[
            f"The residuals, y − fit, are {', '.join(map(str, residuals))}. The leaf predicts "
            f"their mean, {leaf}, and the fit moves by λ times that:",
            f"  {fit[0]} + {short(rate)} × {leaf} = {short(answer)}",
        ],
        slips=[
            ("no shrinkage", float(fit[0] + leaf), "That adds the whole tree. Shrink it by λ."),
            (
                "own residual",
                float(fit[0] + rate * residuals[0]),
                "That uses A's own residual. The leaf predicts the mean of all three.",
            ),
            (
                "fitted y",
                float(fit[0] + rate * y.mean()),
                "That fits the tree to y. It is fitted to the residuals, y − fit.",
            ),
        ],
    )
