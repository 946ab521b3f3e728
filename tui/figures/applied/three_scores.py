"""The final model's three errors, of which one is locked away until it is asked for."""

import math
from dataclasses import dataclass
from functools import cached_property

from engine.assessment.scores import Scores
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.picking import picked_bars
from tui.figures.parts.project_step import ProjectStep
from tui.figures.parts.values import error_name

ROWS = ("training", "cross-validated", "test")
_INKS = (Role.TRAIN, Role.CV, Role.TEST)


@dataclass(frozen=True)
class ThreeScores(ProjectStep):
    """The worked project's final errors. Each step picks one."""

    STEP = "score"
    FACTS = {
        "error": "The picked MSE.",
        "se": "Its standard error.",
        "rmse": "Its square root.",
        "baseline": "The MSE of guessing, on the same rows.",
    }

    steps = len(ROWS)
    opened: bool = setting(False, "Score the test rows.")

    @cached_property
    def scores(self) -> tuple[Scores | None, ...]:
        project = self.project.choosing(headline="test") if self.opened else self.project
        final = project.tested if project.choices.opened else project.final
        return final.on_training, final.on_folds, final.on_test

    def facts(self, view: View) -> Facts:
        if not (s := self.scores[view.step]):
            return dict.fromkeys(self.FACTS, math.nan)
        rmse = math.nan if s.rmse is None else s.rmse
        return {"error": s.error, "se": s.se, "rmse": rmse, "baseline": s.baseline}

    def caption(self, view: View) -> str:
        if not (scores := self.scores[view.step]):
            return f"The {len(self.project.sealed.set_aside):,} test rows are still locked away."
        return (
            f"The {ROWS[view.step]} {error_name(scores.data)} is "
            f"{self.error(scores.error, scores.se)}, over {scores.data.n:,} rows. Guessing scores "
            f"{self.error(scores.baseline)} on them."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        bars = [
            Bar(name, [(s.error, ink)], self.error(s.error, s.se)) if s else Bar(name, [], "locked")
            for name, ink, s in zip(ROWS, _INKS, self.scores, strict=True)
        ]
        guessing = [s.baseline for s in self.scores if s][-1]
        name = "guessing, on test" if self.scores[-1] else "guessing"
        bars.append(Bar(name, [(guessing, Role.NOISE)], self.error(guessing)))
        model = self.named(self.project.choices.final)
        title = f"The final model's {error_name(self.project.data)} ({model})"
        return picked_bars(title, bars, view.step, pane)

    def working(self, view: View) -> list[str]:
        errors = (self.error(s.error) if s else "locked" for s in self.scores)
        return [
            "; ".join(f"{name} {error}" for name, error in zip(ROWS, errors, strict=True)) + ".",
            "The final model is fitted to all the training rows. Each ± is the standard deviation "
            "of the rows' losses, over the square root of their number.",
        ]
