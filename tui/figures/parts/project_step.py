"""Figures for the steps of a project: the lesson's worked one, or the learner's own."""

from dataclasses import dataclass
from functools import cache

from engine.assessment.comparison import NAMES
from tui.analysis.choices import Choices
from tui.analysis.project import Project
from tui.figures.core.figure import Figure, View
from tui.figures.parts.values import error_text
from tui.tables import bundled

WORKED = Choices(
    "boston", target="medv", holdout=0.2, picks={"knn": 3, "forest": 12, "boost": 4}, final="boost"
)
"""The picks are those with the least cross-validated error."""
_SETTINGS = {"knn": "k = {}", "forest": "m = {}", "boost": "{}-split trees"}


@cache
def _worked() -> Project:
    return Project(bundled.load_table(WORKED.name), WORKED)


def model_name(model: str, value: int | None = None) -> str:
    return NAMES[model] + (f", {_SETTINGS[model].format(value)}" if value else "")


@dataclass(frozen=True)
class ProjectStep(Figure):
    """Each step of the figure is something that the learner could choose."""

    own: Project | None = None

    @property
    def project(self) -> Project:
        return self.own or _worked()

    def named(self, model: str) -> str:
        return model_name(model, self.project.choices.picks.get(model))

    def error(self, error: float, se: float | None = None) -> str:
        return error_text(self.project.data, error, se)

    def describe(self, view: View) -> str:
        return self.working(view)[0]
