"""Every cut that the grower weighs for one predictor at the root."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Vector
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.trees.criteria import criterion_for
from engine.trees.layer import Layer
from engine.trees.ledger import midpoints
from engine.trees.ranks import prepare
from engine.trees.rules import DEFAULT_RULES, Rules
from engine.trees.scan import Scan
from engine.trees.ties import TOLERANCE


@dataclass(frozen=True, eq=False)
class Cuts:
    s: Vector
    """The cuts that leave `min_leaf` rows on each side, rising. There may be none."""
    score: Vector
    """The two sides' total RSS, or rows times impurity."""
    unsplit: float
    """The same total before any cut."""

    @property
    def best(self) -> int:
        """The cut with the least score; the lower among equals."""
        return int((self.score <= self.score.min() + TOLERANCE * self.unsplit).argmax())


def score_cuts(data: Dataset, feature: int, rules: Rules = DEFAULT_RULES) -> Cuts:
    """Score the cuts of a quantitative predictor. For a deeper node, pass only its rows."""
    if data.features[feature].qualitative:
        name = data.features[feature].name
        raise InputError(f"'{name}' is qualitative, so it has groups of levels rather than cuts.")
    column = data.columns([feature])
    ranks = prepare(column)
    root = Layer.of(column, rules.criterion, np.arange(data.n), None, np.array([data.n]))
    unsplit = float(root.impurity[0])
    # Gains are shares of the impurity. A pure node has none, and all of its cuts score 0.
    scorer = criterion_for(root if unsplit else replace(root, impurity=np.ones(1)), rules.criterion)
    order, gains, permitted = Scan(scorer, ranks.bits, rules.min_leaf).score(ranks.values.T)
    x = column.x[order[0], 0]
    at = (permitted[0] & (data.n >= 2 * rules.min_leaf)).nonzero()[0]
    left_over = np.minimum(1 - gains[0, at] / scorer.whole[0], 1)
    left_over[left_over < 1e-14] = 0
    return Cuts(midpoints(x[at], x[at + 1]), unsplit * left_over, unsplit)
