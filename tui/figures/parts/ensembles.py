"""Figures that fit many trees: a forest, or boosted trees."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Matrix
from engine.data.worlds import Curve, Mixture
from engine.ensembles.boosting import BOOSTING_RULES, Boosted, boost
from engine.ensembles.forest import FOREST_RULES, Forest, default_features_per_split, grow_forest
from engine.ensembles.tuning import FoldBoosting
from engine.trees.growth import Presorted
from engine.trees.rules import Rules
from tui.draw.axis import Axis
from tui.draw.canvas import Pane
from tui.draw.chart import Chart
from tui.figures.core.figure import Figure, View
from tui.figures.core.settings import setting
from tui.figures.parts.sampled import Sampled
from tui.figures.parts.values import error_name

Stages = Callable[[Matrix], Matrix]
"""Predictions (steps, rows) for x (rows, p)."""

_ROUND = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
_CELLS_AT_ONCE = 2000


def tree_counts(total: int) -> Indices:
    """How many trees each step has: one more at a time up to ten, and then round numbers."""
    counts = [*range(1, 10), *(lead * 10**power for power in range(3) for lead in _ROUND)]
    return np.array([*(count for count in counts if count < total), total])


@dataclass(frozen=True)
class Ensemble(Sampled):
    # A resample of real rows would repeat some, and leak them into the out-of-bag rows or folds.
    CROSS_VALIDATES = True

    trees: int = setting(100, "The number of trees.", within=(1, 2000), among=(100, 500), key="a")
    min_leaf: int = setting(
        0, "The fewest rows in a leaf; 0 for 1 in a forest and 10 in boosting.", within=(0, 1000)
    )

    @property
    def floor(self) -> tuple[str, float] | None:
        """The name and value of the least expected error, in a simulated world."""
        if isinstance(world := self.world, Curve):
            return "Var(ε)", world.noise_variance
        return ("Bayes", world.bayes_error) if isinstance(world, Mixture) else None

    @property
    def forest_rules(self) -> Rules:
        return replace(FOREST_RULES, min_leaf=self.min_leaf or FOREST_RULES.min_leaf)

    def grown(self, m: int, keep_draws: bool = False) -> Forest:
        return grow_forest(self.train, self.rng(3), self.trees, m, self.forest_rules, keep_draws)

    def error_axis(self, top: float) -> Axis:
        top = 1.1 * top if top > 0 else 1.0
        return Axis(error_name(self.train), 0, top, percent=bool(self.train.classes))

    @cached_property
    def _maps(self) -> dict[tuple[int, int], Matrix]:
        """Every step's predictions over the plot, for each size of plot drawn so far."""
        return {}

    @property
    def is_curve(self) -> bool:
        return not self.plane.is_map and not self.train.classes

    def predictions_chart(self, pane: Pane, view: View, stages: Stages, label: str) -> Chart:
        """The step's predictions as a map or a curve, with the rows; unfinished."""
        plane, chart = self.plane, self.plane.chart(pane)
        size = chart.plot.width, chart.plot.height
        if size not in self._maps:
            if len(self._maps) > 2:
                self._maps.clear()
            grid = plane.places(chart)
            parts = np.array_split(grid, 1 + len(grid) // _CELLS_AT_ONCE)
            self._maps[size] = np.hstack([stages(part) for part in parts])
        plane.predicted(chart, self.train, self._maps[size][view.step], label, truth=view.truth)
        chart.crosshair(view.cursor)
        return chart


@dataclass(frozen=True)
class WithForest(Ensemble):
    m: int = setting(
        0, "The predictors drawn at each split; 0 for p/3, or √p for classes.", within=(0, 10_000)
    )
    bagging: bool = setting(False, "Hold m at p, so that every split sees every predictor.")

    @property
    def resample(self) -> str:
        return "new sample" if self.world else "new trees"

    @property
    def drawn(self) -> int:
        """The m in force."""
        if self.bagging:
            return self.train.p
        return min(self.m, self.train.p) or default_features_per_split(self.train)

    @property
    def forest_name(self) -> str:
        p = self.train.p
        return "Bagging" if self.drawn == p else f"Forest (m = {self.drawn} of {p})"

    @cached_property
    def forest(self) -> Forest:
        return self.grown(self.drawn)

    def actions(self, view: View) -> Mapping[str, str]:
        p = self.train.p
        return {} if self.bagging or p == 1 else {"m": f"draw: {self.drawn} of {p}"}

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        p = self.train.p
        offered = sorted({1, default_features_per_split(self.train), (p + 1) // 2, p})
        return replace(self, m=next((m for m in offered if m > self.drawn), 1)), view


@dataclass(frozen=True)
class WithBoosting(Ensemble):
    rate: float = setting(
        0.1, "λ, the share of each tree that is added.", within=(0.001, 1.0),
        among=(0.03, 0.1, 0.3, 1.0), key="k", label="rate λ",
    )  # fmt: skip
    splits: int = setting(
        1, "The splits in each boosted tree.", within=(1, 32), among=(1, 2, 4, 8), key="j"
    )

    @property
    def _rules(self) -> Rules:
        return replace(BOOSTING_RULES, min_leaf=self.min_leaf or BOOSTING_RULES.min_leaf)

    def on_folds(self, count: int) -> FoldBoosting:
        presorted = Presorted.of(self.train)
        return FoldBoosting(presorted, self.folds(count), self.rate, self._rules, self.seed)

    @cached_property
    def boosted(self) -> Boosted:
        return boost(self.train, self.rng(3), self.trees, self.splits, self.rate, self._rules)
