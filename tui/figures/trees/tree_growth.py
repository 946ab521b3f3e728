"""Recursive binary splitting, one split a step."""

import operator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from engine.arrays import Indices, Mask, Vector
from engine.data.dataset import Dataset
from engine.data.worlds import MIXTURES
from engine.trees.impurity import IMPURITIES
from engine.trees.traces import node_errors, open_after, splits_in_order, totals_by_step
from engine.wording import counted
from tui.draw.bars import Bar, bar_chart
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.sums import worked
from tui.figures.parts.tree_words import box_name, class_counts_text, prediction_text, rule_text
from tui.figures.trees._blanked import Blanked

_WITH_CLASSES = ("penguins", "default", *MIXTURES)


@dataclass(frozen=True)
class TreeGrowth(Blanked):
    """A tree beside its partition. Step 0 is the root alone, and each step adds a split."""

    STEP = "split"
    FACTS = {
        "rss": "The RSS so far; for classes, rows times impurity.",
        "drop": "How far this step lowered it.",
        "leaves": "The number of leaves.",
        "train_error": "The training MSE or error rate.",
        "rule": "This step's split, in words.",
        "feature": "The predictor that it splits.",
        "left": "What its left box predicts; at step 0, what the root predicts.",
        "right": "What its right box predicts.",
        "left_error": "The training MSE or error rate of its left box.",
        "right_error": "That of its right box.",
        "rows": "The rows in the box that it splits.",
        "gap_way": "The way that it sends a missing value: left or right.",
        "twins": "1 if its two boxes predict the same, and otherwise 0.",
        "idle_step": "The first step that saves nothing; 0 if there is none.",
        "twins_step": "The first step whose two boxes predict the same; 0 if there is none.",
    }

    min_leaf: int = setting(
        7, "The fewest rows in a leaf.", within=(1, 1000), among=(1, 7, 20, 40), key="j"
    )
    criterion: str = setting(
        "gini", "The impurity of a classification tree.", among=tuple(IMPURITIES), key="m",
        label="grow by",
    )  # fmt: skip
    panel: str = setting("tree", "What is beside the partition.", among=("tree", "drops"))

    def offers(self, name: str) -> bool:
        if name == "criterion":
            labelled = isinstance(self.data, Dataset) and self.data.classes > 0
            return labelled or (self.data in _WITH_CLASSES and not self.target)
        return super().offers(name)

    @property
    def steps(self) -> int:
        return self.tree.leaves

    @cached_property
    def _nodes(self) -> Indices:
        """The node that each step splits. Step 0 stands for the root."""
        return np.append(0, splits_in_order(self.tree))

    @cached_property
    def _totals(self) -> Vector:
        return totals_by_step(self.tree, self.tree.impurity)

    @cached_property
    def _losses(self) -> Vector:
        return totals_by_step(self.tree, self.tree.loss)

    def is_open(self, view: View) -> Mask:
        return open_after(self.tree, view.step)

    def facts(self, view: View) -> Facts:
        tree, step, node = self.tree, view.step, int(self._nodes[view.step])
        sides = (tree.left[node], tree.right[node]) if step else (0, 0)
        left, right = (
            prediction_text(tree, side) if self.train.classes else float(tree.prediction[side])
            for side in sides
        )
        twins = tree.prediction[tree.left[self._nodes]] == tree.prediction[tree.right[self._nodes]]
        twins[0] = False
        return {
            "rss": self._totals[step],
            "drop": self._totals[max(step - 1, 0)] - self._totals[step],
            "leaves": step + 1,
            "train_error": self._losses[step] / self.train.n,
            "rule": rule_text(tree, node) if step else "",
            "feature": tree.features[tree.feature[node]].name if step else "",
            "left": left,
            "right": right,
            "left_error": node_errors(tree)[sides[0]],
            "right_error": node_errors(tree)[sides[1]],
            "rows": int(tree.n[node]),
            "gap_way": ("left", "right")[tree.gap_goes_right(node)] if step else "",
            "twins": int(twins[step]),
            "idle_step": int(np.append(False, np.diff(self._totals) == 0).argmax()),
            "twins_step": int(twins.argmax()),
        }

    def caption(self, view: View) -> str:
        tree, step, total = self.tree, view.step, self.total_text
        if view.cursor:
            return self.crosshair_caption(view)
        if not step:
            stuck = " No split is allowed." if self.steps == 1 else ""
            return (
                f"No splits yet. One box holds all {self.train.n:,} rows and predicts "
                f"{prediction_text(tree, 0)}, with {self.impurity_name} "
                f"{total(self._totals[0])}.{stuck}"
            )
        node, totals = int(self._nodes[step]), self._totals[step - 1 : step + 1].tolist()
        before, after, drop = worked(operator.sub, totals, [self.decimals] * 3)
        left, right = (box_name(tree, int(side[node])) for side in (tree.left, tree.right))
        which = "The last split" if step + 1 == self.steps else f"Split {step}"
        effect = f"lowers the {self.impurity_name} from {before} to {after}, a drop of {drop}"
        if before == after:
            saved = "next to nothing" if totals[0] > totals[1] else "nothing"
            effect = f"saves {saved}, and leaves the {self.impurity_name} at {after}"
        said = f"{which}, {rule_text(tree, node)}, makes boxes {left} and {right}. It {effect}."
        if not self.train.classes or self.criterion == "error":
            return said
        return f"{said} Errors: {self._losses[step]:,.0f}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        shown = self.tree_view(view, (int(self._nodes[view.step]),) if view.step else ())
        if self.panel == "tree":
            return shown.both(pane, self.plane, view)
        boxes = partial(shown.partition, plane=self.plane, view=view)
        return pair(pane, partial(self._drops, view), boxes)

    def _drops(self, view: View, pane: Pane) -> Canvas:
        """A bar for each of the latest splits, as long as its drop, and a place for the next."""
        drops = self.tree.drop(self.tree.impurity)[self._nodes]
        bars = [
            Bar(
                self._fitted_rule(int(self._nodes[step]), pane),
                [(drops[step], Role.FOCUS if step == view.step else Role.FIT)],
                self.total_text(drops[step]),
            )
            for step in range(max(1, view.step + 2 - pane.height), view.step + 1)
        ]
        to_come = range(view.step + 1, min(self.steps, pane.height))
        bars += [Bar(f"split {step}", [], "?", Role.DIM) for step in to_come]
        title = f"Drop in {self.impurity_name} at each split"
        return bar_chart(title, bars, pane, drops[1:].max(initial=0))

    def _fitted_rule(self, node: int, pane: Pane) -> str:
        """A split's question in about half the pane. The name gives way, never the threshold."""
        name = self.train.features[self.tree.feature[node]].name
        test = rule_text(self.tree, node).removeprefix(name)
        return pane.shorten(name, max(6, pane.width // 2 - pane.measure(test))) + test

    def working(self, view: View) -> list[str]:
        tree, total, name = self.tree, self.total_text, self.impurity_name
        node = int(self._nodes[view.step])

        def line(label: str, at: int, value: str) -> str:
            if self.train.classes:
                return f"{label} has {class_counts_text(tree, at)}: {name} {value}."
            rows = counted(int(tree.n[at]), "row")
            return f"{label} has {rows} with mean {prediction_text(tree, at)}: {name} {value}."

        meaning = (
            "A box predicts its commonest class, and its total is its rows times its impurity."
            if self.train.classes
            else "A box predicts its mean, and its RSS adds up (y − mean)² over its rows."
        )
        if not view.step:
            root = line("The root", 0, total(tree.impurity[0]))
            return [meaning, root, *self.plane.held()]
        left, right = int(tree.left[node]), int(tree.right[node])
        parts = tree.impurity[[node, left, right]].tolist()
        whole, first, second, drop = worked(lambda a, b, c: a - b - c, parts, [self.decimals] * 4)
        return [
            meaning,
            line("Before the split, the box", node, whole),
            line(box_name(tree, left), left, first),
            line(box_name(tree, right), right, second),
            f"The drop in {name} is what {rule_text(tree, node)} saves:",
            f"  {whole} − ({first} + {second}) = {drop}",
            *self.plane.held(),
        ]
