"""Add and remove training points, and watch a classifier react."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine import knn
from engine.arrays import Matrix, Vector
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.experiments.scores import disagreement
from engine.knn.votes import Voters
from engine.trees.growth import grow
from engine.trees.tree import Tree
from engine.wording import counted
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.core.settings import setting
from tui.figures.parts.grown import Grown
from tui.figures.parts.sampled import Source, data_setting
from tui.figures.parts.sums import wrong_line
from tui.figures.parts.values import class_look, papers_of

MOST_EDITS = 100
_MEASURING_GRID = (60, 40)


class _Edited(NamedTuple):
    rows: Dataset
    added: int
    """How many of the last rows are the learner's."""
    removed: Matrix


@dataclass(frozen=True)
class EditPoints(Grown):
    """A map of classes whose training points the learner edits at the crosshair.

    KNN or a tree is refitted after each edit, and the places whose answer changed are marked.
    """

    FACTS = {
        "changed": "The share of the map whose predicted class the edits have changed.",
        "train_error": "The error rate on the edited training rows.",
        "leaves": "The leaves of the tree grown on the edited rows.",
    }

    data: Source = data_setting("bends")
    method: str = setting("knn", "The classifier.", among=("knn", "tree"), key="m")
    k: int = setting(
        1, "KNN's neighbours.", within=(1, 200), among=(1, 5, 15), key="k", label="voters"
    )
    edits: tuple[str, ...] = setting(
        (), 'Edits at shares of the plot, as in "0.5 0.5 add blue" or "0.2 0.8 remove".'
    )
    pen: int = field(default=0, kw_only=True)
    """The class that `a` adds."""

    def offers(self, name: str) -> bool:
        return self.method == "knn" if name == "k" else super().offers(name)

    @cached_property
    def _edited(self) -> _Edited:
        self.need_map_of_classes()
        rows, plane = self.train, self.plane
        if len(self.edits) > MOST_EDITS:
            raise InputError(f"This figure keeps at most {MOST_EDITS} edits. Undo some.")
        added, removed = 0, np.empty((0, rows.p))
        for edit in self.edits:
            place, label = self._read(edit)
            if label is not None:
                x, y = np.vstack([rows.x, plane.row_at(place)]), np.append(rows.y, label)
                rows, added = replace(rows, x=x, y=y), added + 1
            elif rows.n > 1:
                on_map = rows.columns(plane.shown)
                query = plane.row_at(place).take(plane.shown)
                nearest = int(Voters.of(on_map, query, 1).rows[0])
                added -= nearest >= rows.n - added
                removed = np.vstack([removed, rows.x[nearest]])
                rows = rows.rows(np.arange(rows.n) != nearest)
        return _Edited(rows, added, removed)

    def _read(self, edit: str) -> tuple[tuple[float, float], int | None]:
        """An edit's place, and the class to add there; None to remove the nearest point."""
        try:
            across, up, verb, *level = edit.split(" ", 3)
            place = float(across), float(up)
            label = self.train.target.levels.index(level[0]) if level else None
            if verb == ("add" if level else "remove") and all(0 <= v <= 1 for v in place):
                return place, label
        except ValueError:
            pass
        example = f"0.5 0.5 add {self.train.target.levels[0]}"
        raise InputError(f"Write the edit '{edit}' like '{example}' or '0.2 0.8 remove'.")

    @cached_property
    def _edited_tree(self) -> Tree:
        return grow(self._edited.rows, self.rules)

    def _predict(self, x: Matrix, *, edited: bool = True) -> Vector:
        rows = self._edited.rows if edited else self.train
        if self.method == "tree":
            return (self._edited_tree if edited else self.tree).predict(x)
        # A world's predictors share one scale, which an edit should not disturb.
        return knn.predict(rows, x, min(self.k, rows.n), standardise=not self.world)

    @cached_property
    def _changed(self) -> float:
        grid = self.plane.grid(*_MEASURING_GRID)
        return disagreement(self._predict(grid), self._predict(grid, edited=False))

    @cached_property
    def _train_error(self) -> float:
        return self._edited.rows.error(self._predict(self._edited.rows.x))

    @property
    def _name(self) -> str:
        if self.method == "knn":
            return f"KNN, k = {min(self.k, self._edited.rows.n)}"
        return f"Tree with {numbers.leaves(self._edited_tree.leaves)}"

    def actions(self, view: View) -> dict[str, str]:
        keys = {"a": f"add {class_look(self.pen)[0]}", "v": "class", "y": "take out"}
        return (keys if view.cursor else {}) | ({"u": "undo"} if self.edits else {})

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        if key == "v":
            return replace(self, pen=(self.pen + 1) % self.train.classes), view
        if key == "u" or not view.cursor:
            return replace(self, edits=self.edits[:-1]), view
        verb = f"add {self.train.target.levels[self.pen]}" if key == "a" else "remove"
        edit = f"{view.cursor[0]:.4f} {view.cursor[1]:.4f} {verb}"
        return replace(self, edits=(*self.edits, edit)), view

    def facts(self, view: View) -> Facts:
        return {
            "changed": self._changed,
            "train_error": self._train_error,
            "leaves": self._edited_tree.leaves,
        }

    def caption(self, view: View) -> str:
        caption = f"{self._name}: training error {numbers.percent(self._train_error)}."
        if self.edits and not view.veiled:
            reach = numbers.percent(self._changed) if self._changed else "no visible part"
            edits = counted(len(self.edits), "edit")
            caption += f" {edits} changed the answer on {reach} of the map."
        if view.cursor and not view.veiled:
            level = Pane(0, 0).shorten(self.train.target.levels[self.pen], 12)
            caption += f" Next point: {class_look(self.pen)[0]} {level}."
        return caption

    def draw(self, view: View, pane: Pane) -> Canvas:
        (rows, added, removed), plane = self._edited, self.plane
        chart = plane.chart(pane)
        grid = plane.under(chart)
        now = self._predict(grid, edited=not view.veiled)
        chart.regions(papers_of(rows, now))
        if self.edits and not view.veiled:
            halves = (now != self._predict(grid, edited=False)).reshape(-1, 2, chart.plot.width)
            chart.stamp(halves.any(axis=1), "×", Role.FOCUS, "changed")
        if view.truth:
            plane.truth(chart)
        if len(removed):
            across, up = removed[:, plane.shown].T
            chart.points(across, up, Role.STRONG, "□", "taken out")
        plane.scatter(chart, rows)
        chart.crosshair(view.cursor)
        plane.highlight(chart, rows.rows(slice(rows.n - added, None)))
        return chart.finish()

    def working(self, view: View) -> list[str]:
        places = _MEASURING_GRID[0] * _MEASURING_GRID[1]
        return [
            "The classifier is fitted twice, before the edits and after, and asked about "
            f"{places:,} evenly spread places.",
            f"  {self._changed * places:.0f} differ / {places:,} = {self._changed:.1%}",
            "Training error, on the edited rows:",
            wrong_line(self._train_error, self._edited.rows.n),
            *self.plane.held(),
        ]

    def describe(self, view: View) -> str:
        rows, added, removed = self._edited
        return (
            f"A map of the class that is predicted at each place, over {rows.n:,} training points. "
            f"{added} of them were added by hand, and {len(removed)} have been taken out."
        )
