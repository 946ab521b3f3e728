"""The cost of a tree's subtrees as the price of a leaf rises."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Indices, Mask, Vector
from engine.trees.costs import least_loss_by_size
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.panels import above, is_wide, pair
from tui.draw.roles import CLASSES, Role
from tui.draw.ticks import round_values
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.grown import Grown
from tui.figures.parts.sums import decimals_of, worked
from tui.figures.trees._costs import cost_bars

_ROUND = (1, 1.5, 2, 2.5, 3, 4, 5, 7)
_EVEN_STEPS = 40


@dataclass(frozen=True)
class TreeCost(Grown):
    """The best subtree of each size, costed at one α a step: as bars, or as lines against α."""

    SHOWS_MAP = False
    STEP = "α"
    FACTS = {
        "alpha": "The price of a leaf.",
        "leaves": "The leaves of the cheapest subtree at that price.",
        "loss": "Its RSS, or misclassified rows.",
        "cost": "loss + α × leaves.",
        "skipped": "How many sizes are never the cheapest.",
        "three_step": "The first step whose cheapest subtree has at most three leaves.",
    }

    max_leaves: int = setting(6, "Stop at this many leaves.", within=(2, 12))
    panel: str = setting("bars", "How the costs are shown.", among=("bars", "lines"))

    @cached_property
    def _losses(self) -> Vector:
        return least_loss_by_size(self.tree)

    @property
    def _sizes(self) -> Indices:
        return np.arange(1, self.tree.leaves + 1)

    @cached_property
    def _alphas(self) -> Vector:
        """Round prices, from 0 to beyond the last prune."""
        first, last = self.pruning.alpha[[min(1, len(self.pruning.alpha) - 1), -1]].tolist()
        first, last = first or 1.0, last or 1.0
        if self.panel == "lines":
            return np.array(round_values(0, 1.2 * last, _EVEN_STEPS))
        powers = np.arange(np.floor(np.log10(first)) - 1, np.log10(last) + 1)
        prices = np.outer(10**powers, _ROUND).ravel()
        return np.append(0, prices[(prices >= first / 2) & (prices <= 1.6 * last)])

    @property
    def steps(self) -> int:
        return len(self._alphas)

    @property
    def _skipped(self) -> list[int]:
        return [size for size in range(self.tree.leaves, 0, -1) if size not in self.pruning.leaves]

    def facts(self, view: View) -> Facts:
        pruning, alpha = self.pruning, self._alphas[view.step]
        i = pruning.at(alpha)
        return {
            "alpha": alpha,
            "leaves": pruning.leaves[i],
            "loss": pruning.loss[i],
            "cost": pruning.cost(alpha),
            "skipped": len(self._skipped),
            "three_step": int((pruning.leaves[pruning.at_each(self._alphas)] <= 3).argmax()),
        }

    def _sum(self, loss: float, alpha: float, leaves: int) -> list[str]:
        """The loss, α and the cost, as text that adds up."""
        exact = len(numbers.short(alpha)) <= 4
        places = len(numbers.short(alpha).partition(".")[2]) if exact else decimals_of(alpha, 3)
        decimals = [self.loss_decimals, places, self.decimals]
        return worked(lambda part, price: part + price * leaves, [loss, alpha], decimals)

    def caption(self, view: View) -> str:
        pruning, i = self.pruning, self.pruning.at(self._alphas[view.step])
        leaves = int(pruning.leaves[i])
        loss, alpha, cost = self._sum(pruning.loss[i], self._alphas[view.step], leaves)
        said = (
            f"At α = {alpha}, the cheapest subtree has {numbers.leaves(leaves)}: "
            f"{self.named_loss(loss)} + {alpha} × {leaves} = {cost}."
        )
        passed = [str(size) for size in self._skipped if size > leaves]
        return f"{said} Never the cheapest: {', '.join(passed)} leaves." if passed else said

    def is_open(self, view: View) -> Mask:
        return self.pruning.is_open(self.pruning.at(self._alphas[view.step]))

    def draw(self, view: View, pane: Pane) -> Canvas:
        def bars(room: Pane) -> Canvas:
            alpha = self._alphas[view.step]
            return cost_bars(self, room, self._sizes[::-1], self._losses[::-1], alpha)

        if self.panel == "bars":
            tree = partial(self.tree_view(view).diagram, title="The cheapest subtree")
            return pair(pane, bars, tree)
        if is_wide(pane):  # Lines so nearly parallel need the whole width.
            return self._lines(view, pane)
        return above(pane, partial(self._lines, view), bars, 0.69)

    def _lines(self, view: View, pane: Pane) -> Canvas:
        """A size's cost is a line that starts at its loss, and whose slope is its leaves."""
        pruning, alpha, end = self.pruning, self._alphas[view.step], self._alphas[-1]
        low, high = self._losses[-1], self._losses[0] + end
        y = Axis("cost", low - 0.1 * (high - low), high)
        chart = Chart(pane, Axis("α, the price of a leaf", 0, end), y, gutter=3)
        chart.vline(alpha)

        def line(size: int, start: float, stop: float, stroke: Stroke) -> None:
            ends = np.array([start, stop])
            chart.line(ends, self._losses[size - 1] + size * ends, _ink(size), stroke=stroke)

        for size in self._sizes.tolist():
            line(size, 0, end, Stroke.SOLID if view.veiled else Stroke.DOTTED)
        corners = np.append(pruning.alpha, end).tolist()
        turns = zip(pruning.leaves.tolist(), corners, corners[1:], strict=False)
        for size, start, stop in () if view.veiled else turns:
            line(size, start, stop, Stroke.SOLID)
            turn = chart.box((start, stop), (chart.y.low, chart.y.low))
            name = f" {numbers.leaves(size)} "
            name = name if len(name) < turn.width else f" {size} "
            label = "├" + name.center(turn.width - 1, "─")
            chart.canvas.write(turn.x, turn.y, label, _ink(size))
        chart.line_key(Role.TEXT, "cheapest" * (not view.veiled), Stroke.SOLID)
        for size, loss in zip(self._sizes.tolist(), self._losses.tolist(), strict=True):
            chart.text(0, loss, f"{numbers.leaves(size)} ", _ink(size))
        if alpha:  # At 0 it would cover a label.
            chart.points(alpha, pruning.cost(alpha), Role.FOCUS)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        sums = [
            "  {0} + {1} × {size} = {2}".format(
                *self._sum(self._losses[size - 1], self._alphas[view.step], size), size=size
            )
            for size in self._sizes[::-1].tolist()
        ]
        opening = (
            f"Take the subtree of each size with the least {self.loss_name}, and add α × leaves:"
        )
        return [opening, *sums, "The least cost wins. In a tie, the smaller tree does."]

    def describe(self, view: View) -> str:
        starts = zip(self.pruning.leaves.tolist(), self.pruning.alpha.tolist(), strict=True)
        sizes = "; ".join(f"{size} from α = {numbers.number(alpha)}" for size, alpha in starts)
        return f"The cheapest size is {sizes}. {super().describe(view)}"


def _ink(size: int) -> Role:
    return CLASSES[(size - 1) % len(CLASSES)]
