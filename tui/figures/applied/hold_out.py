"""How many rows to lock away for the test."""

from dataclasses import dataclass

from engine.assessment.planning import rough_margin
from tui.analysis.rows import held_out_count
from tui.draw import numbers
from tui.draw.bars import Bar, swatch
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.parts.picking import picked_bars
from tui.figures.parts.project_step import ProjectStep

SHARES = (0.05, 0.1, 0.2, 0.3, 0.5)


@dataclass(frozen=True)
class HoldOut(ProjectStep):
    """The worked project's rows, split for training and testing. Each step holds out more."""

    STEP = "share"
    FACTS = {
        "training": "The rows left to learn from.",
        "test": "The rows held out.",
        "margin": "Roughly the test MSE's standard error, as a share of itself.",
    }

    steps = len(SHARES)

    def sizes(self, step: int) -> tuple[int, int]:
        usable = len(self.project.sealed.usable)
        test = held_out_count(SHARES[step], usable)
        return usable - test, test

    def _margin(self, step: int) -> float:
        return rough_margin(self.sizes(step)[1], classes=bool(self.project.data.classes))

    def facts(self, view: View) -> Facts:
        training, test = self.sizes(view.step)
        return {"training": training, "test": test, "margin": self._margin(view.step)}

    def caption(self, view: View) -> str:
        (training, test), margin = self.sizes(view.step), self._margin(view.step)
        luck = f"an MSE by {margin:.0%} of its size, or more"
        if self.project.data.classes:
            luck = f"an error rate by up to {numbers.points(margin)}"
        sizes = f"{training:,} rows to learn from, and {test:,} to test on."
        return f"{sizes} Luck typically moves {luck}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        inks = (Role.TRAIN, Role.TEST)
        bars = [
            Bar(f"{share:.0%}", list(zip(sizes, inks, strict=True)), f"{sizes[1]:,} test rows")
            for share, sizes in zip(SHARES, map(self.sizes, range(self.steps)), strict=True)
        ]
        key = [*swatch(0, "training", inks[0], pane), *swatch(1, "test", inks[1], pane)]
        return picked_bars("Share held out", bars, view.step, pane, key=key)

    def working(self, view: View) -> list[str]:
        test, margin = self.sizes(view.step)[1], self._margin(view.step)
        lots = "The test rows are drawn by lot, so nothing in a row decides which side it is on."
        if self.project.data.classes:
            rule = "An error rate e has the standard error √(e(1 − e) / n), which is at most:"
            return [lots, rule, f"  √(0.25 / {test:,}) = {margin:.3f}"]
        rule = "If the misses follow a bell curve, an MSE's standard error is this share of it:"
        return [lots, rule, f"  √(2 / {test:,}) = {margin:.3f}", "A few wild misses make it more."]
