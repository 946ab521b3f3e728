"""What m does to the trees of a forest, and to the forest."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Matrix
from engine.ensembles.averaging import single_tree_error, tree_correlation, variance_of_mean
from engine.ensembles.forest import default_features_per_split
from engine.errors import InputError
from engine.work import stage
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Stroke
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.parts.ensembles import Ensemble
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

    data: Source = data_setting("carseats")  # noqa: RUF009

    @property
    def has_truth(self) -> bool:
        return False

    @property
    def resample(self) -> str:
        return "new trees"

    @cached_property
    def _ms(self) -> list[int]:
        if (p := self.train.p) < 2:
            raise InputError("This figure needs at least two predictors.")
        usual = default_features_per_split(self.train)
        return sorted({1, 2, usual, (p + 1) // 2, (3 * p + 2) // 4, p})

    @property
    def steps(self) -> int:
        return len(self._ms)

    @cached_property
    def _results(self) -> Matrix:
        """(3, steps): the correlation, one tree's error and the forest's."""
        results, edges = [], np.cumsum([0, *self._ms]) / sum(self._ms)
        for m, start, stop in zip(self._ms, edges, edges[1:], strict=False):
            middle = (start + 3 * stop) / 4
            with stage(start, middle):
                forest = self.grown(m)
                errors = single_tree_error(forest), forest.oob_error
            with stage(middle, stop):
                results.append((tree_correlation(self.train, m, self.rng(4)), *errors))
        return np.array(results).T

    def facts(self, view: View) -> Facts:
        correlation, tree, forest = self._results[:, view.step]
        return {
            "m": self._ms[view.step],
            "correlation": correlation,
            "tree_error": tree,
            "oob_error": forest,
            "usual_step": self._ms.index(default_features_per_split(self.train)),
            "best_step": int(self._results[2].argmin()),
        }

    def _summary(self, step: int) -> str:
        data, m = self.train, self._ms[step]
        correlation, tree, forest = self._results[:, step]
        return (
            f"m = {m} of {data.p}{' (bagging)' if m == data.p else ''}: ρ = {correlation:.2f}. "
            f"Out-of-bag {error_name(data)} is {error_text(data, tree)} for one tree, and "
            f"{error_text(data, forest)} for all {self.trees:,} together."
        )

    def caption(self, view: View) -> str:
        return self._summary(view.step)

    def draw(self, view: View, pane: Pane) -> Canvas:
        correlation, tree, forest = self._results
        at, x = np.array(self._ms, dtype=float), Axis("m", 0.8, self.train.p + 0.2, whole=True)
        alike = [Errors("", correlation, Role.VARIANCE)]
        errors = [
            Errors("one tree", tree, Role.DATA, Stroke.DOTTED),
            Errors("forest", forest, Role.CV),
        ]
        y = Axis("correlation ρ", 0, 1.15 * correlation.max() or 1.0)
        # One tree's error can be so large at m = 1 that it would flatten the forest's.
        top = float(np.nan_to_num([*forest, *tree[1:]]).max())
        return pair(
            pane,
            lambda room: error_chart(room, x, y, at, alike, view),
            lambda room: error_chart(room, x, self.error_axis(top), at, errors, view),
            0.42,
        )

    def working(self, view: View) -> list[str]:
        rho = float(self._results[0, view.step])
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


FIGURE = ChooseM
