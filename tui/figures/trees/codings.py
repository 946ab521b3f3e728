"""One tree grown three times, on three codings of its qualitative predictors."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.trees.codings import integer_coded, one_hot
from engine.trees.growth import grow
from engine.trees.rules import Rules
from engine.trees.traces import open_after, saved_after
from engine.trees.tree import Tree
from engine.wording import counted
from tui.draw import numbers
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.picking import picked_bars, value_beside
from tui.figures.parts.tree_pictures import TreeView
from tui.figures.parts.tree_words import rule_text
from tui.figures.trees._labelled import Labelled

_TITLES = {"grouped": "Grouped levels", "integer": "Integer codes", "one-hot": "One-hot codes"}
CODINGS = tuple(_TITLES)


@dataclass(frozen=True)
class Codings(Labelled):
    """A tree on levels that are grouped, integer-coded or one-hot. Each step adds a split."""

    STEP = "split"
    FACTS = {
        "splits": "The splits allowed so far.",
        "grouped": "The total drop in RSS with levels grouped.",
        "integer": "The same with integer codes.",
        "one_hot": "The same with one-hot codes.",
    }

    coding: str = setting("grouped", "Whose tree to draw.", among=CODINGS, key="m")
    max_splits: int = setting(5, "The splits at the last step.", within=(1, 30))

    @property
    def steps(self) -> int:
        return self.max_splits

    @cached_property
    def _grown(self) -> dict[str, tuple[Dataset, Tree]]:
        data, rules = self.train, Rules(max_leaves=self.max_splits + 1)
        if data.classes or not any(feature.qualitative for feature in data.features):
            raise InputError("This figure needs a number to predict and a qualitative predictor.")
        coded = zip(CODINGS, (data, integer_coded(data), one_hot(data)), strict=True)
        return {coding: (rows, grow(rows, rules)) for coding, rows in coded}

    def _drops(self, step: int) -> dict[str, float]:
        return {coding: saved_after(tree, step + 1) for coding, (_, tree) in self._grown.items()}

    def _shown(self, view: View) -> TreeView:
        rows, tree = self._grown[self.coding]
        newest = tuple(np.flatnonzero(tree.step == view.step + 1).tolist())
        return TreeView(tree, rows, open_after(tree, view.step + 1), newest)

    def facts(self, view: View) -> Facts:
        grouped, integer, dummies = self._drops(view.step).values()
        return {"splits": view.step + 1, "grouped": grouped, "integer": integer, "one_hot": dummies}

    def _codes_text(self, j: int) -> str:
        levels = self.train.features[j].levels
        codes = [f"{level} is {code}" for code, level in enumerate(levels)]
        return ", ".join(codes if len(codes) <= 4 else [*codes[:2], "…", codes[-1]])

    def caption(self, view: View) -> str:
        shown, splits = self._shown(view), counted(view.step + 1, "split")
        drop = numbers.number(self._drops(view.step)[self.coding])
        caption = f"{_TITLES[self.coding]}, {splits}: the RSS is down by {drop}."
        if not shown.marked:
            return f"{caption} This tree has stopped growing."
        j = int(shown.tree.feature[node := shown.marked[0]])
        if self.coding == "integer" and self.train.features[j].qualitative:
            return f"{caption} In “{rule_text(shown.tree, node)}”, {self._codes_text(j)}."
        return f"{caption} The newest split is “{rule_text(shown.tree, node)}”."

    def draw(self, view: View, pane: Pane) -> Canvas:
        bars = []
        for coding, drop in self._drops(view.step).items():
            known = coding == self.coding or not view.veiled
            value = numbers.number(drop) if known else "?"
            bars.append(Bar(coding, [(drop * known, Role.FIT)], value))
        full, picked = max(self._drops(self.steps).values()), CODINGS.index(self.coding)
        return pair(
            pane,
            self._shown(view).diagram,
            lambda room: picked_bars("Drop in RSS so far", bars, picked, room, full),
            0.6,
            stacked=0.55,
        )

    def working(self, view: View) -> list[str]:
        root = float(self._grown["grouped"][1].impurity[0])
        number = partial(value_beside, largest=root)
        drops = self._drops(view.step).items()
        return [
            "Each tree is grown greedily on the same rows. Its drop is the RSS of the root less "
            "the RSS of its leaves:",
            *(f"  {c:<9}{number(root)} − {number(root - d)} ≈ {number(d)}" for c, d in drops),
            *(
                f"As integers, in {feature.name}, {self._codes_text(j)}."
                for j, feature in enumerate(self.train.features)
                if feature.qualitative
            ),
        ]

    def describe(self, view: View) -> str:
        drops = self._drops(view.step).items()
        scores = ", ".join(f"{coding} {numbers.number(drop)}" for coding, drop in drops)
        return f"The drops in RSS are: {scores}. {self._shown(view).in_words}"
