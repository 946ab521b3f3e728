"""A few points to move, with their mean and their spread."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from engine.errors import InputError
from engine.summaries import Spread
from tui.draw.axis import Axis
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.numbers import short
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.core.settings import setting
from tui.figures.parts.error_bars import with_bars

_NAMES = "ABCDE"
_LOWEST, _HIGHEST = 1, 9
_TICKS = tuple((score, str(score)) for score in (1, 3, 5, 7, 9))
_SCORE = Axis("score", _LOWEST - 0.5, _HIGHEST + 0.5, ticks=_TICKS)


@dataclass(frozen=True)
class MovingPoints(Figure):
    """Five values and their distances from the mean. Each step picks one, and + and - move it.

    A click puts a value where it lands.
    """

    STEP = "player"
    PARTS = {"mean": Role.FIT}
    FACTS = {"mean": "The mean.", "variance": "The variance.", "sd": "The standard deviation."}
    steps = len(_NAMES)

    values: str = setting("2 4 5 6 8", "Five whole numbers from 1 to 9, with spaces between.")
    squares: bool = setting(True, "Show each squared distance, and the variance.")

    @cached_property
    def _spread(self) -> Spread:
        words = self.values.split()
        if len(words) != len(_NAMES) or set(words) - set(map(str, range(_LOWEST, _HIGHEST + 1))):
            raise InputError('Give five values from 1 to 9, as in values = "2 4 5 6 8".')
        return Spread(np.array(words, dtype=np.float64))

    def actions(self, view: View) -> dict[str, str]:
        return {"+": "raise", "-": "lower"}

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        nudge = 1 if key == "+" else -1
        return self._with_score(view.step, self._spread.values[view.step] + nudge), view

    def pointed(self, across: float, up: float, view: View) -> tuple[Figure, View]:
        player = min(int(across * self.steps), self.steps - 1)
        moved = self._with_score(player, round(float(_SCORE.at(up))))
        return moved, replace(view, step=player, point="")

    def _with_score(self, player: int, score: float) -> Figure:
        values = self._spread.values.copy()
        values[player] = np.clip(score, _LOWEST, _HIGHEST)
        return replace(self, values=" ".join(map(short, values)))

    def facts(self, view: View) -> Facts:
        return {"mean": self._spread.mean, "variance": self._spread.variance, "sd": self._spread.sd}

    def caption(self, view: View) -> str:
        spread = self._spread
        gap = spread.deviations[view.step]
        where = f"{short(abs(gap))} {'above' if gap > 0 else 'below'}" if gap else "on"
        caption = f"The mean is {short(spread.mean)}, and {_NAMES[view.step]} is {where} it."
        summary = f" Variance {short(spread.variance)}, standard deviation {short(spread.sd, 3)}."
        return caption + summary * self.squares

    def draw(self, view: View, pane: Pane) -> Canvas:
        if not self.squares:
            return self._points(view, pane)
        spread, bars = self._spread, []
        for i, square in enumerate(spread.squares.tolist()):
            ink = Role.FOCUS if i == view.step else Role.DATA
            name = f"{_NAMES[i]} {short(abs(spread.deviations[i])):>3}²"
            bars.append(Bar(name, [(square, ink)], f"{short(square):<5}", ink))
        mean = [(spread.variance, Role.VARIANCE)]
        bars.append(Bar("variance", mean, f"{short(spread.variance):<5}", Role.VARIANCE))
        full = max(16, spread.squares.max())
        return with_bars(pane, partial(self._points, view), "Squares", bars, full)

    def _points(self, view: View, pane: Pane) -> Canvas:
        chart, spread = Chart(pane, Axis.of_levels("player", _NAMES), _SCORE), self._spread
        places = np.arange(len(_NAMES))
        chart.hline(spread.mean, Role.FIT, "mean")
        chart.stems(places, spread.mean, spread.values, Role.DIM)
        chart.points(places, spread.values, Role.DATA)
        chart.points(view.step, spread.values[view.step], Role.FOCUS)
        chart.text(view.step, spread.values[view.step], "◂", Role.FOCUS, dx=2)
        chart.key("picked", "◂", Role.FOCUS)
        chart.crosshair(None)  # So that the plot takes clicks.
        return chart.finish()

    def working(self, view: View) -> list[str]:
        spread = self._spread
        return [
            "The mean: add the values, and divide by how many there are.",
            f"  ({' + '.join(map(short, spread.values))}) / 5 = {short(spread.mean)}",
            "The variance: do the same with the squared distances from the mean.",
            f"  {short(spread.squares.sum())} / 5 = {short(spread.variance)}",
            "The standard deviation is its square root.",
            f"  √{short(spread.variance)} = {short(spread.sd, 3)}",
        ]

    def describe(self, view: View) -> str:
        scores = ", ".join(map(short, self._spread.values))
        return f"Players A to E score {scores}. A stick joins each score to a line at their mean."
