"""Choosing one method's setting by cross-validation."""

from dataclasses import dataclass

from engine.assessment.sweeps import Sweep
from engine.wording import capitalised
from tui.analysis.project import FOLDS, TUNED
from tui.draw.canvas import Canvas, Pane
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.project_step import ProjectStep, model_name
from tui.figures.parts.sweep_curves import draw_sweep
from tui.figures.parts.values import error_name


@dataclass(frozen=True)
class TuneOne(ProjectStep):
    """A method's errors in the worked project. Each step is another value of its main setting."""

    STEP = "setting"
    FACTS = {
        "value": "The setting's value.",
        "train_error": "The training MSE.",
        "cv_error": "The cross-validated MSE.",
        "cv_se": "Its standard error.",
        "best_step": "The step with the least cross-validated MSE.",
    }

    method: str = setting("knn", "The method to tune.", among=tuple(TUNED), key="m")

    @property
    def values(self) -> list[int]:
        return self.project.values(self.method)

    @property
    def steps(self) -> int:
        return len(self.values)

    @property
    def sweep(self) -> Sweep:
        return self.project.swept(self.method)

    def facts(self, view: View) -> Facts:
        sweep, i = self.sweep, view.step
        return {
            "value": self.values[i],
            "train_error": sweep.train_error[i],
            "cv_error": sweep.error[i],
            "cv_se": sweep.se[i],
            "best_step": sweep.best_place[0],
        }

    def caption(self, view: View) -> str:
        sweep, i, name = self.sweep, view.step, error_name(self.project.data)
        model = model_name(self.method, self.values[i])
        return (
            f"{capitalised(model)}: training {name} {self.error(sweep.train_error[i])}, "
            f"and cross-validated {name} {self.error(sweep.error[i], sweep.se[i])}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        return draw_sweep(pane, self.sweep, [view.step], training=True)

    def working(self, view: View) -> list[str]:
        errors = zip(self.values, map(self.error, self.sweep.error), strict=True)
        return [
            f"Cross-validated, by value: {'; '.join(f'{e} at {value}' for value, e in errors)}.",
            f"The training rows are cut into {FOLDS} folds, and each is predicted by a model of "
            "the others. Every value gets the same folds. The test rows take no part.",
        ]
