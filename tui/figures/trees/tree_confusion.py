"""Which classes a pruned tree mistakes for which."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Vector
from engine.assessment.confusion import class_scores, confusion_counts
from engine.errors import InputError
from tui.draw import numbers
from tui.draw.bars import Bar, bar_chart
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.figures.core.figure import Facts, View
from tui.figures.parts.confusion import confusion_text, draw_confusion
from tui.figures.parts.sampled import Source, data_setting
from tui.figures.parts.values import class_look
from tui.figures.trees._validated import Validated


@dataclass(frozen=True)
class TreeConfusion(Validated):
    """The confusion matrix of held-out rows, and each class's error. Step 0 is the root alone."""

    STEP = "subtree"
    FACTS = {
        "leaves": "This subtree's leaves.",
        "cv_error": "The share of the held-out rows that get the wrong label.",
        "rarest": "The class with the fewest rows.",
        "rarest_error": "The share of that class's rows that get the wrong label.",
        "rarest_precision": "Of the rows given that label, the share that have it; 0 if none are.",
    }

    data: Source = data_setting("penguins")

    @property
    def steps(self) -> int:
        if not (target := self.train.target).qualitative:
            raise InputError(f"This figure needs classes, and '{target.name}' is a number.")
        return len(self.choice.tested)

    @cached_property
    def _sizes(self) -> dict[int, int]:
        """The rows of each class that has any, by its code."""
        counts = np.bincount(self.train.labels).tolist()
        return {code: rows for code, rows in enumerate(counts) if rows}

    def _subtree(self, view: View) -> int:
        return self.steps - 1 - view.step

    def _held_out(self, view: View) -> Vector:
        return self.choice.held_out(self._subtree(view))

    def _counts(self, view: View) -> Indices:
        return confusion_counts(self.train, self._held_out(view))

    def facts(self, view: View) -> Facts:
        i = self._subtree(view)
        missed, precision = class_scores(self._counts(view))
        rarest = min(self._sizes, key=lambda code: self._sizes[code])
        return {
            "leaves": self.choice.pruning.leaves[i],
            "cv_error": self.choice.curve.error[i],
            "rarest": self.train.target.levels[rarest],
            "rarest_error": missed[rarest],
            "rarest_precision": precision[rarest],
        }

    def caption(self, view: View) -> str:
        i = self._subtree(view)
        error, n = self.choice.curve.error[i], self.train.n
        return (
            f"At the α for {numbers.leaves(self.choice.pruning.leaves[i])}, "
            f"{error * n:,.0f} of the {n:,} held-out rows get the wrong label: a CV error of "
            f"{numbers.percent(error)}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        names, (missed, _) = self.train.target.levels, class_scores(self._counts(view))
        bars = [
            Bar(names[code], [(missed[code], class_look(code)[1])], numbers.percent(missed[code]))
            for code in self._sizes
        ]
        return pair(
            pane,
            lambda room: draw_confusion(room, self.train, self._held_out(view), "Held-out rows"),
            lambda room: bar_chart("Error rate in each true class", bars, room, 1.0),
            0.58,
        )

    def working(self, view: View) -> list[str]:
        names, (missed, _) = self.train.target.levels, class_scores(self._counts(view))
        return [
            "A class's error rate is the share of its row that is off the diagonal.",
            *(
                f"  {names[code][:14]}: {missed[code] * rows:,.0f} / {rows:,} = {missed[code]:.1%}"
                for code, rows in list(self._sizes.items())[:12]
            ),
        ]

    def describe(self, view: View) -> str:
        return confusion_text(self.train, self._held_out(view))
