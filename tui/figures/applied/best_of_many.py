"""The best score among many tries, beside what that winner does on fresh rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Matrix
from engine.experiments.many_tries import losses_of_tries, winners_errors
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.error_chart import Errors, error_chart
from tui.figures.parts.project_step import ProjectStep
from tui.figures.parts.seeded import Seeded

_TRIED = np.array([1, 2, 3, 5, 10, 20, 50, 100])


@dataclass(frozen=True)
class BestOfMany(Seeded, ProjectStep):
    """Sensible trees for the worked project, ranked on a few of its training rows. Each step
    tries more of them."""

    STEP = "tries"
    FACTS = {
        "tries": "How many trees are tried.",
        "score": "The winner's MSE on the rows that picked it, averaged over reruns.",
        "fresh": "Its MSE on the other held-out rows, averaged likewise.",
    }

    steps = len(_TRIED)
    n: int = setting(30, "Rows that pick the winner.", among=(30, 100), key="a", label="rows")

    @cached_property
    def _errors(self) -> Matrix:
        losses = losses_of_tries(self.project.data, int(_TRIED[-1]), self.rng())
        return winners_errors(losses, self.n, _TRIED)

    def facts(self, view: View) -> Facts:
        score, fresh = self._errors[:, view.step]
        return {"tries": _TRIED[view.step], "score": score, "fresh": fresh}

    def caption(self, view: View) -> str:
        score, fresh = self._errors[:, view.step]
        who = f"the best of {_TRIED[view.step]} trees" if view.step else "a single try"
        return (
            f"On average, {who} has an MSE of {score:.1f} on the {self.n} scoring rows, and of "
            f"{fresh:.1f} on fresh rows."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        x = Axis("trees tried", 0.9, 1.1 * _TRIED[-1], log=True, whole=True)
        y = Axis.around("winner's MSE", self._errors)
        curves = [
            Errors("fresh rows", self._errors[1], Role.TEST),
            Errors("best score", self._errors[0], Role.CV),
        ]
        return error_chart(pane, x, y, _TRIED.astype(np.float64), curves, view)

    def working(self, view: View) -> list[str]:
        score, fresh = self._errors[:, view.step].round(1)
        return [
            "Two curves against the number of tries: the best score, and that winner's MSE on "
            "fresh rows.",
            "Each tree is grown on half of the training rows, with its own leaf size and choice "
            f"of predictors. Of the other half, {self.n} rows pick the winner, and the rest are "
            "fresh. That is rerun with each set of rows in turn. The best score flatters by:",
            f"  {fresh} − {score} = {fresh - score:z.1f}",
        ]
