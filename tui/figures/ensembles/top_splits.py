"""The top of a tree, regrown on one resample after another."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices
from engine.ensembles.inspecting import first_split_tally
from engine.errors import InputError
from tui.draw import numbers
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.ensembles._many_trees import WithForest
from tui.figures.parts.picking import picked_bars
from tui.figures.parts.tree_pictures import TreeView
from tui.figures.parts.tree_words import rule_text

_SPLITS = 3


@dataclass(frozen=True)
class TopSplits(WithForest):
    """The first three splits of a tree on a bootstrap sample, and a tally of the first ones.

    Each step is another sample and another tree.
    """

    STEP = "tree"
    FACTS = {
        "count": "The trees so far.",
        "rule": "This tree's first split.",
        "openers": "How many different predictors have made a first split so far.",
        "favourite": "The predictor that has made the most.",
        "share": "Its share of them.",
    }
    has_truth = False

    trees: int = setting(30, "The number of trees.", within=(1, 200))

    @property
    def steps(self) -> int:
        if any(tree.leaves == 1 for tree in self.forest.trees):
            raise InputError("Some resamples of these rows cannot be split. Use more rows.")
        return self.trees

    def _tally(self, view: View) -> Indices:
        return first_split_tally(self.forest, view.step + 1)

    def _shown(self, view: View) -> TreeView:
        tree = self.forest.trees[view.step].first_splits(_SPLITS)
        return TreeView(tree, self.train, ~tree.is_leaf)

    def facts(self, view: View) -> Facts:
        tally = self._tally(view)
        return {
            "count": view.step + 1,
            "rule": rule_text(self.forest.trees[view.step], 0),
            "openers": int(np.count_nonzero(tally)),
            "favourite": self.train.features[tally.argmax()].name,
            "share": tally.max() / (view.step + 1),
        }

    def caption(self, view: View) -> str:
        facts, p = self.facts(view), self.train.p
        among = f", drawing {self.drawn} of {p} predictors," * (self.drawn < p)
        caption = f"Tree {view.step + 1}{among} opens with “{facts['rule']}”."
        if not view.step:
            return caption
        most = self._tally(view).max()
        return f"{caption} So far {most} of {view.step + 1} have opened with {facts['favourite']}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        bars = [
            Bar(feature.name, [(count, Role.FIT)], str(count))
            for feature, count in zip(self.train.features, self._tally(view).tolist(), strict=True)
        ]
        picked = int(self.forest.trees[view.step].feature[0])
        full = int(first_split_tally(self.forest, self.trees).max())
        return pair(
            pane,
            lambda room: self._shown(view).diagram(room, title="Top of the tree (yes goes left)"),
            lambda room: picked_bars("First splits so far", bars, picked, room, full),
            0.63,
            stacked=0.52,
        )

    def working(self, view: View) -> list[str]:
        n, used = self.train.n, int(np.count_nonzero(self.forest.samples[view.step]))
        tally = self._tally(view)
        return [
            f"This tree's {n:,} rows were drawn at random, with repeats allowed. They include "
            f"{used:,} of the original rows. Each split chose among {self.drawn} predictors.",
            f"The share of first splits made by {self.facts(view)['favourite']}:",
            f"  {tally.max()} / {tally.sum()} = {numbers.percent(tally.max() / tally.sum(), 0)}",
        ]

    def describe(self, view: View) -> str:
        shown, tally = self._shown(view), self._tally(view)
        counts = ", ".join(f"{self.train.features[j].name} {tally[j]}" for j in tally.nonzero()[0])
        return f"First splits so far: {counts}. {shown.in_words}"
