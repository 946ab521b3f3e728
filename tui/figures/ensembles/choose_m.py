"""What m does to the trees of a forest, and to the forest."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.ensembles.averaging import variance_of_mean
from engine.ensembles.forest import default_features_per_split
from engine.experiments.choosing_m import ForestsByM, sweep_m
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Stroke
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.ensembles._many_trees import Ensemble
from tui.figures.parts.error_chart import Errors, error_chart
from tui.figures.parts.sampled import Source, data_setting
from tui.figures.parts.values import error_name, error_text


@dataclass(frozen=True)
class ChooseM(Ensemble):
    """The correlation between trees, and the out-of-bag error of one tree and of all, against m.

    Each step has a larger m, and the last is bagging.
    """

    STEP = "m"
    FACTS = {
        "m": "The predictors drawn at each split.",
        "correlation": "ρ, between two trees of a forest, measured on thirds of the rows.",
        "tree_error": "One tree's out-of-bag error, averaged over the trees.",
        "oob_error": "The forest's out-of-bag error.",
        "usual_step": "The step with the usual m: p/3, or √p for classes.",
        "best_step": "The step with the least out-of-bag error.",
    }
    has_truth = False
    resample = "new trees"

    data: Source = data_setting("carseats")

    @cached_property
    def _sweep(self) -> ForestsByM:
        return sweep_m(self.train, self.trees, self.forest_rules, self.rng(3))

    @property
    def steps(self) -> int:
        return len(self._sweep.m)

    def facts(self, view: View) -> Facts:
        m, correlation, tree, forest = (values[view.step] for values in self._sweep)
        return {
            "m": m,
            "correlation": correlation,
            "tree_error": tree,
            "oob_error": forest,
            "usual_step": self._sweep.m.tolist().index(default_features_per_split(self.train)),
            "best_step": int(self._sweep.forest_error.argmin()),
        }

    def _summary(self, step: int) -> str:
        data = self.train
        m, correlation, tree, forest = (values[step] for values in self._sweep)
        return (
            f"m = {m} of {data.p}{' (bagging)' if m == data.p else ''}: ρ = {correlation:.2f}. "
            f"Out-of-bag {error_name(data)} is {error_text(data, tree)} for one tree, and "
            f"{error_text(data, forest)} for all {self.trees:,} together."
        )

    def caption(self, view: View) -> str:
        return self._summary(view.step)

    def draw(self, view: View, pane: Pane) -> Canvas:
        m, correlation, tree, forest = self._sweep
        at, x = m.astype(float), Axis("m (predictors drawn)", 0.8, self.train.p + 0.2, whole=True)
        alike = [Errors("", correlation, Role.VARIANCE)]
        errors = [
            Errors("one tree", tree, Role.DATA, Stroke.DOTTED),
            Errors("forest", forest, Role.CV),
        ]
        y = Axis("correlation ρ", 0, 1.15 * correlation.max() or 1.0)
        top = float(np.nan_to_num([*forest, *tree]).max())
        return pair(
            pane,
            lambda room: error_chart(room, x, y, at, alike, view),
            lambda room: error_chart(room, x, self.error_axis(top), at, errors, view),
            0.42,
        )

    def working(self, view: View) -> list[str]:
        rho = float(self._sweep.correlation[view.step])
        kept = numbers.number(variance_of_mean(1, rho, self.trees), 2)
        return [
            f"The mean of {self.trees:,} trees keeps this share of one tree's variance:",
            f"  {rho:.2f} + {1 - rho:.2f} / {self.trees:,} ≈ {kept}",
            "To measure ρ, the rows are dealt into thirds. Two of them grow a forest each, and "
            "both forests predict the last. ρ is the share of a tree's variance that comes from "
            "which rows its forest was given.",
        ]

    def describe(self, view: View) -> str:
        return " ".join(self._summary(step) for step in range(self.steps))
