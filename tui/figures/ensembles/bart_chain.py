"""BART's chain, sweep by sweep."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.experiments.bart_turns import Walk
from engine.wording import counted
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.chart import Chart, Stroke
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.ensembles._adding_trees import tree_counts
from tui.figures.ensembles._two_panels import TwoPanels
from tui.figures.parts.on_curve import OnCurve, two
from tui.figures.parts.sampled import Source, data_setting

SWEEPS = 300
_SHOWN = np.concatenate([[0], tree_counts(100), np.arange(120, SWEEPS + 1, 20)])


@dataclass(frozen=True)
class BartChain(TwoPanels, OnCurve):
    """BART's fit after each sweep, beside the trace of its training MSE."""

    STEP = "sweep"
    FACTS = {
        "sweep": "The sweeps so far.",
        "train_error": "The training MSE after them.",
        "level": "The mean training MSE over the second half of the chain.",
        "settled": "The first sweep whose training MSE is down to that level.",
        "floor": "Var(ε).",
    }

    steps = len(_SHOWN)
    data: Source = data_setting("wiggly")
    n: int = setting(100, "Rows.", within=(20, 100))
    trees: int = setting(50, "Trees.", within=(1, 200))
    burn_in: int = setting(0, "The sweeps to mark as thrown away.", within=(0, SWEEPS))

    @cached_property
    def walk(self) -> Walk:
        return Walk.of(self.curve.sample(self.n, self.rng(0)), self.rng(3), self.trees, SWEEPS)

    def facts(self, view: View) -> Facts:
        return {
            "sweep": _SHOWN[view.step],
            "train_error": self.walk.errors[_SHOWN[view.step]],
            "level": self.walk.level,
            "settled": self.walk.settled,
            "floor": self.curve.noise_variance,
        }

    def caption(self, view: View) -> str:
        sweep = int(_SHOWN[view.step])
        when = f"after {counted(sweep, 'sweep')}" if sweep else "before the first sweep"
        text = f"{counted(self.trees, 'tree')} {when}: training MSE "
        text += f"{two(self.walk.errors[sweep])}."
        if self.burn_in and sweep:
            text += " This draw is " + ("kept." if sweep > self.burn_in else "thrown away.")
        return text

    def first_panel(self, view: View, pane: Pane) -> Canvas:
        chart = self.chart(pane, self.train.y, truth=view.truth)
        grid = chart.lattice(2)[0]
        self.plane.scatter(chart, self.train)
        chart.line(grid, self.walk.fit(_SHOWN[view.step], grid), Role.FIT, "this draw")
        return chart.finish()

    def second_panel(self, view: View, pane: Pane) -> Canvas:
        errors, sweep = self.walk.errors, _SHOWN[view.step]
        chart = Chart(pane, Axis("sweep", 0, SWEEPS), Axis("training MSE", 0, errors.max()))
        if self.burn_in:
            chart.band([0, self.burn_in], chart.y.low, chart.y.high, "burn-in")
        if view.truth:
            chart.hline(self.curve.noise_variance, Role.NOISE, "Var(ε)")
        chart.line(np.arange(sweep + 1), errors[: sweep + 1], Role.TRAIN, stroke=Stroke.SOLID)
        chart.points(sweep, errors[sweep], Role.FOCUS)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        sweep = int(_SHOWN[view.step])
        return [
            "A sweep gives every tree one turn, so the proposals so far number:",
            f"  {self.trees} × {sweep} = {self.trees * sweep:,}",
            "The training MSE is that of the sum of the trees as they stand.",
        ]

    def describe(self, view: View) -> str:
        errors = self.walk.errors[: _SHOWN[view.step] + 1]
        late = errors[len(errors) // 2 :]
        return (
            f"The training MSE starts at {two(errors[0])}. Over the later half of the sweeps so "
            f"far, it stays between {two(late.min())} and {two(late.max())}."
        )
