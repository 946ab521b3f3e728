"""BART's fit as a sum, and what is left when one tree is taken out."""

from dataclasses import dataclass

from engine.experiments.bart_turns import Stairs, Sum
from engine.wording import counted
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Stroke
from tui.draw.marks import DOT
from tui.draw.panels import above, beside, is_wide
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.ensembles._nudged import TREE, TREES, Nudged
from tui.figures.parts.on_curve import two, two_sum


@dataclass(frozen=True)
class BartSum(Nudged):
    """Three of BART's trees and their sum. Each later step takes one tree out."""

    STEP = "tree"
    FACTS = {"train_error": "The training MSE of the trees that are in."}

    steps = 1 + TREES

    @property
    def state(self) -> Sum:
        return self.turns[-1].after

    def _out(self, view: View) -> int | None:
        return view.step - 1 if view.step else None

    def facts(self, view: View) -> Facts:
        return {"train_error": self.state.mse(self._out(view))}

    def caption(self, view: View) -> str:
        whole, error = two(self.state.mse()), two(self.state.mse(self._out(view)))
        if not view.step:
            return f"The mean of Y plus all {TREES} trees has a training MSE of {whole}."
        return f"With tree {view.step} taken out, the training MSE goes from {whole} to {error}."

    def first_panel(self, view: View, pane: Pane) -> Canvas:
        return self.sum_chart(view, pane, self.state, self._out(view))

    def second_panel(self, view: View, pane: Pane) -> Canvas:
        if (b := self._out(view)) is None:
            return self._trees_from(0, pane, is_wide(pane))
        partials = [self.state.residuals(other) for other in range(TREES)]
        chart = self.tree_chart(pane, "partial residual", *partials)
        chart.hline(0, Role.FAINT)
        chart.points(self.train.x[:, 0], partials[b], Role.DATA, DOT)
        grid = chart.lattice(2)[0]
        chart.line(grid, self.state.trees[b](grid), TREE, f"tree {b + 1}")
        return chart.finish()

    def _trees_from(self, b: int, pane: Pane, wide: bool) -> Canvas:
        """Tree b and those after it, all on the same scale."""
        if b == TREES - 1:
            return self._alone(pane, b)
        return (beside if wide else above)(
            pane,
            lambda room: self._alone(room, b),
            lambda room: self._trees_from(b + 1, room, wide),
            1 / (TREES - b),
        )

    def _alone(self, pane: Pane, b: int) -> Canvas:
        chart = self.tree_chart(pane, f"tree {b + 1}", *(t.heights for t in self.state.trees))
        chart.hline(0, Role.FAINT)
        grid = chart.lattice(2)[0]
        chart.line(grid, self.state.trees[b](grid), TREE, stroke=Stroke.HEAVY)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        x, y, out = self.train.x[:1, 0], float(self.train.y[0]), self._out(view)
        parts = [float(tree(x)[0]) for b, tree in enumerate(self.state.trees) if b != out]
        mean = float(self.train.y.mean())
        added = "".join(f" {'−' if part < 0 else '+'} {two(abs(part))}" for part in parts)
        lines = [
            f"One row has X = {two(x[0])} and Y = {two(y)}. Add the trees that are in to the mean:",
            f"  {two(mean)}{added} = {two_sum(mean, *parts)}",
        ]
        if out is not None:
            left = two_sum(y, -mean, *(-part for part in parts))
            lines.append(f"Y minus that is its partial residual for tree {out + 1}: {left}.")
        return lines

    def describe(self, view: View) -> str:
        return " ".join(
            f"Tree {b + 1} {_in_words(tree)}." for b, tree in enumerate(self.state.trees)
        )


def _in_words(tree: Stairs) -> str:
    later = zip(tree.cuts, tree.heights[1:], strict=True)
    steps = "".join(f", then {two(height)} from X = {two(cut)}" for cut, height in later)
    leaves = counted(len(tree.heights), "leaf", "leaves")
    return f"has {leaves}, and adds {two(tree.heights[0])}{steps}"
