"""The variance of the mean of correlated trees."""

import numpy as np

from engine.ensembles.averaging import variance_of_mean
from tui.course.problems.single import Problem
from tui.draw.numbers import short


def make(rng: np.random.Generator) -> Problem:
    variance, trees = int(rng.choice([10, 20, 40])), int(rng.choice([4, 5, 10]))
    rho = float(rng.choice([0.3, 0.4, 0.5, 0.6]))
    answer, shared = variance_of_mean(variance, rho, trees), rho * variance
    return Problem(
        ask=f"Each of {trees} trees has variance {variance}, and any two have correlation "
        f"ρ = {short(rho)}. What is the variance of their mean?",
        answer=answer,
        hint="The share ρ of the variance stays. Only the rest is divided by the number of trees.",
        working=[
            "The shared part stays whole, and the rest is averaged down:",
            "  ρσ² + (1 − ρ)σ² / B",
            f"  = {short(shared)} + {short(variance - shared)} / {trees} = {short(answer)}",
        ],
        slips=[
            ("independent", variance / trees, "That would be right for independent trees, ρ = 0."),
            ("floor only", shared, f"That is the limit with endless trees, and there are {trees}."),
            (
                "whole variance",
                shared + variance / trees,
                "Only the unshared part, (1 − ρ)σ², is divided by the number of trees.",
            ),
        ],
    )
