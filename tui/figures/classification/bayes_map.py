"""The true chance of each class, all over a simulated map."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from tui.draw import numbers
from tui.draw.bars import bar_chart
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import SHADES, Role
from tui.draw.text import paragraph, sheet
from tui.figures.core.figure import Facts, View
from tui.figures.parts.ballots import class_bars
from tui.figures.parts.sampled import Sampled, Source, data_setting
from tui.figures.parts.values import papers_of


@dataclass(frozen=True)
class BayesMap(Sampled):
    """A map shaded by Pr(Y = class | X), read at the crosshair. The shading is the truth."""

    FACTS = {
        "chance": "The chance of the likeliest class at the crosshair.",
        "rows_here": "How many training rows are exactly there.",
        "bayes_error": "The Bayes error rate.",
    }
    has_crosshair = True

    data: Source = data_setting("bends", ("bends", "line", "xor", "three"))

    def _chances(self, view: View) -> Vector:
        return np.asarray(self.mixture.probabilities(self.picked_row(view)[None])[0])

    def _likeliest(self, view: View) -> str:
        return self.train.target.levels[self._chances(view).argmax()]

    def _rows_here(self, view: View) -> int:
        return int((self.train.x == self.picked_row(view)).all(axis=1).sum())

    def facts(self, view: View) -> Facts:
        return {
            "chance": self._chances(view).max(),
            "rows_here": self._rows_here(view),
            "bayes_error": self.mixture.bayes_error,
        }

    def caption(self, view: View) -> str:
        place, wrong = self.plane.place_text(self.picked_row(view)), 1 - self._chances(view).max()
        if not view.truth:
            return (
                f"Of {self.train.n} training rows, {self._rows_here(view)} are at exactly {place}."
            )
        often = f"{wrong:.0%}" if wrong > 0.005 else "under 1%"
        return (
            f"At {place} the Bayes classifier says {self._likeliest(view)}, and is wrong "
            f"{often} of the time. Its error rate over all rows is {self.mixture.bayes_error:.1%}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        return pair(pane, partial(self._map, view), partial(self._bars, view), 0.66, stacked=0.74)

    def _papers(self, chances: Matrix) -> Indices:
        """Two classes shade into each other. More get the tint of the likeliest."""
        if chances.shape[1] > 2:
            return papers_of(self.train, chances.argmax(axis=1))
        shade = np.minimum(chances[:, 1] * len(SHADES), len(SHADES) - 1)
        return np.asarray(SHADES[0] + shade.astype(np.intp))

    def _map(self, view: View, pane: Pane) -> Canvas:
        world, plane = self.mixture, self.plane
        chart = plane.chart(pane)
        if view.truth:
            chances = world.probabilities(plane.under(chart))
            chart.regions(self._papers(chances))
            plane.truth(chart)
        plane.scatter(chart, self.train)
        chart.crosshair(view.cursor)
        return chart.finish()

    def _bars(self, view: View, pane: Pane) -> Canvas:
        title = "True chances at ✚" if view.cursor else "True chances, mid-map"
        if view.truth:
            return bar_chart(title, class_bars(self.train, self._chances(view)), pane, 1.0)
        unknown = paragraph("Unknown. The rows are all that you have.", pane, Role.DIM)
        return sheet([*paragraph(title, pane, Role.STRONG), [], *unknown], pane)

    def working(self, view: View) -> list[str]:
        if not view.truth:
            return ["The chances are hidden, so there is nothing to work with. Press t to peek."]
        chance = self._chances(view).max()
        return [
            f"The likeliest class here is {self._likeliest(view)}. Saying so is wrong whenever a "
            "row here has another class.",
            f"  1 − {chance:.3f} = {1 - chance:.3f}",
            "The Bayes error rate averages this over all places, each weighted by how often rows "
            f"fall there: {numbers.percent(self.mixture.bayes_error)}.",
        ]

    def describe(self, view: View) -> str:
        if not view.truth:
            return f"A map of {self.train.n} training rows, marked by class, with no shading."
        chances = zip(self.train.target.levels, self._chances(view), strict=True)
        here = ", ".join(f"{level} {chance:.0%}" for level, chance in chances)
        return f"A map shaded by the true chance of each class. At the crosshair: {here}."
