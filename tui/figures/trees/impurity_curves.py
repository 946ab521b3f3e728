"""Three measures of how mixed a box of two classes is."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Vector
from engine.trees.impurity import IMPURITIES
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.panels import is_wide, pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.core.settings import setting
from tui.figures.parts.values import class_look
from tui.figures.trees._class_dots import MEASURES, draw_dots

_ROWS = 20
_LOOKS = {
    "error": (Role.TRAIN, Stroke.DOTTED),
    "gini": (Role.FIT, Stroke.SOLID),
    "entropy": (Role.CLASS_3, Stroke.DASHED),
}


@dataclass(frozen=True)
class ImpurityCurves(Figure):
    """A box of twenty rows, beside error rate, Gini and entropy. Each step changes one label."""

    STEP = "p"
    FACTS = {
        "p": "The share of the rows in the second class.",
        "error": "The box's error rate.",
        "gini": "Its Gini index.",
        "entropy": "Its entropy, with natural logarithms.",
    }
    steps = _ROWS + 1

    curves: int = setting(
        3, "How many to draw: error rate, then Gini, then entropy.", within=(1, 3)
    )

    @property
    def _shown(self) -> list[str]:
        return list(_LOOKS)[: self.curves]

    def _scores(self, view: View) -> dict[str, float]:
        return {name: float(_curve(name, np.array(view.step / _ROWS))) for name in MEASURES}

    def facts(self, view: View) -> Facts:
        return {"p": view.step / _ROWS, **self._scores(view)}

    def caption(self, view: View) -> str:
        scores = ", ".join(
            f"{MEASURES[name]} {self._scores(view)[name]:.3f}" for name in self._shown
        )
        mark = class_look(1)[0]
        return f"With {view.step} of {_ROWS} {mark}, p = {view.step / _ROWS:.2f}: {scores}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        def box(room: Pane) -> Canvas:
            canvas, across = Canvas(room), 5 if is_wide(pane) else 10
            left = max(0, (room.width - 2 * across) // 2)
            top = max(0, (room.height - _ROWS // across) // 2 - 2)
            canvas.write(left, top, "One box", Role.STRONG)
            draw_dots(canvas, left, top + 2, (_ROWS - view.step, view.step), across, 2)
            return canvas

        def curves(room: Pane) -> Canvas:
            x = Axis(f"p, the share of {class_look(1)[0]}", 0, 1)
            chart, p = Chart(room, x, Axis("impurity", 0, 0.72)), np.linspace(0, 1, 101)
            chart.vline(view.step / _ROWS)
            for name in self._shown:
                ink, stroke = _LOOKS[name]
                chart.line(p, _curve(name, p), ink, MEASURES[name], stroke)
            for name in self._shown:
                chart.points(view.step / _ROWS, self._scores(view)[name], _LOOKS[name][0])
            return chart.finish()

        return pair(pane, box, curves, 0.18, stacked=0.22)

    def working(self, view: View) -> list[str]:
        p, q, scores = view.step / _ROWS, 1 - view.step / _ROWS, self._scores(view)
        return [
            "The error rate is the share outside the commonest class:",
            f"  1 − {max(p, q):.2f} = {scores['error']:.2f}",
            "Gini adds p(1 − p) over the classes:",
            f"  {p:.2f} × {q:.2f} + {q:.2f} × {p:.2f} = {scores['gini']:.3f}",
            "Entropy adds −p ln p over the classes. An absent class adds nothing:",
            f"  −{p:.2f} ln {p:.2f} − {q:.2f} ln {q:.2f} = {scores['entropy']:.3f}",
        ]

    def describe(self, view: View) -> str:
        return (
            "All three curves are zero at p = 0 and p = 1, and highest at a half. The error rate "
            "is two straight lines. Gini arches above it, and entropy above that."
        )


def _curve(name: str, p: Vector) -> Vector:
    return IMPURITIES[name](np.stack([1 - p, p], axis=-1))
