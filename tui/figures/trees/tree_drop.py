"""One row on its way down a tree."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from engine.data.dataset import Dataset
from tui.draw.canvas import Canvas, Pane
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.grown import Grown
from tui.figures.parts.tree_words import box_name, prediction_text, rule_text
from tui.figures.parts.values import digits_for, exact_text, value_text


@dataclass(frozen=True)
class TreeDrop(Grown):
    """A training row, drawn at random, answers one question a step until it reaches a leaf."""

    STEP = "node"
    FACTS = {
        "place": "The row's predictors, in words.",
        "prediction": "What its leaf predicts.",
        "actual": "Its response.",
        "questions": "How many questions it is asked.",
        "pointed": "What is predicted at the crosshair, if it is on.",
        "highest": "The highest prediction of any leaf.",
    }
    resample = "another row"

    max_leaves: int = setting(6, "Stop at this many leaves.", within=(1, 100))

    @cached_property
    def train(self) -> Dataset:
        """`r` changes the row, and leaves the tree alone."""
        return replace(self, resamples=0).original if self.resamples else self.original

    @cached_property
    def _row(self) -> Dataset:
        return self.train.rows(self.rng(3).integers(self.train.n, size=1))

    @cached_property
    def _path(self) -> list[int]:
        return self.tree.path(self._row.x[0])

    @property
    def steps(self) -> int:
        return len(self._path)

    def _value(self, j: int) -> str:
        feature = self.train.features[j]
        return f"{feature.name} = {exact_text(feature, self._row.x[0, j])}"

    @property
    def _place(self) -> str:
        return " and ".join(map(self._value, self.plane.shown))

    def facts(self, view: View) -> Facts:
        tree, leaf = self.tree, self._path[-1]
        pointed = self.under_crosshair(view)
        nowhere = "" if self.train.classes else math.nan

        def fact(value: float) -> float | str:
            return value_text(tree.target, value) if self.train.classes else value

        return {
            "place": self._place,
            "prediction": fact(tree.prediction[leaf]),
            "actual": fact(self._row.y[0]),
            "questions": self.steps - 1,
            "pointed": fact(tree.prediction[pointed[0]]) if pointed else nowhere,
            "highest": fact(tree.prediction[tree.is_leaf].max()),
        }

    def _answer(self, step: int) -> str:
        """How the row got from the node before this step's."""
        tree, node = self.tree, self._path[step - 1]
        way = "Yes: go left" if self._path[step] == tree.left[node] else "No: go right"
        return f"{self._value(tree.feature[node])}. Is {rule_text(tree, node)}? {way}"

    def caption(self, view: View) -> str:
        tree, node = self.tree, self._path[view.step]
        if view.cursor:
            return self.crosshair_caption(view)
        said = self._answer(view.step) if view.step else f"A row with {self._place} is at the root"
        if not tree.is_leaf[node]:
            return f"{said}."
        actual = value_text(tree.target, self._row.y[0], digits_for(self.train.y))
        return (
            f"{said}. Leaf {box_name(tree, node)} predicts {prediction_text(tree, node)}, and "
            f"this row's {tree.target.name} is {actual}."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        shown = self.tree_view(view, lit=(self._path[view.step],))
        return shown.both(pane, self.plane, view, None if view.cursor else self._row)

    def working(self, view: View) -> list[str]:
        answers = [f"{self._answer(step)}." for step in range(1, view.step + 1)]
        return [f"The row has {self._place}. It starts at the root.", *answers]
