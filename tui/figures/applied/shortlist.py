"""A project's candidates side by side, with the baseline."""

from dataclasses import dataclass, replace
from functools import cached_property

from engine.assessment.comparison import Comparison
from engine.wording import capitalised
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.parts.picking import picked_bars
from tui.figures.parts.project_step import ProjectStep
from tui.figures.parts.values import error_name, gap_text


@dataclass(frozen=True)
class Shortlist(ProjectStep):
    """The worked project's models, scored on the same folds. Each step picks one."""

    STEP = "model"
    FACTS = {
        "method": "The picked model, as `fit` names it.",
        "cv_error": "Its cross-validated MSE.",
        "gap": "How far it is behind the best.",
        "gap_se": "The standard error of that gap, from losses paired row by row.",
        "best_step": "The step of the best.",
        "tries": "How many models were scored, in tuning and here.",
    }

    @cached_property
    def comparison(self) -> Comparison:
        return self.project.comparison

    @cached_property
    def models(self) -> Comparison:
        """Without the guess, which cannot be chosen."""
        return replace(self.comparison, scores=self.comparison.scores[1:])

    @property
    def steps(self) -> int:
        return len(self.models.scores)

    def facts(self, view: View) -> Facts:
        score, best = self.models.scores[view.step], self.models.best
        gap, se = self.models.gap(score, best)
        return {
            "method": score.method,
            "cv_error": score.error,
            "gap": gap,
            "gap_se": se,
            "best_step": self.models.scores.index(best),
            "tries": self.project.tries,
        }

    def caption(self, view: View) -> str:
        score, best = self.models.scores[view.step], self.models.best
        name = self.named(score.method)
        said = f"{capitalised(name)}: {self.error(score.error, score.se)}."
        if score.error == best.error:
            return f"{said} No model here does better."
        gap = gap_text(self.project.data, *self.models.gap(score, best))
        return f"{said} It is behind the best by {gap}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        inks = [Role.NOISE, *[Role.CV] * self.steps]
        bars = [
            Bar(self.named(s.method), [(s.error, ink)], self.error(s.error, s.se))
            for s, ink in zip(self.comparison.scores, inks, strict=True)
        ]
        title = f"Cross-validated {error_name(self.project.data)} ± 1 standard error"
        return picked_bars(title, bars, view.step + 1, pane)

    def working(self, view: View) -> list[str]:
        scores = (f"{self.named(s.method)}: {self.error(s.error)}" for s in self.comparison.scores)
        return [
            "; ".join(scores) + ".",
            "A gap's standard error comes from the two models' losses, row by row, so rows that "
            "are hard for both cancel out. A gap of under twice that may well be luck.",
            *(f"No {self.named(model)}: {why}" for model, why in self.comparison.refused),
        ]
