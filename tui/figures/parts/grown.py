"""Figures that grow a tree on their rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from engine.arrays import Mask
from engine.data.dataset import Dataset
from engine.data.worlds.checkerboard import checkerboard
from engine.errors import InputError
from engine.trees.growth import grow
from engine.trees.pruning import Pruning, prune
from engine.trees.rules import Rules
from engine.trees.tree import Tree
from engine.wording import counted
from tui.draw import numbers
from tui.draw.roles import Role
from tui.figures.core.figure import View
from tui.figures.core.settings import setting
from tui.figures.parts.plane import Plane
from tui.figures.parts.sampled import Sampled
from tui.figures.parts.sums import decimals_of
from tui.figures.parts.tree_planes import LogPlane, TwoTonePlane
from tui.figures.parts.tree_words import box_name, prediction_text

CHECKERBOARD = "checkerboard"
"""As `data`, for a figure that grows a tree: XOR on a grid, with a numeric response."""


@dataclass(frozen=True)
class Grown(Sampled):
    SHOWS_MAP: ClassVar[bool] = True
    """Whether the rows are drawn on their plane, where the crosshair and the truth belong."""
    PARTS = {"cut": Role.FOCUS}

    criterion: str = setting(
        "gini", "The impurity of a classification tree.", among=("gini", "entropy", "error")
    )
    min_split: int = setting(20, "The fewest rows in a node that may be split.", within=(2, 1000))
    min_leaf: int = setting(7, "The fewest rows on each side of a split.", within=(1, 1000))
    max_leaves: int = setting(0, "Stop at this many leaves; 0 for no limit.", within=(0, 1000))
    log_scale: bool = setting(False, "Whether the map's horizontal axis is logarithmic.")

    @cached_property
    def original(self) -> Dataset:
        return checkerboard(self.rng(0)) if self.data == CHECKERBOARD else super().original

    @cached_property
    def train(self) -> Dataset:
        return self.original if self.data == CHECKERBOARD else super().train

    @property
    def resample(self) -> str:
        return "new noise" if self.data == CHECKERBOARD else super().resample

    @cached_property
    def plane(self) -> Plane:
        if self.data == CHECKERBOARD:
            return TwoTonePlane(self.original)
        return (LogPlane if self.log_scale else Plane)(self.original, self.axes, self.world)

    @property
    def has_crosshair(self) -> bool:
        return self.SHOWS_MAP

    @property
    def has_truth(self) -> bool:
        return self.SHOWS_MAP and super().has_truth

    @property
    def rules(self) -> Rules:
        return Rules(self.criterion, self.min_split, self.min_leaf, self.max_leaves or None)

    @cached_property
    def tree(self) -> Tree:
        return grow(self.train, self.rules)

    @cached_property
    def pruning(self) -> Pruning:
        return prune(self.tree)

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
        """An RSS, impurity or cost."""
        if self.decimals is None:
            return numbers.number(value, 4)
        return numbers.fixed(value, self.decimals)

    @cached_property
    def decimals(self) -> int | None:
        """Enough to give the root's total three or four figures."""
        if self.train.classes and self.criterion == "error":
            return 0
        return decimals_of(2.5 * float(self.tree.impurity[0]), 4)

    @property
    def loss_decimals(self) -> int | None:
        return 0 if self.train.classes else self.decimals

    def named_loss(self, loss: str) -> str:
        """As in "RSS 9.2" and "4 errors"."""
        return f"{loss} error{'s' * (loss != '1')}" if self.train.classes else f"RSS {loss}"

    def need_numbers(self) -> None:
        if self.train.classes:
            raise InputError(
                f"This figure needs a numeric response, not '{self.train.target.name}'."
            )

    def under_crosshair(self, view: View, is_open: Mask) -> tuple[int, ...]:
        """The leaf that the crosshair is in, if it is on."""
        if not view.cursor:
            return ()
        return (int(self.tree.apply(self.plane.row_at(view.cursor)[None], is_open)[0]),)

    def crosshair_caption(self, view: View, is_open: Mask) -> str:
        if not view.cursor:
            return ""
        tree, (leaf,) = self.tree, self.under_crosshair(view, is_open)
        rows = counted(int(tree.n[leaf]), "training row")
        how = "commonest class" if self.train.classes else "mean"
        return (
            f"{self.plane.place_text(self.plane.row_at(view.cursor))} falls in "
            f"{box_name(tree, leaf)}, which predicts {prediction_text(tree, leaf)}: "
            f"the {how} of its {rows}."
        )
