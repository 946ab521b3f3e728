"""A walk over every node of a tree, with its box lit."""

from dataclasses import dataclass
from functools import cached_property

from engine.trees.traces import node_errors, total_loss
from engine.wording import counted
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.grown import Grown
from tui.figures.parts.tree_words import (
    box_name,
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
            "train_error": total_loss(tree) / self.train.n,
            "worst_step": self._nodes.index(max(leaves, key=lambda leaf: errors[leaf])),
        }

    def caption(self, view: View) -> str:
        tree, node = self.tree, self._nodes[view.step]
        if view.cursor:
            return self.crosshair_caption(view)
        rows = counted(int(tree.n[node]), "row")
        if self.train.classes:
            held = class_counts_text(tree, node)
        else:
            where = " and ".join(conditions(tree, node))
            held = f"the {rows} with {where}" if node else f"all {rows}"
        if not tree.is_leaf[node]:
            which = "This internal node" if node else "The root"
            return f"{which} holds {held}. It asks: {rule_text(tree, node)}?"
        wrong = f", and gets {tree.loss[node]:,.0f} of its {rows} wrong" * bool(self.train.classes)
        name, prediction = box_name(tree, node), prediction_text(tree, node)
        return f"Leaf {name} holds {held}. It predicts {prediction}{wrong}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        return self.tree_view(view, lit=(self._nodes[view.step],)).both(pane, self.plane, view)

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
