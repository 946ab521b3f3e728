"""What a split can do with the rows that lack its predictor."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Mask
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.trees.cuts import score_cuts
from engine.trees.rules import Rules


@dataclass(frozen=True, eq=False)
class Way:
    """The best split that sends the gaps one way."""

    s: float
    """The cut; infinite when the gaps are set apart."""
    goes_right: Mask
    means: tuple[float, float]
    rss: float


def ways_for_gaps(data: Dataset, j: int, rules: Rules) -> dict[str, Way]:
    """The three splits of predictor j that the grower weighs: gaps left, right, or apart."""
    x, gaps = data.x[:, j], np.isnan(data.x[:, j])
    if gaps.all() or not gaps.any():
        raise InputError(f"This needs some rows that have '{data.features[j].name}' and some not.")
    # A gap that stands in for the least value is left of every cut, and likewise on the right.
    stand_ins = {
        "left": np.where(gaps, np.nanmin(x), x),
        "right": np.where(gaps, np.nanmax(x), x),
        "apart": gaps.astype(np.float64),
    }
    ways = {}
    for name, column in stand_ins.items():
        cuts = score_cuts(replace(data.columns([j]), x=column[:, None]), 0, rules)
        if len(cuts.s):
            s = float(cuts.s[cuts.best])
            right = column >= s
            means = float(data.y[~right].mean()), float(data.y[right].mean())
            ways[name] = Way(np.inf if name == "apart" else s, right, means, cuts.score[cuts.best])
    if not ways:
        raise InputError(f"No split leaves {rules.min_leaf} rows on each side. Lower min_leaf.")
    return ways


def blanked(data: Dataset, j: int, count: int, among: str, rng: np.random.Generator) -> Dataset:
    """Rub out predictor j in `count` rows: drawn from all, or the third with low or high y."""
    if data.features[j].qualitative:
        raise InputError(f"'{data.features[j].name}' holds labels, and this needs numbers.")
    by_response, third = np.argsort(data.y, kind="stable"), max(1, data.n // 3)
    pool = {"all": by_response, "low": by_response[:third], "high": by_response[-third:]}[among]
    x = data.x.copy()
    x[rng.permutation(pool)[:count], j] = np.nan
    return replace(data, x=x)
