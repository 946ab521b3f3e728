"""Figures that cross-validate a tree's α, and the curve that they read it from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices
from engine.assessment.validation import make_folds
from engine.trees.choosing import AlphaChoice, choose_alpha
from engine.trees.tree import Tree
from tui.draw.axis import Axis
from tui.draw.canvas import Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.roles import Role
from tui.figures.core.settings import setting
from tui.figures.parts.error_chart import mark_value
from tui.figures.parts.grown import Grown
from tui.figures.parts.sums import decimals_of, worked
from tui.figures.parts.values import error_name

_EVENLY_UP_TO = 30
"""With more leaves than this, the axis is logarithmic."""


@dataclass(frozen=True)
class Validated(Grown):
    CROSS_VALIDATES = True
    SHOWS_MAP = False

    fold_count: int = setting(10, "How many folds.", within=(2, 50))
    shuffle: bool = setting(True, "If false, the folds are dealt in turn until `r` is pressed.")

    def folds(self, k: int = 10) -> Indices:
        return super().folds(k) if self.shuffle or self.resamples else make_folds(self.train.n, k)

    @cached_property
    def choice(self) -> AlphaChoice:
        return choose_alpha(self.train, self.rules, self.folds(self.fold_count))

    @cached_property
    def tree(self) -> Tree:
        return self.choice.tree

    def scaled_alpha(self, alpha: float, rows: int) -> str:
        """The formula for the α of a fold whose tree is grown on so many rows."""
        share, places = rows / self.train.n, decimals_of(alpha, 3)
        whole, scaled = worked(lambda a: a * share, [alpha], [places] * 2)
        return f"  {whole} × {rows:,} / {self.train.n:,} = {scaled}"


def leaves_axis(most: int) -> Axis:
    if most > _EVENLY_UP_TO:
        return Axis("leaves", 0.9, most * 1.1, log=True, whole=True)
    return Axis("leaves", 0.5, most + 0.5, whole=True)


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
    chart = Chart(pane, leaves_axis(int(leaves[0])), y)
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
    chart.line([], [], Role.STRONG, "least + SE", Stroke.DASHED)
    return chart
