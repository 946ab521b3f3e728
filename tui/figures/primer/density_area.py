"""A density, with a chance as an area under it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Vector
from engine.data.worlds import Normal
from engine.summaries import pile_density
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.numbers import percent, short
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.seeded import Seeded

_LITRES = Normal(1.0, 0.1)
_WIDTHS = (0.8, 0.4, 0.2, 0.1, 0.05, 0.02, 0.0)
_EDGES = np.linspace(0.6, 1.4, 17)
_BOTTLES = 2000


@dataclass(frozen=True)
class DensityArea(Seeded):
    """What a sloppy machine pours into litre bottles. Each step shades a narrower slice."""

    STEP = "slice"
    FACTS = {
        "low": "Where the slice starts, in litres.",
        "high": "Where it ends.",
        "area": "The chance of falling in it.",
        "height": "The density at one litre.",
        "bottles": "How many bottles the bars count.",
    }

    show: str = setting(
        "area",
        "A histogram of some bottles, the density, or the density with a slice shaded.",
        among=("bars", "curve", "area"),
        key="v",
    )

    @property
    def steps(self) -> int:
        return len(_WIDTHS) if self.show == "area" else 1

    @property
    def resample(self) -> str:
        return "new bottles" * (self.show == "bars")

    @cached_property
    def _bars(self) -> Vector:
        return pile_density(_LITRES.sample(_BOTTLES, self.rng()), _EDGES)

    @property
    def _height(self) -> float:
        return float(_LITRES.density(np.array([_LITRES.mean]))[0])

    def _slice(self, view: View) -> tuple[float, float]:
        return _LITRES.mean - _WIDTHS[view.step] / 2, _LITRES.mean + _WIDTHS[view.step] / 2

    def facts(self, view: View) -> Facts:
        low, high = self._slice(view)
        area = _LITRES.between(low, high)
        return {"low": low, "high": high, "area": area, "height": self._height, "bottles": _BOTTLES}

    def caption(self, view: View) -> str:
        if self.show == "bars":
            return f"{_BOTTLES:,} bottles, sorted into bars that are 0.05 litres wide."
        height, (low, high) = f"At 1 litre the height is {self._height:.1f}.", self._slice(view)
        if self.show == "curve":
            return height
        if low == high:
            return f"{height} A slice with no width has no area."
        area = percent(_LITRES.between(low, high), 0)
        return f"{height} From {short(low)} to {short(high)} litres the area is {area}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        chart = Chart(pane, Axis("litres", _EDGES[0], _EDGES[-1]), Axis("density", 0, 4.3))
        x, (low, high) = chart.lattice(2)[0], self._slice(view)
        if self.show == "bars":
            # Each bar stops a column short, so that it stands apart from the next.
            for left, right, height in zip(_EDGES, _EDGES[1:], self._bars, strict=False):
                chart.bars(np.array([left, right - 2 * (x[1] - x[0])]), height[None], Role.DATA)
            return chart.finish()
        if self.show == "area" and low < high:
            inside = np.linspace(low, high, 81)
            chart.band(inside, 0, _LITRES.density(inside), "chance", Role.LIT)
        elif self.show == "area":
            chart.stems(low, 0, self._height, Role.FOCUS, "no width")
        chart.line(x, _LITRES.density(x), Role.FIT, "density")
        chart.stand_on_zero()
        return chart.finish()

    def working(self, view: View) -> list[str]:
        width, area = _WIDTHS[view.step], _LITRES.between(*self._slice(view))
        if self.show != "area":
            return ["A density is a share of the bottles, divided by the width that they lie in."]
        return [
            "A slice's area is its width times its average height.",
            f"  {short(width)} × {area / width if width else self._height:.2f} = {area:.2f}",
        ]

    def describe(self, view: View) -> str:
        return "A bell shape that peaks at 1 litre, and is almost nothing below 0.7 or above 1.3."
