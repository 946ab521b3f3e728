"""Figures that cross-validate a tree's α."""

from dataclasses import dataclass
from functools import cached_property

from engine.arrays import Indices
from engine.assessment.validation import make_folds
from engine.trees.choosing import AlphaChoice, choose_alpha
from engine.trees.tree import Tree
from tui.figures.core.settings import setting
from tui.figures.parts.grown import Grown
from tui.figures.parts.sums import decimals_of, worked


@dataclass(frozen=True)
class Validated(Grown):
    CROSS_VALIDATES = True
    SHOWS_MAP = False

    fold_count: int = setting(10, "How many folds.", within=(2, 50))
    shuffle: bool = setting(True, "If false, the folds are dealt in turn until `r` is pressed.")

    def folds(self, k: int = 10) -> Indices:
        return super().folds(k) if self.shuffle or self.resamples else make_folds(self.train.n, k)

    @cached_property
    def choice(self) -> AlphaChoice:
        return choose_alpha(self.train, self.rules, self.folds(self.fold_count))

    @cached_property
    def tree(self) -> Tree:
        return self.choice.tree

    def scaled_alpha(self, alpha: float, rows: int) -> str:
        """The formula for the α of a fold whose tree is grown on so many rows."""
        share, places = rows / self.train.n, decimals_of(alpha, 3)
        whole, scaled = worked(lambda a: a * share, [alpha], [places] * 2)
        return f"  {whole} × {rows:,} / {self.train.n:,} = {scaled}"
