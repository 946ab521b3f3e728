"""A tree's cross-validated error against its leaves, with the rules for choosing from it."""

import numpy as np

from engine.trees.choosing import AlphaChoice
from tui.draw.axis import Axis
from tui.draw.canvas import Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.roles import Role
from tui.figures.parts.error_chart import mark_value
from tui.figures.parts.values import error_name

_EVENLY_UP_TO = 30
"""With more leaves than this, the axis is logarithmic."""


def cv_chart(
    pane: Pane, choice: AlphaChoice, at: int, *, marks: bool = True, rule: bool = True
) -> Chart:
    """CV error against leaves, with a marker at subtree `at`. Unfinished, so more can be drawn.

    With `marks`, it shows the least error, one standard error above that and, with `rule`, the
    one-standard-error rule's choice.
    """
    leaves, error, se = choice.pruning.leaves, choice.curve.error, choice.curve.se
    best, chosen = choice.best, choice.one_se
    # The root is often far worse than the rest, and would flatten them.
    scaled = slice(-1 if len(leaves) > 3 else None)
    ends = np.concatenate([(error - se)[scaled], (error + se)[scaled], error[[best, chosen]]])
    y = Axis.around(f"CV {error_name(choice.data)}", ends, percent=bool(choice.data.classes))
    x = Axis("leaves", 0.5, leaves[0] + 0.5, whole=True)
    if leaves[0] > _EVENLY_UP_TO:
        x = Axis("leaves", 0.9, leaves[0] * 1.1, log=True, whole=True)
    chart = Chart(pane, x, y)
    chart.vline(leaves[at])
    chart.line(leaves, error, Role.CV, stroke=Stroke.DOTTED)

    columns = (chart.x.share(leaves) * chart.plot.width).astype(np.intp)
    # Of subtrees that crowd together, only the smallest gets a bar.
    gap = 1 if len(np.unique(columns)) == len(columns) else 3
    spaced = len(columns) - 1 - np.unique(columns[::-1] // gap, return_index=True)[1]
    barred = {*spaced.tolist(), best, chosen, at}
    for i in barred:
        chart.stems(leaves[i], error[i] - se[i], error[i] + se[i], Role.CV)
    if marks:  # Over the bars, so that it can be followed, but under the values.
        chart.hline(choice.limit, Role.STRONG, stroke=Stroke.DASHED)
    for i in sorted(barred, key=lambda i: i == at):
        mark_value(chart, leaves[i], error[i], Role.FOCUS if i == at else Role.CV)
    if not marks:
        chart.key("± 1 SE", "│", Role.CV)
        return chart
    # Shapes snap to a row, so they stand at the foot of the plot and leave the values true.
    signs = {best: ("★", "least")}
    if rule:
        signs[chosen] = "◆", "least, and one-SE choice" if chosen == best else "one-SE choice"
    for i, (sign, label) in signs.items():
        chart.text(leaves[i], chart.y.low, sign, Role.STRONG)
        chart.key(label, sign, Role.STRONG)
    chart.line_key(Role.STRONG, "least + SE", Stroke.DASHED)
    return chart
