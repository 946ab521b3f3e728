"""The error rate of a threshold on eight rows."""

import numpy as np

from tui.course.problems.single import Problem, table
from tui.draw import numbers
from tui.draw.roles import MARKS


def make(rng: np.random.Generator) -> Problem:
    x, below = np.arange(1, 9), int(rng.integers(3, 6))
    threshold, said = below + 0.5, x > below
    # Mistakes of both kinds, and fewer than half in all.
    low, high = rng.choice(x[~said], 1), rng.choice(x[said], rng.integers(1, 3), replace=False)
    wrong = np.isin(x, [*low, *high])
    marks = [MARKS[int(code)] for code in said != wrong]
    rate, count = float(wrong.mean()), int(wrong.sum())
    one_kind = "Count both kinds of mistake: ● called ▲, and ▲ called ●."
    return Problem(
        ask=f"A rule says ▲ when X ≥ {threshold}, and ● otherwise. What is its error rate here?"
        + table([["X", *x], ["true class", *marks]]),
        answer=rate,
        hint="Count the rows whose class is not what the rule says, and divide by all the rows.",
        working=[
            f"The rule is wrong at X = {', '.join(map(str, x[wrong]))}.",
            f"  {count} / 8 = {numbers.percent(rate)}",
        ],
        slips=[
            ("gave the accuracy", 1 - rate, "That is the share it gets right."),
            ("gave the count", count, "That is the number of mistakes. Divide it by the rows."),
            ("one kind of mistake", len(low) / 8, one_kind),
            ("one kind of mistake", len(high) / 8, one_kind),
        ],
    )
