"""The cut with the least RSS, among the four cuts of five rows."""

import numpy as np

from engine.data.dataset import Dataset, Variable
from engine.trees.cuts import score_cuts
from engine.trees.rules import Rules
from tui.course.problems.single import Problem, table
from tui.draw.numbers import fixed, short

_CLEAR_WIN = 3.0
"""The best cut wins by this much RSS, so that rough arithmetic finds it."""


def make(rng: np.random.Generator) -> Problem:
    while True:
        x = np.sort(rng.permutation(np.arange(1, 10))[:5]).astype(np.float64)
        y = rng.integers(1, 10, 5).astype(np.float64)
        data = Dataset(x[:, None], y, (Variable("X"),), Variable("Y"))
        cuts = score_cuts(data, 0, Rules(min_leaf=1))
        if np.diff(np.sort(cuts.score))[0] >= _CLEAR_WIN:
            break
    best, rows = cuts.best, [["X", *map(short, x)], ["Y", *map(short, y)]]
    scored = list(zip(cuts.s.tolist(), cuts.score.tolist(), strict=True))
    return Problem(
        f"Which cut X < s leaves the least RSS? Type s.{table(rows)}",
        float(cuts.s[best]),
        "There are four gaps to try. For each, add the RSS of the two sides about their own means.",
        [
            "Try the middle of each gap, and add the RSS of the two sides:",
            *(f"  X < {s:<3g}  RSS {fixed(rss, 1):>4}" for s, rss in scored),
            f"X < {cuts.s[best]:g} is best. Any s in that gap divides the rows in the same way.",
        ],
        [
            ("another gap", s, f"That leaves RSS {fixed(rss, 1)}. Another gap does better.")
            for i, (s, rss) in enumerate(scored)
            if i != best
        ],
        between=(float(x[best]), float(x[best + 1])),
    )
