"""A tree of any size as an outline to walk and fold, or as a list of rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Mask
from engine.assessment.fitting import PrunedTree
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.figures.core.figure import Figure, View
from tui.figures.parts.tree_words import box_name, conditions, prediction_text
from tui.lab.outline import Outline, Row
from tui.lab.shown import Shown
from tui.lab.walker_pictures import draw_outline, draw_rules

_FIRST_SPLITS = 8
"""How many splits are unfolded at first: as many as 24 rows can show."""
_PAGE = 12
_MOVES = {"up": -1, "down": 1, "pageup": -_PAGE, "pagedown": _PAGE}


@dataclass(frozen=True)
class Walker(Shown):
    outlines: tuple[Outline, ...]
    """The tree on show, then the one that `j` changes to."""
    unfolded: bytes = b""
    """A mask over the nodes, in a form that can be compared. Empty for the first few splits."""
    node: int = 0
    as_rules: bool = False
    row: Row | None = None
    """A row whose path is lit."""

    @classmethod
    def of(cls, fitted: PrunedTree) -> Walker:
        pruned = Outline(fitted.tree, "Pruned tree")
        grown = Outline(fitted.pruning.tree, "Full tree")
        if pruned.tree.leaves == grown.tree.leaves:
            return cls((grown,))
        return cls((pruned, grown) if pruned.tree.leaves > 1 else (grown, pruned))

    @property
    def outline(self) -> Outline:
        return self.outlines[0]

    @cached_property
    def _unfolded(self) -> Mask:
        if self.unfolded:
            return np.frombuffer(self.unfolded, dtype=np.bool_)
        return self.outline.tree.step <= _FIRST_SPLITS

    @cached_property
    def _listed(self) -> Indices:
        return self.outline.leaves if self.as_rules else self.outline.visible(self._unfolded)

    @cached_property
    def _place(self) -> int:
        return int(np.argmax(self._listed == self.node))

    @cached_property
    def path(self) -> list[int]:
        return [] if self.row is None else self.outline.tree.path(np.array(self.row))

    def at(self, node: int) -> Walker:
        """On this node, with the way down to it unfolded."""
        return replace(self._folded(self.outline.tree.path_to(node)[:-1], False), node=node)

    def following(self, row: Row | None) -> Walker:
        walker = replace(self, row=row)
        return walker.at(walker.path[-1]) if walker.path else walker

    def clicked(self, node: int) -> Walker:
        """A second click is Enter. The picture may be of the other tree, if `j` is on its way."""
        if node == self.node:
            return self.moved("enter")
        return replace(self, node=node) if node in self._listed else self

    def moved(self, key: str) -> Walker:
        """After a key that walks or folds."""
        tree, node, last = self.outline.tree, self.node, len(self._listed) - 1
        if self.as_rules:
            key = {"left": "up", "right": "down"}.get(key, key)
        if by := (_MOVES | {"home": -last, "end": last}).get(key):
            return replace(self, node=int(self._listed[max(0, min(self._place + by, last))]))
        if key == "left":
            return replace(self, node=max(0, int(tree.parent[node])))
        if key == "enter" and self.as_rules:
            return replace(self.at(node), as_rules=False)
        if tree.is_leaf[node]:
            return self
        if key == "right":
            on_path = node in self.path
            return self.at(self.path[tree.depth[node] + 1] if on_path else int(tree.left[node]))
        return self._folded([node], bool(self._unfolded[node])) if key == "enter" else self

    def _folded(self, nodes: list[int] | Indices, folded: bool) -> Walker:
        unfolded = self._unfolded.copy()
        unfolded[nodes] = not folded
        return replace(self, unfolded=unfolded.tobytes())

    @property
    def _all_unfolded(self) -> bool:
        return bool(self._unfolded[self.outline.tree.splits].all())

    def actions(self, view: View) -> Mapping[str, str]:
        actions = {"v": "outline" if self.as_rules else "rules"}
        if len(self.outlines) > 1:
            actions["j"] = self.outlines[1].title.split()[0].lower()
        if not self.as_rules and self.outline.tree.leaves > 2:
            actions["="] = "fold all" if self._all_unfolded else "unfold all"
        return actions

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        tree = self.outline.tree
        if key == "j":
            other = Walker(self.outlines[::-1], as_rules=self.as_rules).following(self.row)
            return other.on_a_rule() if self.as_rules else other, view
        if key == "v" and self.as_rules:
            return self.moved("enter"), view
        if key == "v":
            return self.on_a_rule(), view
        if self._all_unfolded:
            return replace(self._folded(tree.splits[1:], True), node=0), view
        return self._folded(tree.splits, False), view

    def on_a_rule(self) -> Walker:
        """As rules, on the first leaf at or under the present node."""
        node = self.node
        while not self.outline.tree.is_leaf[node]:
            node = int(self.outline.tree.left[node])
        return replace(self, node=node, as_rules=True)

    def draw(self, view: View, pane: Pane) -> Canvas:
        if self.as_rules:
            return draw_rules(self.outline, self._place, self.path, pane)
        return draw_outline(
            self.outline, self._listed, self._place, self._unfolded, self.path, pane
        )

    def caption(self, view: View) -> str:
        outline, tree, node = self.outline, self.outline.tree, self.node
        if self.path and node == self.path[-1]:
            return f"Your row ends here. {outline.verdict(node)}"
        if self.as_rules:
            return f"Rule {self._place + 1:,} of {tree.leaves:,}. {outline.verdict(node)}"
        tests = conditions(tree, node)
        where = " and ".join(["…"] * (len(tests) > 3) + tests[-3:])
        opening = f"Where {where}" if node else "Before any split"
        return f"{opening}: predict {prediction_text(tree, node)} ({outline.support(node)})."

    def working(self, view: View) -> list[str]:
        outline, tree, node = self.outline, self.outline.tree, self.node
        lines = [f"{box_name(tree, node)}: {outline.rule(node)}"]
        if tree.counts is None:
            lines.append(f"Its RSS, the sum of (y − mean)², is {numbers.number(tree.loss[node])}.")
        else:
            pairs = zip(tree.target.levels, tree.counts[node].tolist(), strict=True)
            lines.append(f"Its rows: {', '.join(f'{name} {n:,}' for name, n in pairs if n)}.")
        if not tree.is_leaf[node]:
            lines.append(outline.gaps(node))
        if self.path and self.row:
            turns = "; ".join(outline.turn(self.row, below) for below in self.path[1:])
            lines.append(f"Your row: {turns or 'there is no split'}.")
        return lines

    def describe(self, view: View) -> str:
        return " ".join(self.outline.rules(24))
