"""Splitting a qualitative predictor's levels into two groups."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Mask, Vector
from engine.trees.contenders import Levels
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.marks import SPECK
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.picking import picked_bars, value_beside
from tui.figures.parts.values import axis_of, class_look
from tui.figures.trees._labelled import Labelled

_ROWS_A_LEVEL = 30


@dataclass(frozen=True)
class LevelGroups(Labelled):
    """The response at each level of the first predictor. Each step tries another grouping."""

    STEP = "grouping"
    FACTS = {
        "drop": "This grouping's drop in RSS.",
        "best_drop": "The largest drop of any grouping at all.",
        "groupings": "How many groupings there are in all.",
        "best_step": "The step with the largest drop.",
    }

    by_mean: bool = setting(
        False, "Sort the levels by mean, and try only the cuts of that order.", key="m",
        label="sort by mean",
    )  # fmt: skip

    scored: bool = setting(True, "If false, the drops are hidden, for the learner to judge.")

    @cached_property
    def _levels(self) -> Levels:
        levels = Levels.of(self.train)
        return levels.by_mean() if self.by_mean else levels

    @cached_property
    def _groups(self) -> Mask:
        return self._levels.cuts if self.by_mean else self._levels.groupings

    @cached_property
    def _drops(self) -> Vector:
        return self._levels.drops(self._groups)

    @cached_property
    def _names(self) -> list[str]:
        return [self.train.features[0].levels[code] for code in self._levels.codes]

    @property
    def steps(self) -> int:
        return len(self._groups)

    def _sides_text(self, step: int, comma: str) -> list[str]:
        group = self._groups[step]
        return [comma.join(self._names[i] for i in np.flatnonzero(g)) for g in (group, ~group)]

    def _drop_text(self, step: int) -> str:
        return value_beside(float(self._drops[step]), float(self._drops.max()))

    def facts(self, view: View) -> Facts:
        every = self._levels.drops(self._levels.groupings)
        return {
            "drop": self._drops[view.step],
            "best_drop": every.max(),
            "groupings": len(every),
            "best_step": int(self._drops.argmax()),
        }

    def caption(self, view: View) -> str:
        facts, (first, second) = self.facts(view), self._sides_text(view.step, ", ")
        if view.veiled or not self.scored:
            return f"Grouping {view.step + 1} of {self.steps}: {{{first}}} against {{{second}}}."
        caption = (
            f"{{{first}}} against {{{second}}} lowers the RSS by {self._drop_text(view.step)}."
        )
        if view.step == facts["best_step"]:
            return f"{caption} That is the best of all {facts['groupings']} groupings."
        return caption

    def draw(self, view: View, pane: Pane) -> Canvas:
        # When stacked, the bars take only the rows that they need.
        share = max(0.45, 1 - (2 * self.steps + 2) / pane.height)
        return pair(pane, partial(self._rows, view), partial(self._bars, view), stacked=share)

    def _rows(self, view: View, pane: Pane) -> Canvas:
        data, levels, group = self.train, self._levels, self._groups[view.step]
        looks = [class_look(int(not is_first)) for is_first in group]
        names = [f"{mark} {name[:10]}" for (mark, _), name in zip(looks, self._names, strict=True)]
        x = Axis.of_levels(data.features[0].name, names)
        chart, rng = Chart(pane, x, axis_of(data.target, data.y)), np.random.default_rng(0)
        for i, (code, (_, ink)) in enumerate(zip(levels.codes, looks, strict=True)):
            y = rng.permutation(data.y[data.x[:, 0] == code])[:_ROWS_A_LEVEL]
            chart.points(i + rng.uniform(-0.3, 0.3, len(y)), y, ink, SPECK)
        chart.points(np.arange(len(group)), levels.means, Role.STRONG, label="mean")
        if np.bincount(data.x[:, 0].astype(int)).max() > _ROWS_A_LEVEL:
            chart.aside = "some rows shown"
        return chart.finish()

    def _bars(self, view: View, pane: Pane) -> Canvas:
        bars, full = [], float(self._drops.max())
        for step, drop in enumerate(self._drops.tolist()):
            name = " | ".join(self._sides_text(step, " "))
            known = self.scored and not view.veiled
            value = value_beside(drop, full) if known else "?"
            bars.append(Bar(name, [(drop * known, Role.FIT)], value))
        return picked_bars("Drop in RSS", bars, view.step, pane, full)

    def working(self, view: View) -> list[str]:
        group, number = self._groups[view.step], numbers.number
        (n1, mean1), (n2, mean2) = (map(float, self._levels.sides(g)) for g in (group, ~group))
        return [
            f"One group has {n1:.0f} rows with mean {number(mean1, 4)}, and the other has {n2:.0f} "
            f"with mean {number(mean2, 4)}. Predicting these two means in place of one saves:",
            "  n₁ × n₂ / n × (mean₁ − mean₂)²",
            f"  = {n1:.0f} × {n2:.0f} / {self.train.n} × {number(abs(mean1 - mean2), 4)}²",
            f"  ≈ {self._drop_text(view.step)}",
            f"The picture shows at most {_ROWS_A_LEVEL} rows of each level.",
        ]

    def describe(self, view: View) -> str:
        means = ", ".join(
            f"{numbers.number(mean)} at {name}"
            for name, mean in zip(self._names, self._levels.means, strict=True)
        )
        return f"By {self.train.features[0].name}, the mean of {self.train.target.name} is {means}."
