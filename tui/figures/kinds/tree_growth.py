"""Recursive binary splitting, one split a step."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Mask, Vector
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import is_wide, pair
from tui.figures.figure import Facts, View
from tui.figures.grown import Grown
from tui.figures.settings import setting
from tui.figures.tree_pictures import TreeView
from tui.figures.tree_words import box_name, boxes_text, prediction_text, rule_text


@dataclass(frozen=True)
class TreeGrowth(Grown):
    """A tree beside its partition. Step 0 is the root alone, and each step adds a split."""

    STEP = "split"
    FACTS = {  # noqa: RUF012
        "rss": "The RSS so far; for classes, rows times impurity.",
        "drop": "How far this step lowered it.",
        "leaves": "The number of leaves.",
        "train_error": "The training MSE or error rate.",
        "rule": "This step's split, in words.",
        "feature": "The predictor that it splits.",
        "left": "What its left box predicts; at step 0, what the root predicts.",
        "right": "What its right box predicts.",
        "rows": "The rows in the box that it splits.",
    }

    min_leaf: int = setting(
        7, "The fewest rows in a leaf.", within=(1, 1000), among=(1, 7, 20, 40), key="l",
        label="least leaf",
    )  # fmt: skip

    @property
    def steps(self) -> int:
        return self.tree.leaves

    @cached_property
    def _nodes(self) -> Indices:
        """The node that each step splits. Step 0 stands for the root."""
        splits = self.tree.splits
        return np.append(0, splits[np.argsort(self.tree.step[splits])])

    def _after_each_step(self, values: Vector) -> Vector:
        drops = self.tree.drop(values)[self._nodes[1:]]
        return np.asarray(np.maximum(values[0] - np.append(0, drops.cumsum()), 0))

    @cached_property
    def _totals(self) -> Vector:
        return self._after_each_step(self.tree.impurity)

    @cached_property
    def _losses(self) -> Vector:
        return self._after_each_step(self.tree.loss)

    def _is_open(self, view: View) -> Mask:
        return (self.tree.step <= view.step) & ~self.tree.is_leaf

    def facts(self, view: View) -> Facts:
        tree, step, node = self.tree, view.step, int(self._nodes[view.step])
        sides = (tree.left[node], tree.right[node]) if step else (0, 0)
        left, right = (
            prediction_text(tree, side) if self.train.classes else float(tree.prediction[side])
            for side in sides
        )
        return {
            "rss": self._totals[step],
            "drop": self._totals[max(step - 1, 0)] - self._totals[step],
            "leaves": step + 1,
            "train_error": self._losses[step] / self.train.n,
            "rule": rule_text(tree, node) if step else "",
            "feature": tree.features[tree.feature[node]].name if step else "",
            "left": left,
            "right": right,
            "rows": int(tree.n[node]),
        }

    def caption(self, view: View) -> str:
        tree, step, total = self.tree, view.step, self.total_text
        if caption := self.crosshair_caption(view, self._is_open(view)):
            return caption
        if not step:
            stuck = " No split is allowed." if self.steps == 1 else ""
            return (
                f"No splits yet. One box holds all {self.train.n:,} rows and predicts "
                f"{prediction_text(tree, 0)}, with {self.impurity_name} "
                f"{total(self._totals[0])}.{stuck}"
            )
        node, before, after = int(self._nodes[step]), *self._totals[step - 1 : step + 1]
        last = " Growth stops here." if step + 1 == self.steps else ""
        return (
            f"Split {step}: {rule_text(tree, node)} in {box_name(tree, node)} cuts the "
            f"{self.impurity_name} from {total(before)} to {total(after)}, a drop of "
            f"{total(before - after)}.{last}"
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        is_open = self._is_open(view)
        lit = self.under_crosshair(view, is_open)
        marked = (int(self._nodes[view.step]),) if view.step and not lit else ()
        shown = TreeView(self.tree, self.train, is_open, marked, lit)
        return pair(
            pane,
            shown.diagram,
            lambda room: shown.partition(room, self.plane, view),
            0.48 if is_wide(pane) else 0.42,
        )

    def working(self, view: View) -> list[str]:
        tree, total, name = self.tree, self.total_text, self.impurity_name
        node = int(self._nodes[view.step])

        def line(label: str, at: int) -> str:
            said = f"{tree.n[at]:,} rows, {prediction_text(tree, at)}"
            return f"  {label:<6}{said}: {total(tree.impurity[at])}"

        meaning = (
            "A box predicts its commonest class, and its total is its rows times its impurity."
            if self.train.classes
            else "A box predicts its mean, and its RSS adds up (y − mean)² over its rows."
        )
        if not view.step:
            return [meaning, line("root", 0), *filter(None, [self.plane.held()])]
        left, right = int(tree.left[node]), int(tree.right[node])
        whole, first, second = tree.impurity[[node, left, right]]
        drop = whole - first - second
        return [
            f"{meaning} Before and after {rule_text(tree, node)}:",
            line("whole", node),
            line("left", left),
            line("right", right),
            f"The drop in {name} is what the split saves:",
            f"  {total(whole)} − ({total(first)} + {total(second)}) ≈ {total(drop)}",
            *filter(None, [self.plane.held()]),
        ]

    def describe(self, view: View) -> str:
        return boxes_text(self.tree, TreeView(self.tree, self.train, self._is_open(view)).leaves)


FIGURE = TreeGrowth
