"""Figures that look into a forest which predicts rescues at a made-up beach."""

from dataclasses import dataclass
from functools import cached_property

from engine.data.dataset import Dataset
from engine.ensembles.forest import Forest, grow_forest
from engine.experiments.beach import Days
from tui.figures.parts.seeded import Seeded

TRAINING_DAYS, HELD_DAYS, TREES = 400, 200, 50


@dataclass(frozen=True)
class AtTheBeach(Seeded):
    @property
    def columns(self) -> tuple[str, ...]:
        """The predictors that the forest is given."""
        return ("ice creams", "waves", "wind")

    @cached_property
    def held_days(self) -> Days:
        return Days.draw(HELD_DAYS, self.rng(1))

    @cached_property
    def held(self) -> Dataset:
        return self.held_days.table(self.columns)

    @cached_property
    def forest(self) -> Forest:
        train = Days.draw(TRAINING_DAYS, self.rng(0)).table(self.columns)
        return grow_forest(train, self.rng(2), TREES, train.p - 1)
