"""Each training row, judged by the trees that never saw it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Matrix
from engine.ensembles.inspecting import out_of_bag_so_far, out_of_bag_votes
from engine.errors import InputError
from tui.draw.canvas import Box, Canvas, Pane, Span
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.ensembles._many_trees import WithForest
from tui.figures.parts.sampled import Source, data_setting
from tui.figures.parts.values import class_look, error_text

_MOST_ROWS = 1000
_FIRST_TREE = 12
_VERDICT_WIDTH = 14


@dataclass(frozen=True)
class OutOfBag(WithForest):
    """A line for each row and a column for each tree, with the votes of those that left it out.

    Each step judges one more row.
    """

    STEP = "row"
    FACTS = {
        "voters": "How many trees left this row out.",
        "oob_error": "The out-of-bag error of the rows so far.",
        "train_error": "The error on the training rows when every tree votes.",
        "test_error": "The test error, in a simulated world.",
    }
    has_truth = False

    data: Source = data_setting("bends")
    trees: int = setting(25, "The number of trees.", within=(1, 50))

    @property
    def steps(self) -> int:
        return len(self._votes)

    @cached_property
    def _votes(self) -> Matrix:
        """(rows, trees), with NaN where the tree drew the row."""
        if not self.train.classes or self.train.n > _MOST_ROWS:
            raise InputError(
                f"This figure needs a class to predict, and at most {_MOST_ROWS} rows."
            )
        return out_of_bag_votes(self.forest)

    @cached_property
    def _errors(self) -> tuple[float, float]:
        """Training and test."""
        train, test, predict = self.train, self.test, self.forest.predict
        return train.error(predict(train.x)), test.error(predict(test.x)) if test else np.nan

    def _score(self, view: View) -> tuple[str, int, str]:
        """Of the rows so far that can be judged: the number wrong, their count, and the error."""
        judged, error = out_of_bag_so_far(self.forest, view.step + 1)
        return f"{error * judged if judged else 0:.0f}", judged, error_text(self.train, error)

    def _voters(self, view: View) -> int:
        return int((~np.isnan(self._votes[view.step])).sum())

    def facts(self, view: View) -> Facts:
        return {
            "voters": self._voters(view),
            "oob_error": out_of_bag_so_far(self.forest, view.step + 1)[1],
            "train_error": self._errors[0],
            "test_error": self._errors[1],
        }

    def caption(self, view: View) -> str:
        (wrong, judged, error), verdict = self._score(view), self.forest.oob_predictions[view.step]
        so_far = f"Wrong so far: {wrong} of {judged}, an out-of-bag error of {error}."
        if np.isnan(verdict):
            return f"Every tree drew row {view.step + 1}, so it cannot be judged. {so_far}"
        outcome = "right" if verdict == self.train.y[view.step] else "wrong"
        return (
            f"Row {view.step + 1} was left out by {self._voters(view)} of the {self.trees} trees, "
            f"and their vote is {outcome}. {so_far}"
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        canvas, data = Canvas(pane), self.train
        room = pane.width - _FIRST_TREE - _VERDICT_WIDTH
        gap = 2 if 2 * self.trees <= room else 1
        end = _FIRST_TREE + min(gap * self.trees, room) + 2
        canvas.write(0, 0, "row  class", Role.STRONG)
        canvas.write(_FIRST_TREE, 0, "each tree's vote", Role.STRONG)
        canvas.write(end - 1, 0, " verdict", Role.STRONG)
        lines = pane.height - 2
        first = max(0, view.step - lines + 1)
        for y, row in enumerate(range(first, min(first + lines, data.n)), 1):
            if row == view.step:
                canvas.fill(Box(0, y, pane.width, 1), Role.BAND)
                canvas.put(4, y, "▸", Role.FOCUS)
                canvas.name("votes", Box(_FIRST_TREE, y, end - 2 - _FIRST_TREE, 1))
                canvas.name("verdict", Box(end, y, 9, 1))
            canvas.write(0, y, f"{row + 1:>3}", Role.DIM)
            canvas.put(7, y, *class_look(int(data.y[row])))
            for b, vote in enumerate(self._votes[row, :room].tolist()):
                look = ("·", Role.DIM) if np.isnan(vote) else class_look(int(vote))
                canvas.put(_FIRST_TREE + gap * b, y, *look)
            if self.trees > room:
                canvas.write(end - 2, y, "›", Role.DIM)
            if row <= view.step and not np.isnan(verdict := self.forest.oob_predictions[row]):
                canvas.put(end, y, *class_look(int(verdict)))
                said = ("✓ right", Role.GOOD) if verdict == data.y[row] else ("✗ wrong", Role.BAD)
                canvas.write(end + 2, y, *said)
        key = [
            Span(f"{class_look(code)[0]} {level}  ", class_look(code)[1])
            for code, level in enumerate(data.target.levels)
        ]
        canvas.write_line(0, pane.height - 1, [*key, Span("· drew this row: no vote", Role.DIM)])
        return canvas

    def working(self, view: View) -> list[str]:
        wrong, judged, error = self._score(view)
        return [
            "Each row gets the class with the greatest mean chance among the trees that left it "
            "out. When each leaf holds one class, that is their commonest vote. A tie goes to the "
            "first class. Over the rows so far:",
            f"  {wrong} wrong / {judged} = {error}",
            f"With every tree voting, the error is {error_text(self.train, self._errors[0])}. "
            "That is the training error.",
        ]

    def describe(self, view: View) -> str:
        levels, votes = self.train.target.levels, self._votes[view.step]
        tally = ", ".join(f"{level} {(votes == code).sum()}" for code, level in enumerate(levels))
        actual = levels[self.train.labels[view.step]]
        return f"Row {view.step + 1} is {actual}. The trees that left it out vote {tally}."
