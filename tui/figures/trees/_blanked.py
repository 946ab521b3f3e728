"""Figures that rub out some values of a predictor, to show what a tree does with gaps."""

from dataclasses import dataclass
from functools import cached_property

from engine.data.dataset import Dataset
from engine.trees.gaps import blanked
from tui.figures.core.settings import setting
from tui.figures.parts.grown import Grown


@dataclass(frozen=True)
class Blanked(Grown):
    gaps: int = setting(0, "Rub out the first predictor in this many rows.", within=(0, 10_000))
    gaps_among: str = setting(
        "high", "Draw those rows from all, or from the third with low or high responses.",
        among=("high", "low", "all"), key="d", label="gaps among",
    )  # fmt: skip

    def offers(self, name: str) -> bool:
        return self.gaps > 0 if name == "gaps_among" else super().offers(name)

    @property
    def resample(self) -> str:
        return "new gaps" if self.gaps else super().resample

    @cached_property
    def original(self) -> Dataset:
        rows = super().original
        return blanked(rows, 0, self.gaps, self.gaps_among, self.rng(3)) if self.gaps else rows

    @cached_property
    def train(self) -> Dataset:
        return self.original if self.gaps else super().train
