"""One run of BART's sampler, with the priors of Chipman, George and McCulloch (2010)."""

from statistics import NormalDist

import numpy as np

from engine import work
from engine.arrays import Indices, Records, Vector
from engine.data.dataset import Dataset, Variable
from engine.ensembles.bart.nudging import CELL, MOVE, PLACES, State, nudge, redraw_scores
from engine.ensembles.forest import check_tree_count
from engine.errors import InputError
from engine.smoothers.least_squares import Linear
from engine.trees.growth import EFFORT
from engine.trees.nodes import NODE, SIDE, by_column
from engine.trees.tree import Tree

MOST_CUTS = 100
MIN_LEAF = 5
MAX_CELLS = 10**9
"""The most trees times rows."""
_NOISE_WEIGHT = 3
"""The prior on Var(ε) counts as this many rows."""
_CHI_SQUARED_TENTH = 0.584374
"""One χ² value in ten, with that many degrees of freedom, is below this."""


class Chain:
    """The fit is `centre` + `scale` × the sum of the trees. For two classes, Φ of that is the
    chance of the second."""

    def __init__(
        self, data: Dataset, rng: np.random.Generator, trees: int, min_leaf: int = MIN_LEAF
    ) -> None:
        _check(data, trees)
        self.data, self._rng = data, rng
        if data.classes:
            self.centre, self.scale = NormalDist().inv_cdf((data.y.sum() + 0.5) / (data.n + 1)), 1.0
            self._scores, self.noise = np.full(data.n, self.centre), 1.0
        else:
            self.centre, self.scale = float(data.y.mean()), float(np.ptp(data.y)) or 1.0
            self._scores = (data.y - self.centre) / self.scale
            self.noise = _rough_noise(data, self._scores)
        # Nine times in ten, the prior expects less noise than a straight line leaves.
        self._prior_rss = self.noise * _CHI_SQUARED_TENTH
        # And it puts the sum of the trees, 19 times in 20, within the response's range, or ±3.
        leaf_variance = ((3.0 if data.classes else 0.5) / 2) ** 2 / trees
        nodes = np.zeros((trees, PLACES), NODE)
        nodes["left"], nodes["n"][:, 0] = -1, data.n
        self.state = State(
            by_column(data.x, data.features), *_rules(data), int(min_leaf), leaf_variance, nodes,
            reach=np.ones(trees, np.intp),
            leaf_of=np.zeros((trees, data.n), np.uint8),
            residuals=np.zeros(data.n) if data.classes else self._scores.copy(),
            moves=np.zeros(trees, MOVE),
            cell_of=np.zeros(data.n, np.uint8),
            cells=np.zeros(2 * PLACES, CELL),
        )  # fmt: skip

    @property
    def fitted(self) -> Vector:
        """The present fit to the training rows."""
        fit = self._scores - self.state.residuals
        return np.asarray(fit if self.data.classes else self.centre + self.scale * fit)

    @property
    def noise_sd(self) -> float:
        return float(self.scale * np.sqrt(self.noise))

    def nudge(self, start: int, stop: int) -> None:
        """Give these trees a turn each. `state.moves` then says what they tried."""
        nudge(self.state, start, stop, self.noise, self._rng)

    def sweep(self) -> None:
        """Give every tree a turn, and then draw the noise."""
        trees, at_once = len(self.state.trees), 1 + EFFORT // self.data.n
        if self.data.classes:
            redraw_scores(self._scores, self.state.residuals, np.array(self.data.y), self._rng)
        for start in range(0, trees, at_once):
            work.report(start / trees)
            self.nudge(start, min(start + at_once, trees))
        if not self.data.classes:
            self.draw_noise()

    def draw_noise(self) -> None:
        rss = self._prior_rss + float(np.square(self.state.residuals).sum())
        self.noise = rss / self._rng.chisquare(_NOISE_WEIGHT + self.data.n)

    def packed(self, trees: slice = slice(None)) -> tuple[Records, Indices]:
        """The trees' nodes end to end, with no unused places, and where each root is."""
        nodes = self.state.trees[trees, : self.state.reach.max()]
        used = nodes["n"] > 0
        tree, place = used.nonzero()
        kept, number = nodes[tree, place], used.cumsum(axis=1) - 1
        kept["left"] = np.where(kept["left"] < 0, -1, number[tree, kept["left"]])
        return kept, np.flatnonzero(place == 0)

    def tree(self, b: int) -> Tree:
        """Tree b as it is now, with its leaves in the response's units. It has no impurities."""
        nodes = self.packed(slice(b, b + 1))[0]
        nodes["prediction"] *= self.scale
        return Tree(nodes, self.state.sides, None, self.data.features, Variable("part"))


