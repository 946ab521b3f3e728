"""The degree that the one-standard-error rule picks from a table of CV errors."""

import numpy as np

from engine.assessment.validation import CvCurve
from tui.course.problems.single import Problem, table


def make(rng: np.random.Generator) -> Problem:
    least, margin = int(rng.integers(15, 40)), int(rng.integers(4, 7))
    # From the simplest: some beyond the limit, some within it, the least, and a rise.
    beyond = margin + np.cumsum(rng.integers(1, 6, size=rng.integers(1, 4)))[::-1]
    within = np.sort(rng.choice(np.arange(1, margin), rng.integers(1, 3), replace=False))[::-1]
    error = least + np.array([*beyond, *within, 0, 1, margin - 1, margin + 2, 2 * margin])[:7]
    se = np.where(error == least, margin, margin + rng.integers(-1, 1, size=7))
    curve, degrees = CvCurve(error.astype(np.float64), se.astype(np.float64)), np.arange(1, 8)
    best, chosen = curve.best(simplest_first=True), curve.one_se(simplest_first=True)
    limit = least + margin
    return Problem(
        ask="Which degree does the one-standard-error rule pick?"
        + table([["degree", *degrees], ["CV MSE", *error], ["SE", *se]]),
        answer=chosen + 1,
        hint="Add the least CV MSE to its own SE. Which is the lowest degree within that limit?",
        working=[
            f"Degree {best + 1} has the least CV MSE. Add its SE to get the limit.",
            f"  {least} + {margin} = {limit}",
            f"The lowest degree within the limit is {chosen + 1}, with CV MSE {error[chosen]}.",
        ],
        slips=[
            (
                "took the least",
                best + 1,
                "That has the least CV MSE. A simpler one is close enough.",
            ),
            (
                "took the most flexible",
                degrees[error <= limit].max(),
                "That one is within the limit, but the rule wants the simplest that is.",
            ),
            ("beyond the limit", chosen, f"Its CV MSE is above the limit of {limit}."),
        ],
    )
