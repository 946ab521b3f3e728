"""What a project's final model leans on, and how."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tui.draw import numbers
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.parts.dependence_curves import dependence_text, draw_dependence
from tui.figures.parts.picking import picked_bars, value_beside
from tui.figures.parts.project_step import ProjectStep
from tui.figures.parts.values import error_name


@dataclass(frozen=True)
class Leaning(ProjectStep):
    """Importance and partial dependence for the worked project. Each step picks a predictor."""

    STEP = "predictor"
    FACTS = {"name": "The picked predictor.", "rise": "The rise in held-out MSE on shuffling it."}

    @cached_property
    def ranked(self) -> list[int]:
        return [int(j) for j in np.argsort(-self.project.importance, kind="stable")]

    @property
    def steps(self) -> int:
        return self.project.data.p

    @property
    def leaders(self) -> int:
        """How many predictors to name: up to three, each with a fifth of the top importance."""
        top = self.project.importance[self.ranked[:3]]
        return int((top > max(0, top[0] / 5)).sum())

    def name(self, step: int) -> str:
        return self.project.data.features[self.ranked[step]].name

    def rise(self, step: int) -> str:
        rises = self.project.importance
        if self.project.data.classes:
            return numbers.points(rises[self.ranked[step]])
        return value_beside(rises[self.ranked[step]], float(np.abs(rises).max()))

    def facts(self, view: View) -> Facts:
        return {
            "name": self.name(view.step),
            "rise": self.project.importance[self.ranked[view.step]],
        }

    def caption(self, view: View) -> str:
        data, dependence = self.project.data, self.project.dependence(self.ranked[view.step])
        return (
            f"Shuffling {self.name(view.step)} adds {self.rise(view.step)} to the "
            f"{error_name(data)}. {dependence_text(dependence, data)}"
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        project, data = self.project, self.project.data
        bars = [
            Bar(self.name(i), [(max(0, project.importance[j]), Role.CV)], self.rise(i))
            for i, j in enumerate(self.ranked)
        ]
        leading, picked = (project.dependence(self.ranked[i]) for i in (0, view.step))
        return pair(
            pane,
            lambda room: picked_bars("Importance by shuffling", bars, view.step, room),
            lambda room: draw_dependence(room, picked, data, beside=leading),
            0.45,
        )

    def working(self, view: View) -> list[str]:
        leaders = "; ".join(f"{self.name(i)} {self.rise(i)}" for i in range(min(8, self.steps)))
        return [
            f"The highest importances: {leaders}.",
            "A held-out fold is shuffled for a model that is fitted to the others, and the rises "
            "in error are averaged. The curve is the final model's partial dependence, over up to "
            "200 training rows. The test rows take no part.",
        ]
