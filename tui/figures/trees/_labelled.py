"""Figures about qualitative predictors."""

from dataclasses import dataclass
from functools import cached_property

from engine.data.dataset import Dataset
from engine.trees.codings import as_labels
from tui.figures.core.settings import setting
from tui.figures.parts.sampled import Sampled, Source, data_setting


@dataclass(frozen=True)
class Labelled(Sampled):
    has_truth = False
    resample = ""

    data: Source = data_setting("carseats")
    qualitative: tuple[str, ...] = setting((), "Predictors whose numbers are read as labels.")

    @cached_property
    def train(self) -> Dataset:
        return as_labels(self.original, self.qualitative)
