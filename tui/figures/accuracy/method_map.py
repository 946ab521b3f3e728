"""A rough map of methods: how flexible each is, and how easy its model is to read."""

from dataclasses import dataclass

from engine.wording import capitalised
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, Figure, View

# Each has its name, flexibility, interpretability, and the reason.
_METHODS = (
    ("lasso", 0.03, 1.0, "a straight-line formula that drops the weakest predictors"),
    ("least squares", 0.15, 0.8, "a straight-line formula, with one weight for each predictor"),
    ("additive curves", 0.36, 0.62, "a curve for each predictor, all added up"),
    ("one tree", 0.48, 0.48, "a chain of yes-or-no questions that you can follow"),
    ("KNN", 0.6, 0.32, "almost any shape, but no formula to say what matters"),
    ("forests, boosting", 0.71, 0.17, "hundreds of trees, far too many to read"),
    ("deep learning", 0.97, 0.0, "layers of weights, often millions of them"),
)
_ENDS = ((0.0, "low"), (1.0, "high"))


@dataclass(frozen=True)
class MethodMap(Figure):
    """Flexibility against interpretability, placed by judgement. Each step picks out a method."""

    STEP = "method"
    FACTS = {"method": "The method picked out."}
    steps = len(_METHODS)

    def facts(self, view: View) -> Facts:
        return {"method": _METHODS[view.step][0]}

    def caption(self, view: View) -> str:
        name, _, _, why = _METHODS[view.step]
        return f"{capitalised(name)}: {why}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        across, up = (Axis(name, 0, 1, ticks=_ENDS) for name in ("flexibility", "interpretability"))
        chart = Chart(pane, across, up)
        chart.caveat = "a rough map, not measured"
        for step, (name, x, y, _) in enumerate(_METHODS):
            ink, mark = (Role.FOCUS, "◆") if step == view.step else (Role.DATA, "○")
            chart.points(x, y, ink, mark)
            chart.text(x, y, name, ink, 2 if x < 0.8 else -1 - pane.measure(name))
        return chart.finish()

    def working(self, view: View) -> list[str]:
        return [
            "There is no arithmetic here. The places are a matter of judgement, and settings move "
            "them: a tree with three leaves is easy to read, and one with three hundred is not."
        ]

    def describe(self, view: View) -> str:
        names = "; ".join(name for name, *_ in _METHODS)
        return f"A rough map, from stiff and easy to read to flexible and hard to read: {names}."
