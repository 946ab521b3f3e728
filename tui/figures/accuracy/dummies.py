"""Two ways to turn a qualitative predictor into numbers, and the linear fit that each allows."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.smoothers.least_squares import Linear, dummies, level_means
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.chart import Stroke
from tui.draw.panels import with_notes
from tui.draw.roles import Role
from tui.draw.text import columns, sheet
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.sampled import Sampled, Source, data_setting

_MOST_LEVELS = 5
_TITLES = ("Labels", "One column of codes", "A 0/1 column for each label")


@dataclass(frozen=True)
class Dummies(Sampled):
    """Step 0 shows the labels, step 1 fits to integer codes, and step 2 to 0/1 columns."""

    STEP = "coding"
    FACTS = {
        "worst": "The largest gap between a label's prediction and its mean; n/a at step 0.",
    }
    steps = len(_TITLES)
    resample = ""

    data: Source = data_setting("penguins")
    target: str = setting("body_mass_g", "The response, a number.")
    features: tuple[str, ...] = setting(("species",), "One qualitative predictor.")

    @cached_property
    def _rows(self) -> Dataset:
        rows = self.original
        if rows.classes or rows.p != 1 or not 2 <= len(rows.features[0].levels) <= _MOST_LEVELS:
            raise InputError(
                f"This figure needs a number to predict, and one predictor with 2 to "
                f"{_MOST_LEVELS} labels."
            )
        return rows

    @property
    def _levels(self) -> tuple[str, ...]:
        return self._rows.features[0].levels

    @cached_property
    def _means(self) -> Vector:
        return level_means(self._rows.x[:, 0].astype(np.intp), self._rows.y)

    def _coding(self, step: int) -> Matrix:
        """(levels, columns): the numbers that stand for each label."""
        codes = np.arange(len(self._levels), dtype=np.float64)
        return dummies(codes, len(codes)) if step == 2 else 1 + codes[:, None]

    def _predictions(self, step: int) -> Vector:
        coding, codes = self._coding(step), self._rows.x[:, 0].astype(np.intp)
        return Linear.fit(coding[codes], self._rows.y).predict(coding)

    def facts(self, view: View) -> Facts:
        gaps = np.abs(self._predictions(view.step) - self._means)
        return {"worst": gaps.max() if view.step else np.nan}

    def caption(self, view: View) -> str:
        if not view.step:
            return f"The response is an amount, but {self._rows.features[0].name} is a label."
        if view.veiled:
            return "Each label now has numbers to stand for it."
        if view.step == 2:
            return "With a column each, every label is predicted by its own mean."
        predictions = self._predictions(1)
        worst = int(np.abs(predictions - self._means).argmax())
        said, mean = (numbers.number(values[worst]) for values in (predictions, self._means))
        return (
            f"With codes, a line must move in equal steps. It predicts {said} for "
            f"{self._levels[worst]}, whose mean is {mean}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        picture, table = partial(self._fit, view), partial(self._table, view)
        return with_notes(pane, picture, table, 0.52, len(self._levels) + 4)

    def _fit(self, view: View, pane: Pane) -> Canvas:
        rows, chart = self._rows, self.plane.chart(pane)
        codes = np.arange(len(self._levels))
        spread = rows.x[:, 0] + self.rng().uniform(-0.2, 0.2, rows.n)
        chart.points(spread, rows.y, Role.FAINT, "·")
        if view.step and not view.veiled:
            across = codes[:, None] + np.array([-0.42, 0.42, np.nan])
            chart.line(across.ravel(), self._predictions(view.step).repeat(3), Role.FIT, "fit")
        middles = codes[:, None] + np.array([-0.1, 0.1, np.nan])
        chart.line(middles.ravel(), self._means.repeat(3), Role.STRONG, "mean", Stroke.HEAVY)
        return chart.finish()

    def _table(self, view: View, pane: Pane) -> Canvas:
        names = ([], ["code"], [f"{level[:3]}?" for level in self._levels])[view.step]
        table = [[Span(name, Role.DIM) for name in (self._rows.features[0].name, *names)]]
        for level, values in zip(self._levels, self._coding(view.step), strict=True):
            cells = [Span(f"{v:g}", Role.FIT if v else Role.TEXT) for v in values[: len(names)]]
            table.append([Span(level), *cells])
        title = [Span(_TITLES[view.step], Role.STRONG)]
        return sheet([[], title, [], *columns(table, pane, "<" + ">" * len(names))], pane)

    def working(self, view: View) -> list[str]:
        if not view.step:
            return ["Each label's mean response:", *self._listed(self._means)]
        fit = "Least squares on these columns predicts:"
        return [fit, *self._listed(self._predictions(view.step))]

    def _listed(self, values: Vector) -> list[str]:
        named = zip(self._levels, values, strict=True)
        return [f"  {level[:20]}: {numbers.number(value)}" for level, value in named]

    def describe(self, view: View) -> str:
        means = ",".join(line[1:] for line in self._listed(self._means))
        return f"The rows stand in a column for each label. Their means are{means}."
