"""The Bayes error rate when X has three equally common values."""

import numpy as np

from tui.course.problems.single import Problem, table
from tui.draw import numbers


def make(rng: np.random.Generator) -> Problem:
    # In tenths. Each class is the likelier somewhere.
    tenths = rng.permutation(
        [rng.integers(1, 5), rng.integers(6, 10), rng.choice([1, 2, 3, 7, 8, 9])]
    )
    orange = tenths / 10
    wrong = 1 - np.maximum(orange, 1 - orange)
    rate = float(wrong.mean())
    one_class = "That rule says one class everywhere. Pick the likelier class at each X."
    return Problem(
        ask="X is 1, 2 or 3, equally often. The class is ● or ▲. What is the Bayes error rate?"
        + table([["X", 1, 2, 3], ["chance of ▲", *orange]]),
        answer=rate,
        hint="At each X, say the likelier class. How often is that wrong? Average the three.",
        working=[
            "At each X, the Bayes classifier is wrong whenever the less likely class turns up.",
            f"  ({' + '.join(map(numbers.short, wrong))}) / 3 = {numbers.short(rate, 3)}",
        ],
        slips=[
            ("gave the accuracy", 1 - rate, "That is how often the Bayes classifier is right."),
            ("did not average", wrong.sum(), "Each X has only a third of the rows. Divide by 3."),
            ("one class everywhere", orange.mean(), one_class),
            ("one class everywhere", 1 - orange.mean(), one_class),
        ],
    )
