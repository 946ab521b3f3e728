"""A baseline: the same prediction for every row."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.assessment.scores import decide, guess
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.parts.first_look import draw_histogram
from tui.figures.parts.picking import picked_bars
from tui.figures.parts.project_step import ProjectStep
from tui.figures.parts.values import error_name, rounded_text
from tui.tables.table import Column


@dataclass(frozen=True)
class OneGuess(ProjectStep):
    """The error of always giving one answer, in the worked project. Each step tries another."""

    STEP = "guess"
    FACTS = {
        "guess": "The answer that is given for every row.",
        "error": "Its MSE on the training rows.",
        "rmse": "The square root of that.",
        "best_step": "The step of the mean.",
    }

    @cached_property
    def best(self) -> float:
        data = self.project.data
        return float(decide(guess(data, data.x[:1]))[0])

    @cached_property
    def guesses(self) -> list[float]:
        data = self.project.data
        others = range(data.classes) or np.quantile(data.y, [0.1, 0.25, 0.5, 0.9]).tolist()
        return sorted({self.best, *map(float, others)})

    @property
    def steps(self) -> int:
        return len(self.guesses)

    def error_of(self, answer: float) -> float:
        return self.project.data.error(np.full(self.project.data.n, answer))

    def text_of(self, answer: float) -> str:
        return rounded_text(self.project.data.target, answer, self.project.data.y)

    def facts(self, view: View) -> Facts:
        error = self.error_of(answer := self.guesses[view.step])
        best_step = self.guesses.index(self.best)
        return {"guess": answer, "error": error, "rmse": error**0.5, "best_step": best_step}

    def caption(self, view: View) -> str:
        answer, data = self.guesses[view.step], self.project.data
        return (
            f"Say {self.text_of(answer)} for every training row, whatever its predictors, and the "
            f"{error_name(data)} is {self.error(self.error_of(answer))}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        data, errors = self.project.data, list(map(self.error_of, self.guesses))
        bars = [
            Bar(self.text_of(answer), [(error, Role.TRAIN)], self.error(error))
            for answer, error in zip(self.guesses, errors, strict=True)
        ]
        title = f"Each guess, and its {error_name(data)}"
        return pair(
            pane,
            lambda room: draw_histogram(room, Column(data.target, data.y.copy())),
            lambda room: picked_bars(title, bars, view.step, room),
        )

    def working(self, view: View) -> list[str]:
        data, error = self.project.data, self.error_of(self.guesses[view.step])
        what = (
            "Count the rows of the other classes" if data.classes else "Add up the squared misses"
        )
        return [
            f"{what}, and divide by the number of rows.",
            f"  {error * data.n:,.6g} / {data.n:,} = {self.error(error)}",
        ]
