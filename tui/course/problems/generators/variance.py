"""A method's variance at x₀, from four refits."""

import numpy as np

from tui.course.problems.single import Problem
from tui.course.refits import four_refits
from tui.draw.numbers import short


def make(rng: np.random.Generator) -> Problem:
    truth, predictions, (mean, bias, variance) = four_refits(rng)
    squares = " + ".join(short((value - mean) ** 2) for value in predictions)
    return Problem(
        ask=f"Four refits predict {', '.join(map(short, predictions))} at x₀, where f is {truth}. "
        "What is their variance? (Divide by 4.)",
        answer=variance,
        hint="Find the predictions' mean, then average their squared distances from it.",
        working=[
            f"  mean = {short(4 * mean)} / 4 = {short(mean)}",
            f"  ({squares}) / 4 = {short(variance)}",
            "f plays no part in the variance.",
        ],
        slips=[
            ("measured from f", variance + bias**2, "Measure from their own mean, not from f."),
            ("did not divide", 4 * variance, "That is the sum of the squares. Take their mean."),
            ("divided by 3", 4 * variance / 3, "Here we take a plain mean: divide by 4."),
        ],
    )
