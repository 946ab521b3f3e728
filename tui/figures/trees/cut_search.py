"""Slide a cut along a predictor, and watch the RSS."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.errors import InputError
from engine.trees.cuts import Cuts, score_cuts, tree_from_cuts
from engine.trees.tree import Tree
from engine.wording import counted
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.core.settings import setting
from tui.figures.parts.sums import worked
from tui.figures.parts.tree_words import cut_text, rule_text
from tui.figures.parts.values import axis_of, digits_for
from tui.figures.trees._cuttable import Cuttable

_MOST_RESIDUALS = 30
"""With more rows than this, their residuals would run together."""


@dataclass(frozen=True)
class CutSearch(Cuttable):
    """The rows with a mean on each side of a cut, beside the RSS of every cut. A step is a cut."""

    SHOWS_MAP = False
    STEP = "cut"
    FACTS = {
        "cut": "Where the cut is.",
        "rss": "The RSS that it leaves.",
        "unsplit": "The RSS with no cut.",
        "best_step": "The step of this predictor's best cut.",
        "least": "The least RSS of any cut on any predictor.",
        "winner": "The predictor that has that cut, counting from 0.",
        "cuts": "How many cuts there are, over all the predictors.",
    }

    predictor: int = setting(0, "Which predictor is cut, counting from 0.", within=(0, 999))

    @cached_property
    def _scored(self) -> dict[int, Cuts]:
        """For each predictor that can be cut."""
        self.need_numbers()
        scored = {j: score_cuts(self.train, j, self.rules) for j in range(self.train.p)}
        if not any(len(cuts.s) for cuts in scored.values()):
            raise InputError(f"No cut leaves {self.min_leaf} rows on each side. Lower min_leaf.")
        return {j: cuts for j, cuts in scored.items() if len(cuts.s)}

    @property
    def _j(self) -> int:
        return self.predictor if self.predictor in self._scored else next(iter(self._scored))

    @property
    def _cuts(self) -> Cuts:
        return self._scored[self._j]

    @property
    def steps(self) -> int:
        return len(self._cuts.s)

    def actions(self, view: View) -> Mapping[str, str]:
        return {"v": "next predictor"} if len(self._scored) > 1 else {}

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        following = next((j for j in self._scored if j > self._j), next(iter(self._scored)))
        return replace(self, predictor=following), replace(view, step=0)

    def _stump(self, step: int) -> Tree:
        return tree_from_cuts(self.train, [(0, self._j, float(self._cuts.s[step]))])

    def facts(self, view: View) -> Facts:
        winner = min(self._scored, key=lambda j: self._scored[j].score.min())
        return {
            "cut": self._cuts.s[view.step],
            "rss": self._cuts.score[view.step],
            "unsplit": self._cuts.unsplit,
            "best_step": self._cuts.best,
            "least": self._scored[winner].score.min(),
            "winner": winner,
            "cuts": sum(len(cuts.s) for cuts in self._scored.values()),
        }

    def _sum(self, stump: Tree) -> list[str]:
        return worked(operator.add, stump.loss[1:].tolist(), [self.decimals] * 3)

    def caption(self, view: View) -> str:
        stump = self._stump(view.step)
        left, right, total = self._sum(stump)
        return (
            f"{rule_text(stump, 0)} puts {counted(int(stump.n[1]), 'row')} left and "
            f"{stump.n[2]:,} right. RSS = {left} + {right} = {total}, against "
            f"{self.total_text(stump.loss[0])} with no cut.{self.left_out}"
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        x, y, cuts = self.train.x[:, self._j], self.train.y, self._cuts
        stump, s = self._stump(view.step), float(cuts.s[view.step])
        across = axis_of(self.train.features[self._j], x)

        def rows(room: Pane) -> Canvas:
            chart = Chart(room, across, axis_of(self.train.target, y), gutter=3)
            few, means = len(y) <= _MOST_RESIDUALS, stump.prediction[1:].tolist()
            chart.vline(s, Role.FOCUS)
            if few:
                chart.stems(x, y, np.where(x >= s, means[1], means[0]), Role.DIM, "residual")
            else:
                chart.points(x, y, Role.DATA, "•")
            for ends, mean in zip(((across.low, s), (s, across.high)), means, strict=True):
                chart.line(ends, (mean, mean), Role.FIT)
            chart.line_key(Role.FIT, "mean")
            if few:
                chart.points(x, y, Role.DATA)
            return chart.finish()

        def curve(room: Pane) -> Canvas:
            # One scale for every predictor, so that their curves can be compared.
            least = min(other.score.min() for other in self._scored.values())
            places = replace(across, name=f"cut on {across.name}")
            chart = Chart(room, places, Axis.around("RSS", [least, cuts.unsplit]), gutter=3)
            chart.vline(s)
            chart.hline(cuts.unsplit, Role.DIM, "no cut", Stroke.DASHED)
            chart.line(cuts.s, cuts.score, Role.TRAIN, "each cut", Stroke.SOLID)
            chart.points(s, cuts.score[view.step], Role.FOCUS)
            return chart.finish()

        return pair(pane, rows, curve)

    def working(self, view: View) -> list[str]:
        stump = self._stump(view.step)
        left, right, total = self._sum(stump)
        digits = digits_for(self.train.y)
        sides = [
            f"Where {rule_text(stump, 0, left=side == 1)}, the mean is "
            f"{numbers.number(stump.prediction[side], digits)}. The squared residuals there add "
            f"up to {rss}."
            for side, rss in ((1, left), (2, right))
        ]
        return [*sides, "The cut's RSS is the two together:", f"  {left} + {right} = {total}"]

    def describe(self, view: View) -> str:
        cuts = self._cuts
        return (
            f"The RSS curve of {self.train.features[self._j].name} has "
            f"{counted(self.steps, 'cut')}. It is lowest at "
            f"{cut_text(self._stump(cuts.best), 0)}, with RSS {self.total_text(cuts.score.min())}."
        )
