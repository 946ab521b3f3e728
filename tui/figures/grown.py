"""Figures that grow a tree on their rows."""

from dataclasses import dataclass
from functools import cached_property

from engine.arrays import Mask
from engine.trees.growth import grow
from engine.trees.rules import Rules
from engine.trees.tree import Tree
from tui.draw import numbers
from tui.figures.figure import View
from tui.figures.sampled import Sampled
from tui.figures.settings import setting
from tui.figures.tree_words import box_name, prediction_text


@dataclass(frozen=True)
class Grown(Sampled):
    criterion: str = setting(
        "gini", "The impurity of a classification tree.", among=("gini", "entropy", "error")
    )
    min_split: int = setting(20, "The fewest rows in a node that may be split.", within=(2, 1000))
    min_leaf: int = setting(7, "The fewest rows on each side of a split.", within=(1, 1000))
    max_leaves: int = setting(0, "Stop at this many leaves; 0 for no limit.", within=(0, 1000))

    @property
    def has_crosshair(self) -> bool:
        return True

    @property
    def rules(self) -> Rules:
        return Rules(self.criterion, self.min_split, self.min_leaf, self.max_leaves or None)

    @cached_property
    def tree(self) -> Tree:
        return grow(self.train, self.rules)

    @property
    def impurity_name(self) -> str:
        """What growth lowers."""
        names = {"gini": "total Gini", "entropy": "total entropy", "error": "errors"}
        return names[self.criterion] if self.train.classes else "RSS"

    @property
    def loss_name(self) -> str:
        """What pruning weighs against the leaves."""
        return "errors" if self.train.classes else "RSS"

    def total_text(self, value: float) -> str:
        """An RSS, impurity or cost, to the decimals that the root's has at four figures."""
        root = numbers.number(float(self.tree.impurity[0]), 4)
        if "e" in root:
            return numbers.number(value, 4)
        return numbers.fixed(value, len(root.partition(".")[2]))

    def under_crosshair(self, view: View, is_open: Mask) -> tuple[int, ...]:
        """The leaf that the crosshair is in, if it is on."""
        if not view.cursor:
            return ()
        return (int(self.tree.apply(self.plane.row_at(view.cursor)[None], is_open)[0]),)

    def crosshair_caption(self, view: View, is_open: Mask) -> str:
        if not view.cursor:
            return ""
        tree, (leaf,) = self.tree, self.under_crosshair(view, is_open)
        rows = numbers.count(int(tree.n[leaf]), "training row")
        how = "commonest class" if self.train.classes else "mean"
        return (
            f"{self.plane.place_text(self.plane.row_at(view.cursor))} falls in "
            f"{box_name(tree, leaf)}, which predicts {prediction_text(tree, leaf)}: "
            f"the {how} of its {rows}."
        )
