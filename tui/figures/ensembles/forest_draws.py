"""One tree of a random forest, with the predictors drawn at each split."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Indices, Vector
from engine.ensembles.forest import Forest
from engine.ensembles.inspecting import drops_on_offer
from engine.errors import InputError
from engine.trees.traces import open_after, splits_in_order
from engine.trees.tree import Tree
from engine.wording import counted
from tui.draw import numbers
from tui.draw.bars import Bar, swatch
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.ensembles._many_trees import WithForest
from tui.figures.parts.picking import picked_bars
from tui.figures.parts.sampled import Source, data_setting
from tui.figures.parts.tree_pictures import TreeView
from tui.figures.parts.tree_words import rule_text

_SPLITS = 8


@dataclass(frozen=True)
class ForestDraws(WithForest):
    """A forest's first tree, beside what each predictor offers and which were drawn.

    Each step adds a split.
    """

    STEP = "split"
    FACTS = {
        "drawn": "The m in force.",
        "chosen": "The predictor that makes this split.",
        "strongest": "The predictor that would have made it in bagging.",
        "used": "How many different predictors the splits so far use.",
    }
    has_truth = False
    resample = "next tree"

    data: Source = data_setting("carseats")
    trees: int = setting(1, "Only one tree is grown.", within=(1, 1))

    @cached_property
    def forest(self) -> Forest:
        return self.grown(self.drawn, keep_draws=True)

    @cached_property
    def _tree(self) -> Tree:
        if (tree := self.forest.trees[0]).leaves == 1:
            raise InputError("This resample of the rows cannot be split. Use more rows.")
        return tree

    @cached_property
    def _nodes(self) -> Indices:
        return splits_in_order(self._tree)[:_SPLITS]

    @property
    def steps(self) -> int:
        return len(self._nodes)

    @cached_property
    def _offers(self) -> list[Vector]:
        """Each predictor's best drop, at each step's node."""
        return [drops_on_offer(self.forest, 0, node, self.forest_rules) for node in self._nodes]

    def _draw_at(self, step: int) -> Indices:
        return self.forest.drawn(0, int(self._nodes[step]))

    def _names(self, step: int) -> tuple[str, str]:
        """The chosen predictor and the strongest, which are the same when they tie."""
        offers, chosen = self._offers[step], int(self._tree.feature[self._nodes[step]])
        strongest = chosen if np.isclose(offers[chosen], offers.max(), atol=0) else offers.argmax()
        return self.train.features[chosen].name, self.train.features[strongest].name

    def facts(self, view: View) -> Facts:
        chosen, strongest = self._names(view.step)
        used = len(set(self._tree.feature[self._nodes[: view.step + 1]].tolist()))
        return {"drawn": self.drawn, "chosen": chosen, "strongest": strongest, "used": used}

    def caption(self, view: View) -> str:
        chosen, strongest = self._names(view.step)
        drawn = len(self._draw_at(view.step))
        caption = f"Split {view.step + 1} draws {drawn} of {self.train.p}, and {chosen} wins."
        if chosen == strongest:
            return f"{caption} It would have won against them all."
        return f"{caption} {strongest} would have done better, but was not drawn."

    def draw(self, view: View, pane: Pane) -> Canvas:
        tree, node = self._tree, int(self._nodes[view.step])
        shown = TreeView(tree, self.train, open_after(tree, view.step + 1), (node,))
        return pair(pane, partial(self._bars, view), shown.diagram, 0.4, stacked=0.42)

    def _bars(self, view: View, pane: Pane) -> Canvas:
        drawn, bars = self._draw_at(view.step), []
        for j, drop in enumerate(self._offers[view.step].tolist()):
            name = self.train.features[j].name
            if j in drawn:
                bars.append(Bar(name, [(drop, Role.FIT)], "drawn", Role.STRONG))
            else:
                # The fourth place in a stack has the faintest fill.
                parts = [(length, Role.DIM) for length in (0, 0, 0, drop)]
                bars.append(Bar(name, parts, "", Role.DIM))
        chosen = int(self._tree.feature[self._nodes[view.step]])
        title = f"Best drop in {'total Gini' if self.train.classes else 'RSS'}"
        return picked_bars(title, bars, chosen, pane, key=swatch(3, "not drawn", Role.DIM, pane))

    def working(self, view: View) -> list[str]:
        offers, node = self._offers[view.step], int(self._nodes[view.step])
        return [
            f"This node has {counted(int(self._tree.n[node]), 'row')}. The best drop from "
            "each predictor drawn:",
            *(
                f"  {self.train.features[j].name[:24]}: {numbers.number(offers[j])}"
                for j in self._draw_at(view.step)
            ),
            f"The largest wins, and the split is “{rule_text(self._tree, node)}”.",
        ]

    def describe(self, view: View) -> str:
        return " ".join(
            f"Split {step + 1} draws "
            f"{', '.join(self.train.features[j].name for j in self._draw_at(step))}, "
            f"and makes the split {rule_text(self._tree, int(self._nodes[step]))}."
            for step in range(view.step + 1)
        )
