"""The expected squared miss of one prediction, from f, f̂ and Var(ε)."""

import numpy as np

from engine.experiments.error_terms import ErrorTerms
from tui.course.problems.single import Problem


def make(rng: np.random.Generator) -> Problem:
    f, gap = int(rng.integers(10, 30)), int(rng.choice([-5, -4, -3, 3, 4, 5]))
    guess, noise = f - gap, int(rng.choice([2, 3, 6, 7]))
    # Two equally likely values of Y are enough to have this mean and variance.
    y = f + np.sqrt(noise) * np.array([-1, 1])
    terms = ErrorTerms.of(f, np.array([float(guess)]), y)
    reducible, total = round(terms.reducible), round(terms.squared_miss)
    return Problem(
        ask=f"At some X, the true f is {f} and your model predicts {guess}. Var(ε) is {noise}. "
        "What is the expected squared miss on a new row with that X?",
        answer=total,
        hint="Add the reducible error, (f − f̂)², to the irreducible error.",
        working=[
            f"  reducible   = ({f} − {guess})² = {reducible}",
            f"  irreducible = Var(ε) = {noise}",
            f"  total       = {reducible} + {noise} = {total}",
        ],
        slips=[
            ("left out the noise", reducible, "That is the reducible part. Add the noise's."),
            ("gap not squared", abs(gap) + noise, "Square the gap between f and f̂ first."),
            ("squared Var(ε)", reducible + noise**2, "Var(ε) is an average of squares already."),
        ],
    )
