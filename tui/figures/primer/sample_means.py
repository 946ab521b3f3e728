"""The means of many samples, piling up."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Matrix, Vector
from engine.data.worlds import Normal
from engine.summaries import Spread, pile
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.marks import DOT
from tui.draw.numbers import short
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.seeded import Seeded

_PEOPLE = Normal(170, 10)
_X = Axis("height (cm)", 138, 202)
_SAMPLES = (1, 2, 3, 4, 5, 10, 20, 50, 100, 200, 500)


@dataclass(frozen=True)
class SampleMeans(Seeded):
    """One sample of people's heights, above a pile of every sample's mean. Each step draws more."""

    STEP = "samples"
    PARTS = {"pile": Role.FIT}
    FACTS = {
        "samples": "How many samples have been drawn.",
        "mean": "The newest sample's mean.",
        "spread": "The standard deviation of the means so far.",
        "se": "The standard error of a mean, by the formula.",
    }
    steps = len(_SAMPLES)

    n: int = setting(
        25, "People in a sample.", within=(2, 400), among=(4, 25, 100), key="a", label="people"
    )

    @cached_property
    def _heights(self) -> Matrix:
        """(samples, people)"""
        return _PEOPLE.sample(_SAMPLES[-1] * self.n, self.rng()).reshape(-1, self.n)

    def _means(self, view: View) -> Vector:
        return np.asarray(self._heights[: _SAMPLES[view.step]].mean(axis=1))

    def facts(self, view: View) -> Facts:
        means = self._means(view)
        return {
            "samples": len(means),
            "mean": means[-1],
            "spread": Spread(means).sd,
            "se": _PEOPLE.standard_error(self.n),
        }

    def caption(self, view: View) -> str:
        means = self._means(view)
        caption = f"Sample {len(means)}: these {self.n} people have a mean of {means[-1]:.1f} cm."
        spread = f" The {len(means)} means have a standard deviation of {Spread(means).sd:.1f} cm."
        return caption + spread * (len(means) >= 10)

    def draw(self, view: View, pane: Pane) -> Canvas:
        means = self._means(view)
        ruler = Chart(pane, _X, Axis("", 0, 1), gutter=3)
        peak = int(pile(means, ruler.x.at(np.linspace(0, 1, ruler.plot.width + 1))).max())
        # The pile and its ticks stay clear of the sample above them.
        y = Axis("samples", 0, max(4, 1.4 * peak), ticks=((0, "0"), (peak, str(peak))))
        chart = Chart(pane, _X, y, gutter=3)
        chart.key("pile of means", "█", Role.FIT)
        chart.pile(means, Role.FIT)
        levels = chart.lattice(1, 1)[1]
        people, top = self._heights[len(means) - 1], levels[0]
        chart.points(people, top, Role.DATA, DOT, "a person")
        chart.points(means[-1], levels[:2][-1], Role.FOCUS, "▼", "their mean")
        return chart.finish()

    def working(self, view: View) -> list[str]:
        return [
            f"People's heights have a standard deviation of {short(_PEOPLE.sd)} cm. Divide by the "
            "square root of the sample's size, for the standard error of its mean.",
            f"  {short(_PEOPLE.sd)} / √{self.n} = {short(_PEOPLE.standard_error(self.n), 3)}",
        ]

    def describe(self, view: View) -> str:
        means = self._means(view)
        people = self._heights[len(means) - 1]
        return (
            f"The newest sample's heights run from {people.min():.0f} to {people.max():.0f} cm. "
            f"The means so far run from {means.min():.0f} to {means.max():.0f}."
        )
