"""A regression tree's α, as scikit-learn's ccp_alpha or as rpart's cp."""

import numpy as np

from engine.trees.costs import ccp_alpha, complexity_parameter
from tui.course.problems.single import Problem
from tui.draw.numbers import short


def make(rng: np.random.Generator) -> Problem:
    n, root = rng.choice([100, 200, 400, 500, 800, 1000], 2, replace=False).tolist()
    alpha = int(rng.choice([4, 8, 12, 20]))
    choices = [
        ("scikit-learn's ccp_alpha", n, "the number of rows", ccp_alpha(alpha, n)),
        ("rpart's cp", root, "the root's RSS", complexity_parameter(alpha, root)),
    ]
    (name, unit, unit_name, answer), (other, *_, mixed_up) = choices[:: rng.choice([1, -1])]
    return Problem(
        f"A regression tree on {n:,} rows has RSS {root:,} at its root. You chose α = {alpha}. "
        f"What is that as {name}?",
        answer,
        "scikit-learn prunes by the MSE. rpart measures the RSS as a share of the root's.",
        [f"For {name}, divide α by {unit_name}:", f"  {alpha} / {unit:,} = {short(answer)}"],
        [
            ("other program", mixed_up, f"That is {other}."),
            ("unchanged", alpha, "The loss is scaled down there, so α must be scaled with it."),
            ("multiplied", alpha * unit, "The loss is divided there, so divide α too."),
        ],
    )
