"""A walk over every node of a tree, with its box lit."""

from dataclasses import dataclass
from functools import cached_property

from engine.trees.traces import node_errors
from engine.wording import counted
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.grown import Grown
from tui.figures.parts.tree_pictures import TreeView
from tui.figures.parts.tree_words import (
    box_name,
    boxes_text,
    class_counts_text,
    conditions,
    prediction_text,
    rule_text,
)


@dataclass(frozen=True)
class TreeTour(Grown):
    """A tree beside its partition. Each step visits a node, from the root, left branch first."""

    STEP = "node"
    FACTS = {
        "node": "root, internal or leaf.",
        "rows": "The training rows that reach this node.",
        "prediction": "Their mean, or their commonest class.",
        "error": "The MSE or error rate of that prediction on them.",
        "leaves": "The tree's leaves.",
        "train_error": "The whole tree's training MSE or error rate.",
        "worst_step": "The step of the leaf with the highest error.",
    }

    max_leaves: int = setting(3, "Stop at this many leaves.", within=(1, 100))
    fixed: bool = setting(False, "Turn `r` off, so that the words can describe one tree.")

    @property
    def resample(self) -> str:
        return "" if self.fixed else super().resample

    @cached_property
    def _nodes(self) -> list[int]:
        tree, waiting, visited = self.tree, [0], []
        while waiting:
            visited.append(node := waiting.pop())
            if not tree.is_leaf[node]:
                waiting += [int(tree.right[node]), int(tree.left[node])]
        return visited

    @property
    def steps(self) -> int:
        return len(self._nodes)

    def facts(self, view: View) -> Facts:
        tree, node = self.tree, self._nodes[view.step]
        errors, label = node_errors(tree), prediction_text(tree, node)
        leaves = [leaf for leaf in self._nodes if tree.is_leaf[leaf]]
        return {
            "node": "leaf" if tree.is_leaf[node] else "internal" if node else "root",
            "rows": int(tree.n[node]),
            "prediction": label if self.train.classes else tree.prediction[node],
            "error": errors[node],
            "leaves": tree.leaves,
            "train_error": self.train.error(tree.predict(self.train.x)),
            "worst_step": self._nodes.index(max(leaves, key=lambda leaf: errors[leaf])),
        }

    def caption(self, view: View) -> str:
        tree, node = self.tree, self._nodes[view.step]
        if caption := self.crosshair_caption(view, ~tree.is_leaf):
            return caption
        rows = counted(int(tree.n[node]), "row")
        if self.train.classes:
            held = f"holds {class_counts_text(tree, node)}"
        else:
            held = f"holds the {rows} with {' and '.join(conditions(tree, node))}"
            held = held if node else f"holds all {rows}"
        if not tree.is_leaf[node]:
            which = "This internal node" if node else "The root"
            return f"{which} {held}. It asks: {rule_text(tree, node)}?"
        said = f"Leaf {box_name(tree, node)} {held}. It predicts {prediction_text(tree, node)}"
        wrong = (
            f", and gets {tree.loss[node]:,.0f} of its {rows} wrong" if self.train.classes else ""
        )
        return f"{said}{wrong}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        is_open = ~self.tree.is_leaf
        lit = self.under_crosshair(view, is_open) or (self._nodes[view.step],)
        return TreeView(self.tree, self.train, is_open, lit=lit).both(pane, self.plane, view)

    def working(self, view: View) -> list[str]:
        tree, node = self.tree, self._nodes[view.step]
        n, label = int(tree.n[node]), prediction_text(tree, node)
        if self.train.classes:
            wrong = tree.loss[node]
            return [
                f"The vote here is {class_counts_text(tree, node)}, so {label} wins. The error "
                "rate is the share of the rows that lose the vote:",
                f"  {wrong:,.0f} / {n:,} = {numbers.percent(node_errors(tree)[node])}",
            ]
        return [
            f"Add up {tree.target.name} over the rows that reach this node, and divide by how "
            "many there are:",
            f"  {numbers.number(tree.prediction[node] * n, 5)} / {n:,} = {label}",
            "Only a leaf's mean is used to predict.",
        ]

    def describe(self, view: View) -> str:
        return boxes_text(self.tree, self.tree.is_leaf.nonzero()[0])
