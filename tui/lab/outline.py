"""A tree as a list: its nodes in reading order, and its leaves as rules."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Mask
from engine.data.dataset import MISSING, UNSEEN
from engine.trees.tree import Tree
from engine.wording import counted
from tui.figures.parts.tree_words import box_name, conditions, prediction_text, rule_text
from tui.figures.parts.values import exact_text

Row = tuple[float, ...]
"""A value for each predictor, coded as the model has it."""


@dataclass(frozen=True, eq=False)
class Outline:
    tree: Tree
    title: str

    @cached_property
    def sizes(self) -> Indices:
        """The leaves at or under each node."""
        sizes, left = [1] * len(self.tree.n), self.tree.left.tolist()
        for node in self.tree.splits[::-1].tolist():
            sizes[node] = sizes[left[node]] + sizes[left[node] + 1]
        return np.array(sizes)

    @cached_property
    def order(self) -> Indices:
        """Each node, then everything on its left, then everything on its right."""
        left, order, waiting = self.tree.left.tolist(), [], [0]
        while waiting:
            order.append(node := waiting.pop())
            if left[node] >= 0:
                waiting += [left[node] + 1, left[node]]
        return np.array(order)

    @cached_property
    def leaves(self) -> Indices:
        return self.order[self.tree.is_leaf[self.order]]

    def visible(self, unfolded: Mask) -> Indices:
        return self.order[self.tree.reached(unfolded)[self.order]]

    def is_left(self, node: int) -> bool:
        return bool(node and self.tree.left[self.tree.parent[node]] == node)

    def condition(self, node: int, *, whole: bool = False) -> str:
        """What sends a row to this node from its parent."""
        if not node:
            return "all rows"
        return rule_text(self.tree, self.tree.parent[node], left=self.is_left(node), whole=whole)

    def support(self, node: int) -> str:
        """How much stands behind a node's prediction."""
        n, loss = int(self.tree.n[node]), float(self.tree.loss[node])
        if self.tree.target.qualitative:
            return f"{n - round(loss):,} of {counted(n, 'row')}"
        return f"the mean of {counted(n, 'row')}"

    def rule(self, leaf: int) -> str:
        tests = " and ".join(conditions(self.tree, leaf, whole=True))
        said = prediction_text(self.tree, leaf)
        return f"{f'If {tests},' if tests else 'Always'} predict {said} ({self.support(leaf)})."

    def rules(self, most: int) -> list[str]:
        """The first leaves' rules, each under its name, then a count of any others."""
        shown, more = self.leaves[:most].tolist(), len(self.leaves) - most
        rules = [f"{box_name(self.tree, leaf)}: {self.rule(leaf)}" for leaf in shown]
        return rules + [f"And {counted(more, 'more rule')}."] * (more > 0)

    def turn(self, row: Row, node: int) -> str:
        """Why a row went to `node` from its parent."""
        tree, parent = self.tree, int(self.tree.parent[node])
        feature, value = tree.features[tree.feature[parent]], row[tree.feature[parent]]
        said = "a new level" if feature.levels and value == UNSEEN else exact_text(feature, value)
        if not feature.levels and np.isnan(value) and not tree.met_missing[parent]:
            return f"{feature.name} is missing, as in no training row here: take the larger branch"
        if not feature.levels and np.isnan(value):
            return f"{self.condition(node)} (it is missing, and such rows fitted better this way)"
        if not feature.levels:
            return f"{self.condition(node)} (it is {said})"
        if value in np.concatenate(tree.levels(parent)):
            alone = len(tree.levels(parent)[not self.is_left(node)]) == 1
            return self.condition(node) + f" (it is {said})" * (not alone)
        return f"{feature.name} is {said}, which no training row here has: take the larger branch"

    def gaps(self, node: int) -> str:
        """Which way a split sends a row that lacks its predictor, and why."""
        tree, left = self.tree, int(self.tree.left[node])
        feature = tree.features[tree.feature[node]]
        if feature.levels:
            codes = tree.levels(node)
            sides = [MISSING in (feature.levels[code] for code in own) for own in codes]
            met, right = any(sides), sides[1]
        else:
            met, right = bool(tree.met_missing[node]), tree.gap_goes_right(node)
        if not met:
            return f"No training row here lacks {feature.name}, so a gap takes the larger branch."
        return (
            f"A row that lacks {feature.name} goes where {self.condition(left + right)}: "
            "the training rows with that gap fitted better on that side."
        )

    def verdict(self, leaf: int) -> str:
        tree = self.tree
        return (
            f"{box_name(tree, leaf)} predicts {tree.target.name} = {prediction_text(tree, leaf)} "
            f"({self.support(leaf)})."
        )
