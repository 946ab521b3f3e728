"""The learner names the weakest link, prune after prune."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from engine.arrays import Mask, Vector
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.panels import above, is_wide
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.core.settings import setting
from tui.figures.parts.grown import Grown
from tui.figures.parts.tree_words import rule_text
from tui.figures.trees._costs import strength_sum, strength_working

_ROWS_FOR_TWO = 28


@dataclass(frozen=True)
class LinkGuess(Grown):
    """A tree that shows what each split saves by itself, but not its link's strength.

    The steps run over the splits from left to right, and `c` prunes one if it is the weakest.
    """

    SHOWS_MAP = False
    STEP = "link"
    PARTS = {"cut": Role.FOCUS, "savings": Role.LIVE}
    FACTS = {
        "strength": "The strength of the chosen link.",
        "is_weakest": "1 if no link is weaker, and otherwise 0.",
        "weakest_step": "The step of the weakest link.",
        "smallest_step": "The step of the split that saves least by itself.",
        "prunes": "How many prunes the learner has made.",
    }

    max_leaves: int = setting(6, "Stop at this many leaves.", within=(2, 12))
    played: tuple[int, int, int] = field(default=(0, 0, -1), kw_only=True)
    """The sample that was played on, the prunes made on it, and the last wrong guess."""

    @property
    def _prunes(self) -> int:
        sample, prunes, _ = self.played
        return min(prunes, len(self.pruning.alpha) - 1) if sample == self.resamples else 0

    @cached_property
    def _links(self) -> list[int]:
        """The splits in force, from left to right."""
        tree, is_open = self.tree, self.pruning.is_open(self._prunes)

        def in_order(node: int) -> list[int]:
            if not is_open[node]:
                return []
            return [*in_order(int(tree.left[node])), node, *in_order(int(tree.right[node]))]

        return in_order(0)

    @property
    def steps(self) -> int:
        return max(1, len(self._links))

    def is_open(self, view: View) -> Mask:
        return self.pruning.is_open(self._prunes)

    @cached_property
    def _savings(self) -> Vector:
        return self.tree.drop(self.tree.loss)

    def _is_weakest(self, node: int) -> bool:
        return node in self.pruning.weakest(self._prunes)

    def actions(self, view: View) -> Mapping[str, str]:
        moves = {"c": "prune here"} if self._links else {}
        return moves | ({"u": "undo"} if self._prunes else {})

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        if key == "c" and not self._is_weakest(node := self._links[view.step]):
            return replace(self, played=(self.resamples, self._prunes, node)), view
        prunes = self._prunes + (1 if key == "c" else -1)
        return replace(self, played=(self.resamples, prunes, -1)), replace(view, step=0)

    def facts(self, view: View) -> Facts:
        links = self._links or [0]
        strengths = self.pruning.strengths(self._prunes)[links]
        return {
            "strength": strengths[view.step],
            "is_weakest": int(self._is_weakest(links[view.step])),
            "weakest_step": int(np.argmax([self._is_weakest(node) for node in links])),
            "smallest_step": int(self._savings[links].argmin()),
            "prunes": self._prunes,
        }

    def caption(self, view: View) -> str:
        prunes, opening = self._prunes, ""
        if prunes and not view.step:
            opening = f"Pruned a link of strength {numbers.number(self.pruning.alpha[prunes])}. "
        if not self._links:
            return f"{opening}Only the root is left."
        node = self._links[view.step]
        _, _, leaves, strength = strength_sum(self, self.is_open(view), node)
        rule = rule_text(self.tree, node)
        if self.played == (self.resamples, prunes, node):
            return (
                f"Not {rule}: its branch saves {strength} per extra leaf. Another link is weaker."
            )
        return f"{opening}Pruning at {rule} would merge {leaves} leaves into one."

    def draw(self, view: View, pane: Pane) -> Canvas:
        shown = self.tree_view(view, tuple(self._links[view.step : view.step + 1]))
        tree = partial(
            shown.diagram,
            note=lambda node: Span(numbers.number(self._savings.item(node)), Role.LIVE),
            title=f"The {self.loss_name} that each split saves by itself",
        )
        if is_wide(pane) or pane.height < _ROWS_FOR_TWO:
            return tree(pane)
        return above(pane, tree, lambda room: shown.partition(room, self.plane, view))

    def working(self, view: View) -> list[str]:
        if not self._links:
            return ["The root is alone, so there is nothing to prune."]
        return strength_working(self, self.is_open(view), self._links[view.step])

    def describe(self, view: View) -> str:
        if not self._links:
            return "The tree is a single leaf, which predicts the same for every row."
        tree = self.tree
        return " ".join(
            f"{rule_text(tree, node)} saves {numbers.number(self._savings[node])}, and is "
            + (f"under {rule_text(tree, int(tree.parent[node]))}." if node else "the root.")
            for node in self._links
        )
