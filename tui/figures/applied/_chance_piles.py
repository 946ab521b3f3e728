"""Where each of two classes lies along a model's chance, and what a threshold cuts off."""

import numpy as np

from engine.arrays import Vector
from engine.assessment.scores import Scores
from tui.draw.axis import Axis
from tui.draw.canvas import Box, Canvas, Pane
from tui.draw.chart import Chart
from tui.draw.roles import Role
from tui.figures.parts.values import class_look

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_PILES = 50


def draw_piles(pane: Pane, scores: Scores, reach: float) -> Canvas:
    """A histogram for each class, under its counts on each side of the threshold.

    The axis runs at least to `reach`.
    """
    chances, levels = scores.estimates[1], scores.data.target.levels
    x = Axis(f"chance of {levels[1]}", 0, max(reach, float(chances.max())), percent=True)
    chart = Chart(pane, x, Axis.of_levels("truly", levels))
    threshold = scores.decision.threshold
    assert threshold is not None
    chart.vline(threshold, Role.FOCUS, "threshold")
    (left, top, width, height), line = chart.plot, chart.column(threshold)
    for code in range(2):
        own, ink = scores.data.y == code, class_look(code)[1]
        band = Box(left, top + (0 if code else height - height // 2), width, height // 2)
        _pile_up(chart, band, chances[own], ink)
        flagged = int(scores.predictions[own].sum())
        below, over = str(own.sum() - flagged), f"{flagged} flagged"
        if line - len(below) > left:
            chart.canvas.write(line - len(below) - 1, band.y, below, ink)
        fits = line + 2 + len(over) <= left + width
        chart.canvas.write(line + 2, band.y, over if fits else str(flagged), ink)
    return chart.finish()


def _pile_up(chart: Chart, band: Box, chances: Vector, ink: Role) -> None:
    """Each column shows the pile under its middle. The tallest leaves the band's top row free."""
    piles, _ = np.histogram(chances, _PILES, (0, 1))
    eighths = np.ceil(8 * (band.height - 1) * piles / piles.max()).astype(int)
    under = np.floor(_PILES * chart.lattice()[0] + 1e-9).astype(int)
    for column, pile in enumerate(under.tolist(), band.x):
        tall = int(eighths[pile]) if 0 <= pile < _PILES else 0
        for up in range((tall + 7) // 8):
            char = _EIGHTHS[min(8, tall - 8 * up)]
            chart.canvas.put(column, band.y + band.height - 1 - up, char, ink)
