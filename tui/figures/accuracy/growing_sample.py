"""Rows arrive until a pattern shows, and then the true f is drawn through them."""

from dataclasses import dataclass
from functools import cached_property

from engine.experiments.noise import NoiseTotals
from engine.wording import counted
from tui.draw.canvas import Canvas, Pane
from tui.draw.marks import BLOCK, DOT
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.on_curve import OnCurve, two

_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 1)


@dataclass(frozen=True)
class GrowingSample(OnCurve):
    """A simulated sample that doubles at each step. The last step reveals f."""

    STEP = "more dots"
    FACTS = {
        "rows": "How many rows are shown.",
        "above": "How many of them lie above f.",
    }
    steps = len(_SHARES)

    n: int = setting(160, "Rows at the last step.", within=(32, 1000))

    @cached_property
    def _counts(self) -> list[int]:
        return [round(share * self.n) for share in _SHARES]

    def _above(self, view: View) -> int:
        rows = self.train.rows(slice(self._counts[view.step]))
        return NoiseTotals.of(rows.y - self.curve.f(rows.x[:, 0])).above

    def facts(self, view: View) -> Facts:
        return {"rows": self._counts[view.step], "above": self._above(view)}

    def caption(self, view: View) -> str:
        dots, above = self._counts[view.step], self._above(view)
        if view.step == self.steps - 1:
            return f"The curve is the true pattern, f. Of the {dots} dots, {above} lie above it."
        return f"{counted(dots, 'dot')} so far."

    def draw(self, view: View, pane: Pane) -> Canvas:
        x, y, count = self.train.x[:, 0], self.train.y, self._counts[view.step]
        chart = self.chart(pane, y)
        chart.points(x[:count], y[:count], Role.DATA, BLOCK if count <= pane.width else DOT)
        if view.truth or view.step == self.steps - 1:
            self.bold_f(chart)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        x, y = self.train.x[0, 0], self.train.y[0].round(2)
        f = self.curve.f(self.train.x[0])[0].round(2)
        return [
            "The computer makes each dot. It picks a place at random, reads the true curve's "
            f"height there, and goes up or down by a random amount. For the first, at {two(x)}:",
            f"  {two(f)} {'+' if y >= f else '−'} {two(abs(y - f))} = {two(y)}",
        ]

    def describe(self, view: View) -> str:
        curve, f = self.curve, self.curve.f(self.curve.grid)
        return (
            f"The dots show {curve.target} against {curve.feature}. They scatter about a curve "
            f"that starts at {f[0]:.1f}, is highest ({f.max():.1f}) at "
            f"{two(curve.grid[f.argmax()])}, and ends at {f[-1]:.1f}."
        )
