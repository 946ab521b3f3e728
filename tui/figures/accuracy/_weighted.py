"""Figures of a linear model on several predictors."""

from dataclasses import dataclass
from functools import cached_property

from engine.data.dataset import Dataset
from engine.errors import InputError
from tui.figures.core.settings import setting
from tui.figures.parts.sampled import Sampled, Source, data_setting

MOST_PREDICTORS = 8


@dataclass(frozen=True)
class Weighted(Sampled):
    has_truth = False

    data: Source = data_setting("carseats")
    features: tuple[str, ...] = setting(
        ("Price", "CompPrice", "Advertising", "Population"), "Up to eight quantitative predictors."
    )

    @cached_property
    def rows(self) -> Dataset:
        rows = self.train
        if rows.classes or rows.p > MOST_PREDICTORS or any(f.qualitative for f in rows.features):
            raise InputError(
                f"This figure needs a number to predict, and up to {MOST_PREDICTORS} quantitative "
                "predictors. Name them in features."
            )
        return rows
