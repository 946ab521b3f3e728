"""A useless label with more and more levels, against the real predictors."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Vector
from engine.errors import InputError
from engine.trees.codings import random_label
from engine.trees.contenders import best_drops
from engine.trees.rules import DEFAULT_RULES
from tui.draw import numbers
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.parts.picking import picked_bars, value_beside
from tui.figures.trees._labelled import Labelled

_LEVELS = (2, 5, 10, 20, 50, 100, 200)


@dataclass(frozen=True)
class ManyLevels(Labelled):
    """Each predictor's best first split, and a random label's. Each step gives it more levels."""

    STEP = "levels"
    FACTS = {
        "levels": "The levels of the random label.",
        "drop": "The drop in RSS from its best split.",
        "beats": "How many real predictors have a smaller drop.",
        "predictors": "How many real predictors there are.",
    }
    resample = "new labels"

    @cached_property
    def _levels(self) -> list[int]:
        if self.train.classes or self.train.n < 4:
            raise InputError("This figure needs a number to predict, and at least 4 rows.")
        return [levels for levels in _LEVELS if 2 * levels <= self.train.n]

    @property
    def steps(self) -> int:
        return len(self._levels)

    @cached_property
    def _real(self) -> Vector:
        return best_drops(self.train, DEFAULT_RULES)

    @cached_property
    def _useless(self) -> Vector:
        rng = self.rng(3)
        labelled = (random_label(self.train, levels, rng) for levels in self._levels)
        return np.concatenate([best_drops(rows, DEFAULT_RULES) for rows in labelled])

    def _beats(self, view: View) -> int:
        return int((self._real < self._useless[view.step]).sum())

    def facts(self, view: View) -> Facts:
        return {
            "levels": self._levels[view.step],
            "drop": self._useless[view.step],
            "beats": self._beats(view),
            "predictors": self.train.p,
        }

    def caption(self, view: View) -> str:
        wins = " The tree would split on it first." if self._beats(view) == self.train.p else ""
        return (
            f"With {self._levels[view.step]} levels, the random label lowers the RSS by "
            f"{numbers.number(self._useless[view.step])}, and beats {self._beats(view)} of the "
            f"{self.train.p} real predictors.{wins}"
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        full = float(max(self._real.max(), self._useless.max()))
        bars = [
            Bar(self.train.features[j].name, [(drop, Role.FIT)], value_beside(drop, full))
            for j, drop in sorted(enumerate(self._real.tolist()), key=lambda pair: -pair[1])
        ]
        drop, place = float(self._useless[view.step]), self.train.p - self._beats(view)
        bars.insert(place, Bar("random label", [(drop, Role.NOISE)], value_beside(drop, full)))
        return picked_bars("Drop in RSS from each predictor's best split", bars, place, pane, full)

    def working(self, view: View) -> list[str]:
        levels, n = self._levels[view.step], self.train.n
        return [
            "The labels are dealt out at random, so each level's mean rests on this many rows:",
            f"  {n:,} / {levels} = {numbers.short(n / levels, 3)}",
            "The fewer the rows, the further a mean strays by chance. The split puts the levels "
            "that strayed high on one side, and those that strayed low on the other.",
        ]

    def describe(self, view: View) -> str:
        best = int(self._real.argmax())
        return (
            f"The best real predictor, {self.train.features[best].name}, lowers the RSS by "
            f"{numbers.number(self._real[best])}. The random label goes from "
            f"{numbers.number(self._useless[0])} with 2 levels to "
            f"{numbers.number(self._useless[-1])} with {self._levels[-1]}."
        )
