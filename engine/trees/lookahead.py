"""Choosing a split with the next ones in mind, which the greedy rule never does."""

import numpy as np

from engine import work
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.trees.cuts import Cut, score_cuts
from engine.trees.rules import Rules

MOST_FIRST_CUTS = 2000


def best_two_levels(data: Dataset, rules: Rules) -> list[Cut]:
    """The first cut, and one cut in each of its sides, that leave the least impurity together."""
    if data.n < rules.min_split:
        return []
    firsts = [(j, float(s)) for j in range(data.p) for s in score_cuts(data, j, rules).s]
    if len(firsts) > MOST_FIRST_CUTS:
        raise InputError(
            f"Looking ahead from {len(firsts):,} cuts is too much work. "
            f"Use data with at most {MOST_FIRST_CUTS:,}."
        )
    least, best = np.inf, []
    for done, (j, s) in enumerate(firsts):
        work.report(done / len(firsts))
        below = data.x[:, j] < s
        left, left_cuts = _best_cut(data.rows(below), 1, rules)
        right, right_cuts = _best_cut(data.rows(~below), 2, rules)
        if left + right < least:
            least, best = left + right, [(0, j, s), *left_cuts, *right_cuts]
    return best


def _best_cut(rows: Dataset, node: int, rules: Rules) -> tuple[float, list[Cut]]:
    """The least impurity that one cut leaves in a node, and that cut if any is allowed."""
    scored = [score_cuts(rows, j, rules) for j in range(rows.p)]
    found = [
        (float(cuts.score[cuts.best]), [(node, j, float(cuts.s[cuts.best]))])
        for j, cuts in enumerate(scored)
        if len(cuts.s) and rows.n >= rules.min_split
    ]
    return min(found, default=(scored[0].unsplit, []))
