"""Figures that grow a tree on their rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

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
from tui.draw.axis import Axis
from tui.draw.chart import Chart
from tui.draw.roles import Role
from tui.figures.core.figure import View
from tui.figures.core.settings import setting
from tui.figures.parts.plane import Plane
from tui.figures.parts.sampled import Sampled
from tui.figures.parts.sums import decimals_of
from tui.figures.parts.tree_pictures import TreeView
from tui.figures.parts.tree_words import box_name, prediction_text
from tui.figures.parts.values import guess_name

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
            return _TwoTonePlane(self.original)
        return (_LogPlane if self.log_scale else Plane)(self.original, self.axes, self.world)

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
        if (target := self.train.target).qualitative:
            raise InputError(f"This figure needs a numeric response, not '{target.name}'.")

    def is_open(self, view: View) -> Mask:
        """The splits in force at this step."""
        return ~self.tree.is_leaf

    def tree_view(
        self, view: View, marked: tuple[int, ...] = (), lit: tuple[int, ...] = ()
    ) -> TreeView:
        """The tree at this step. While the crosshair is on, only its box stands out."""
        if pointed := self.under_crosshair(view):
            marked, lit = (), pointed
        return TreeView(self.tree, self.train, self.is_open(view), marked, lit)

    def describe(self, view: View) -> str:
        return self.tree_view(view).in_words

    def under_crosshair(self, view: View) -> tuple[int, ...]:
        """The leaf that the crosshair is in, if it is on."""
        if not (view.cursor and self.has_crosshair):
            return ()
        return (int(self.tree.apply(self.picked_row(view)[None], self.is_open(view))[0]),)

    def crosshair_caption(self, view: View) -> str:
        tree, (leaf,) = self.tree, self.under_crosshair(view)
        rows = counted(int(tree.n[leaf]), "training row")
        how = guess_name(self.train)
        return (
            f"{self.plane.place_text(self.picked_row(view))} falls in {box_name(tree, leaf)}, "
            f"which predicts {prediction_text(tree, leaf)}: the {how} of its {rows}."
        )


class _LogPlane(Plane):
    """A logarithmic scale across. It gives room to thin boxes, and changes no tree."""

    def _scales(self) -> tuple[Axis, Axis]:
        across, up = super()._scales()
        values = self.data.x[:, self.shown[0]]
        low, high = 0.93 * np.nanmin(values), 1.07 * np.nanmax(values)
        if low <= 0 or across.ticks or across.dates:
            raise InputError(f"The setting log_scale needs '{across.name}' to be above zero.")
        return Axis(f"{across.name} (log scale)", low, high, log=True, whole=across.whole), up


class _TwoTonePlane(Plane):
    """For a response with two levels and a little noise, which thirds would blur."""

    def _scales(self) -> tuple[Axis, Axis]:
        """Off centre, so that a cut down the middle never falls between two cells."""
        across, up = (
            Axis(feature.name, np.nanmin(column) - 0.4, np.nanmax(column) + 0.5, whole=True)
            for feature, column in zip(self.data.features, self.data.x.T, strict=True)
        )
        return across, up

    def scatter(self, chart: Chart, rows: Dataset, *, thin: bool = True) -> None:
        x, y = self.places_of(rows)
        high = rows.y > rows.y.mean()
        chart.points(x[~high], y[~high], Role.CLASS_0, "▼", "low")
        chart.points(x[high], y[high], Role.CLASS_1, "▲", "high")
