"""Weakest-link pruning. Each prune takes two steps: mark the link, then merge its boxes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.trees.pruning import Pruning, prune
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.chart import Chart, Stroke
from tui.draw.panels import above, beside, is_wide, pair
from tui.draw.roles import Role
from tui.figures.figure import Facts, View
from tui.figures.grown import Grown
from tui.figures.settings import setting
from tui.figures.tree_pictures import TreeView
from tui.figures.tree_words import box_name, boxes_text, rule_text

_ROOM_FOR_THREE = 72


@dataclass(frozen=True)
class WeakestLink(Grown):
    """A tree with each link's strength, its partition, and the cost of subtrees against α."""

    STEP = "prune"
    FACTS = {  # noqa: RUF012
        "alpha": "The α from which this subtree is best.",
        "leaves": "Its leaves.",
        "loss": "Its RSS, or misclassified rows.",
        "cost": "loss + α × leaves.",
        "weakest": "Its weakest link's split, in words.",
        "strength": "That link's strength.",
        "subtrees": "How many subtrees there are in the sequence.",
        "skipped": "How many sizes of tree the sequence passes over.",
    }

    panel: str = setting(
        "boxes", "What is beside the tree. A tall pane has room for both.",
        among=("boxes", "cost"), key="v", label="view",
    )  # fmt: skip

    @cached_property
    def pruning(self) -> Pruning:
        return prune(self.tree)

    @property
    def steps(self) -> int:
        return 2 * len(self.pruning.alpha) - 1

    def facts(self, view: View) -> Facts:
        pruning, i = self.pruning, view.step // 2
        last = i + 1 == len(pruning.alpha)
        return {
            "alpha": pruning.alpha[i],
            "leaves": pruning.leaves[i],
            "loss": pruning.loss[i],
            "cost": pruning.loss[i] + pruning.alpha[i] * pruning.leaves[i],
            "weakest": "" if last else rule_text(self.tree, int(pruning.weakest(i)[0])),
            "strength": np.nan if last else pruning.alpha[i + 1],
            "subtrees": len(pruning.alpha),
            "skipped": pruning.leaves[0] - len(pruning.alpha),
        }

    def caption(self, view: View) -> str:
        pruning, tree, i = self.pruning, self.tree, view.step // 2
        if caption := self.crosshair_caption(view, pruning.is_open(i)):
            return caption
        if view.step % 2:
            links = pruning.weakest(i)
            which = rule_text(tree, int(links[0])) + f" and {len(links) - 1} more" * (
                len(links) > 1
            )
            strength = numbers.number(pruning.alpha[i + 1])
            opening = f"Weakest link: {which}, which saves only {strength} a leaf."
            return f"{opening} {self._cost_text(i, i + 1)}"
        if i:
            links = pruning.weakest(i - 1)
            into = box_name(tree, int(links[0])) if len(links) == 1 else f"{len(links)} boxes"
            merged = pruning.leaves[i - 1] - pruning.leaves[i] + len(links)
            return f"Pruned: {merged} boxes merge into {into}. {self._cost_text(i, i)}"
        idle = tree.leaves - pruning.leaves[0]
        opening = f"Splits that save nothing ({idle}) are gone." if idle else "The full tree."
        return f"{opening} Each link shows its strength. {self._cost_text(0, 0)}"

    def _cost_text(self, i: int, at: int) -> str:
        """The cost of subtree i at the α where subtree `at` takes over."""
        alpha, leaves, loss = self.pruning.alpha[at], self.pruning.leaves[i], self.pruning.loss[i]
        return (
            f"At α = {numbers.number(alpha)}, cost = {self.loss_name} {self._loss_text(loss)} "
            f"+ α × {numbers.count(leaves, 'leaf', 'leaves')} = {self.total_text(loss + alpha * leaves)}."
        )

    def _loss_text(self, loss: float) -> str:
        return numbers.fixed(loss, 0) if self.train.classes else self.total_text(loss)

    def draw(self, view: View, pane: Pane) -> Canvas:
        pruning, i, marking = self.pruning, view.step // 2, view.step % 2
        is_open, strengths = pruning.is_open(i), pruning.strengths(i)
        going = tuple(pruning.weakest(i).tolist()) if marking else ()
        gone = tuple(pruning.weakest(i - 1).tolist()) if i and not marking else ()
        lit = self.under_crosshair(view, is_open)
        shown = TreeView(self.tree, self.train, is_open, () if lit else going, lit or gone)

        def note(node: int) -> Span:
            ink = Role.FOCUS if node in going else Role.LIVE
            return Span(numbers.number(strengths[node], 2), ink)

        def tree(room: Pane) -> Canvas:
            return shown.diagram(room, note=note, title="Tree and link strengths")

        def boxes(room: Pane) -> Canvas:
            return shown.partition(room, self.plane, view)

        def cost(room: Pane) -> Canvas:
            return self._cost_chart(view, room)

        first, second = (boxes, cost) if self.panel == "boxes" or view.cursor else (cost, boxes)
        if is_wide(pane) or pane.width < _ROOM_FOR_THREE:
            return pair(pane, tree, first, 0.5)
        return above(pane, tree, lambda room: beside(room, first, second, 0.58), 0.46)

    def _cost_chart(self, view: View, pane: Pane) -> Canvas:
        """Each subtree's cost is a line in α. A prune happens where two of the lines cross."""
        pruning = self.pruning
        now = (view.step + 1) // 2
        smaller = min(max(now, 1), len(pruning.alpha) - 1)
        ends = np.array([0, 2 * (pruning.alpha[smaller] or 0.5)])
        rivals = sorted({max(smaller - 1, 0), smaller})
        costs = pruning.loss[rivals, None] + pruning.leaves[rivals, None] * ends
        chart = Chart(pane, Axis("α", *ends), Axis.around("cost", costs), gutter=3)
        chart.vline(pruning.alpha[now])
        for i, line in zip(rivals, costs, strict=True):
            ink, stroke = (Role.FIT, None) if i == view.step // 2 else (Role.BIAS, Stroke.DOTTED)
            chart.line(ends, line, ink, numbers.count(pruning.leaves[i], "leaf", "leaves"), stroke)
        alpha = pruning.alpha[now]
        chart.points(alpha, pruning.loss[now] + alpha * pruning.leaves[now], Role.FOCUS)
        return chart.finish()

    def working(self, view: View) -> list[str]:
        pruning, tree, i = self.pruning, self.tree, max(view.step - 1, 0) // 2
        if len(pruning.alpha) == 1:
            return ["The root is alone, so there is nothing to prune."]
        node = int(pruning.weakest(i)[0])
        subtree = TreeView(tree, self.train, pruning.is_open(i))
        leaves = subtree.leaves[subtree.under((node,))[subtree.leaves]]
        whole, split = self._loss_text(tree.loss[node]), self._loss_text(tree.loss[leaves].sum())
        strength = numbers.number(pruning.alpha[i + 1])
        return [
            f"The rows at {rule_text(tree, node)} have {self.loss_name} {whole} as one box, and "
            f"{split} as {len(leaves)} boxes. The link's strength is the saving per extra leaf:",
            f"  ({whole} − {split}) / ({len(leaves)} − 1) ≈ {strength}",
            f"No link is weaker. Once α reaches {strength}, these leaves cost as much as they "
            "save, and they go.",
            *filter(None, [self.plane.held()]),
        ]

    def describe(self, view: View) -> str:
        tree, i = self.tree, view.step // 2
        strengths = self.pruning.strengths(i)
        weakest = [node for node in np.argsort(strengths)[:8] if not np.isnan(strengths[node])]
        links = "; ".join(f"{rule_text(tree, k)} ({numbers.number(strengths[k])})" for k in weakest)
        boxes = boxes_text(tree, TreeView(tree, self.train, self.pruning.is_open(i)).leaves)
        return f"The weakest links, with their strengths: {links}. {boxes}" if links else boxes


FIGURE = WeakestLink