def _rules(data: Dataset) -> tuple[Records, Indices, Records]:
    """The splits on offer. A label's are one level against the rest. A number's are up to 100 cuts
    at evenly spaced ranks; if it has gaps, with those sent each way, or set apart."""
    sides = np.zeros(max(len(feature.levels) for feature in data.features) + 1, SIDE)
    sides["level"] = np.arange(len(sides))
    offered = []
    for j, (feature, x) in enumerate(zip(data.features, data.x.T, strict=True)):
        values, has_gaps = np.unique(x[~np.isnan(x)]), bool(np.isnan(x).any())
        if feature.qualitative:
            rules = np.zeros(len(values) * (len(values) > 1), NODE)
            rules["threshold"], rules["missing_right"] = np.nan, True
            rules["first_level"] = values[: len(rules)]
            rules["last_level"] = rules["first_level"] + 1
        else:
            count = min(MOST_CUTS, max(0, len(values) - 1))
            above = (np.arange(count) + 0.5) * (len(values) - 1) // max(count, 1) + 1
            low, high = values[above.astype(np.intp) - 1], values[above.astype(np.intp)]
            rules = np.zeros(count, NODE)
            rules["threshold"] = np.maximum(low / 2 + high / 2, np.nextafter(low, np.inf))
            rules["slack"] = high / 2 - low / 2
            # Where there were no gaps, a new one goes the way that the median does.
            rules["missing_right"] = rules["threshold"] <= (np.nanmedian(x) if count else 0)
            if has_gaps and len(values):
                rules = np.concatenate([rules, rules, np.zeros(1, NODE)], dtype=NODE)
                rules["met_missing"], rules["threshold"][-1] = True, np.inf
                rules["missing_right"] = np.arange(len(rules)) >= count
        rules["feature"] = j
        offered += [rules] * bool(len(rules))
    if not offered:
        raise InputError("BART needs a predictor that has two different values.")
    return np.concatenate(offered, dtype=NODE), np.cumsum([0, *map(len, offered)]), sides


def _rough_noise(data: Dataset, y: Vector) -> float:
    """What a straight line in the numbers leaves, or all the variance if the rows are too few."""
    numbers = data.columns([j for j, f in enumerate(data.features) if not f.qualitative])
    variance = float(y.var())
    if 0 < numbers.p < data.n / 2:
        x = numbers.filled(numbers.x).clip(-1e300, 1e300)  # So that a mean cannot overflow.
        rss = float(np.square(y - Linear.fit(x, y).predict(x)).sum())
        variance = rss / (data.n - numbers.p - 1)
    return max(variance, 1e-12)


def _check(data: Dataset, trees: int) -> None:
    check_tree_count(trees)
    if data.classes > 2:
        raise InputError(
            f"BART handles two classes, but '{data.target.name}' has {data.classes}. "
            "A forest or boosting handles any number."
        )
    if trees * max(data.n, PLACES * NODE.itemsize) > MAX_CELLS:
        raise InputError(f"{trees:,} trees on {data.n:,} rows is too much for BART. Use fewer.")
