"""Weakest-link pruning. Each prune takes two steps: mark the link, then merge its boxes."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.arrays import Mask
from engine.wording import counted
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.panels import above, beside, is_wide, pair
from tui.draw.roles import Role
from tui.draw.text import first_in_view
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.grown import Grown
from tui.figures.parts.tree_words import box_name, rule_text
from tui.figures.trees._costs import cost_bars, strength_working

_ROOM_FOR_THREE = 72


@dataclass(frozen=True)
class WeakestLink(Grown):
    """A tree with each link's strength, its partition, and what each subtree costs at this α."""

    STEP = "prune"
    PARTS = {"cut": Role.FOCUS, "strengths": Role.LIVE, "changed": Role.GOOD}
    FACTS = {
        "alpha": "The α from which this subtree is best.",
        "leaves": "Its leaves.",
        "loss": "Its RSS, or misclassified rows.",
        "cost": "loss + α × leaves.",
        "weakest": "Its weakest link's split, in words.",
        "strength": "That link's strength.",
        "root_strength": "The strength of the root's link, in this subtree.",
        "subtrees": "How many subtrees there are in the sequence.",
        "skipped": "How many sizes of tree the sequence passes over.",
    }

    max_leaves: int = setting(
        0, "Stop at this many leaves; 0 for no limit.", within=(0, 1000), among=(5, 7, 12, 20),
        key="j", label="grow to",
    )  # fmt: skip
    panel: str = setting(
        "boxes", "What is beside the tree. A tall pane has room for both.",
        among=("boxes", "cost"), key="v", label="view",
    )  # fmt: skip

    def offers(self, name: str) -> bool:
        return self.max_leaves > 0 if name == "max_leaves" else super().offers(name)

    @property
    def steps(self) -> int:
        return 2 * len(self.pruning.alpha) - 1

    def is_open(self, view: View) -> Mask:
        return self.pruning.is_open(view.step // 2)

    def facts(self, view: View) -> Facts:
        pruning, i = self.pruning, view.step // 2
        last = i + 1 == len(pruning.alpha)
        return {
            "alpha": pruning.alpha[i],
            "leaves": pruning.leaves[i],
            "loss": pruning.loss[i],
            "cost": pruning.cost(pruning.alpha[i]),
            "weakest": "" if last else rule_text(self.tree, int(pruning.weakest(i)[0])),
            "strength": np.nan if last else pruning.alpha[i + 1],
            "root_strength": pruning.strengths(i)[0],
            "subtrees": len(pruning.alpha),
            "skipped": pruning.leaves[0] - len(pruning.alpha),
        }

    def caption(self, view: View) -> str:
        pruning, tree, i = self.pruning, self.tree, view.step // 2
        if view.cursor:
            return self.crosshair_caption(view)
        if view.step % 2:
            links = pruning.weakest(i)
            others = f" and {len(links) - 1} more" if len(links) > 1 else ""
            which = rule_text(tree, int(links[0])) + others
            strength = numbers.number(pruning.alpha[i + 1])
            return (
                f"Weakest link: {which}. It saves {strength} per extra leaf, so it goes when α "
                "reaches that."
            )
        size = numbers.leaves(pruning.leaves[i])
        loss = pruning.loss[i]
        text = numbers.fixed(loss, 0) if self.train.classes else self.total_text(loss)
        state = f"{size} and {self.named_loss(text)}"
        if i:
            links = pruning.weakest(i - 1)
            into = box_name(tree, int(links[0])) if len(links) == 1 else f"{len(links)} boxes"
            merged = pruning.leaves[i - 1] - pruning.leaves[i] + len(links)
            again = " The links above get new strengths." * bool(pruning.leaves[i] > 1)
            return f"Pruned: {merged} boxes merge into {into}. The tree now has {state}.{again}"
        if idle := tree.leaves - pruning.leaves[0]:
            gone = counted(idle, "split")
            return f"Already gone: {gone} that saved nothing. The tree now has {state}."
        return f"The full tree has {state}. Each link shows its strength."

    def draw(self, view: View, pane: Pane) -> Canvas:
        pruning, i, marking = self.pruning, view.step // 2, view.step % 2
        strengths = pruning.strengths(i)
        going = tuple(pruning.weakest(i).tolist()) if marking else ()
        gone = tuple(pruning.weakest(i - 1).tolist()) if i and not marking else ()
        before = pruning.strengths(i - 1) if gone else strengths

        def note(node: int) -> Span:
            old, new = numbers.number(before[node]), numbers.number(strengths[node])
            if old != new:
                return Span(f"{old}→{new}", Role.GOOD)
            return Span(new, Role.FOCUS if node in going else Role.LIVE)

        shown = self.tree_view(view, going, gone)
        tree = partial(shown.diagram, note=note, title="Tree and link strengths")
        boxes = partial(shown.partition, plane=self.plane, view=view)
        cost = partial(self._costs, view)
        first, second = (boxes, cost) if self.panel == "boxes" or view.cursor else (cost, boxes)
        if is_wide(pane) or pane.width < _ROOM_FOR_THREE:
            return pair(pane, tree, first)
        return above(pane, tree, lambda room: beside(room, first, second, 0.56), 0.46)

    def _costs(self, view: View, pane: Pane) -> Canvas:
        """The subtrees nearest this one in size, at the α of this step."""
        pruning, now = self.pruning, (view.step + 1) // 2
        rows = max(2, pane.height - 2)
        first = first_in_view(now, len(pruning.alpha), rows)
        near = slice(first, first + rows)
        return cost_bars(self, pane, pruning.leaves[near], pruning.loss[near], pruning.alpha[now])

    def working(self, view: View) -> list[str]:
        pruning, i = self.pruning, max(view.step - 1, 0) // 2
        if len(pruning.alpha) == 1:
            return ["The root is alone, so there is nothing to prune."]
        return [
            *strength_working(self, pruning.is_open(i), int(pruning.weakest(i)[0])),
            "No link is weaker. Once α reaches that, these leaves cost as much as they save, and "
            "they go.",
            *self.plane.held(),
        ]

    def describe(self, view: View) -> str:
        tree, i = self.tree, view.step // 2
        strengths = self.pruning.strengths(i)
        weakest = [node for node in np.argsort(strengths)[:8] if not np.isnan(strengths[node])]
        links = "; ".join(f"{rule_text(tree, k)} ({numbers.number(strengths[k])})" for k in weakest)
        boxes = super().describe(view)
        return f"The weakest links, with their strengths: {links}. {boxes}" if links else boxes
