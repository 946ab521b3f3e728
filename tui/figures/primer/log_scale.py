"""The same weights on an ordinary scale and on a log scale."""

import math
from dataclasses import dataclass

import numpy as np

from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.core.settings import setting

_ANIMALS = {"rabbit": 2, "cat": 4, "dog": 20, "lion": 200, "rhino": 2000, "elephant": 4000}
_NAMES, _KG = list(_ANIMALS), list(_ANIMALS.values())
_POWERS = tuple((10.0**power, f"{10**power:,}") for power in range(5))
_AXES = {
    "ordinary": Axis("weight (kg)", 0, 4600),
    "log scale": Axis("weight (kg), on a log scale", 1, 10_000, log=True, ticks=_POWERS),
    "logs": Axis("log of the weight", 0, math.log(10_000)),
}


@dataclass(frozen=True)
class LogScale(Figure):
    """Six animals' rough weights. Each step compares one with the next."""

    STEP = "pair"
    FACTS = {
        "times": "How many times heavier the second of the pair is.",
        "log_gap": "The difference between their natural logs.",
    }
    steps = len(_KG) - 1

    show: str = setting(
        "log scale",
        "The axis: ordinary, a log scale, or natural logs.",
        among=tuple(_AXES),
        key="v",
    )

    def _pair(self, view: View) -> tuple[int, int]:
        return _KG[view.step], _KG[view.step + 1]

    def facts(self, view: View) -> Facts:
        light, heavy = self._pair(view)
        return {"times": heavy / light, "log_gap": math.log(heavy / light)}

    def caption(self, view: View) -> str:
        light, heavy = self._pair(view)
        change = {
            "ordinary": f"add {heavy - light:,} kg",
            "log scale": f"multiply the weight by {heavy / light:g}",
            "logs": f"multiply by {heavy / light:g}, which adds {math.log(heavy / light):.2f}",
        }
        return f"From {_NAMES[view.step]} to {_NAMES[view.step + 1]}: {change[self.show]}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        chart = Chart(pane, _AXES[self.show], Axis.of_levels("animal", _NAMES, reverse=True))
        places = np.log(_KG) if self.show == "logs" else np.array(_KG)
        gap = places[view.step : view.step + 2]
        chart.line(gap, [view.step + 1] * 2, Role.FOCUS, "gap", Stroke.SOLID)
        for row, place in enumerate(places.tolist()):
            ink = Role.FOCUS if row - view.step in (0, 1) else Role.DATA
            chart.points(place, row, ink, "■")
            label = f"{place:.2f}" if self.show == "logs" else f"{place:,}"
            chart.text(place, row, label, Role.DIM, dx=2)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        light, heavy = self._pair(view)
        return [
            "On a log scale, a gap depends only on how many times larger one value is.",
            f"  {heavy:,} / {light:,} = {heavy / light:g}",
            "Its length is the difference between their logs.",
            f"  log {heavy:,} − log {light:,} = {math.log(heavy / light):.2f}",
        ]

    def describe(self, view: View) -> str:
        listed = ", ".join(f"{name} {kg:,}" for name, kg in _ANIMALS.items())
        return f"Weights in kilograms: {listed}."
