"""Which predictors a forest or boosted trees leaned on."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.dataset import Dataset
from engine.trees.codings import with_decoys
from tui.draw import numbers
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.parts.ensembles import WithBoosting, WithForest
from tui.figures.parts.picking import picked_bars
from tui.figures.parts.sampled import Source, data_setting


@dataclass(frozen=True)
class Importance(WithForest, WithBoosting):
    """Each predictor's share of the drop in RSS or Gini, largest first. Each step picks one."""

    STEP = "predictor"
    FACTS = {
        "name": "The picked predictor.",
        "share": "Its share of the total importance.",
        "drop": "Its drop in the growth criterion, averaged over the trees.",
        "decoy_beats": "How many real predictors rank below the decoy of random numbers.",
    }

    data: Source = data_setting("carseats", ("carseats", "hitters"))  # noqa: RUF009
    method: str = setting("forest", "The model.", among=("forest", "boosting"), key="v")
    decoys: bool = setting(False, "Add two random predictors: a number and a coin toss.", key="e")

    @cached_property
    def train(self) -> Dataset:
        return with_decoys(self.original, self.rng(4)) if self.decoys else self.original

    @property
    def resample(self) -> str:
        is_random = self.world or self.decoys or self.method == "forest"
        return super().resample if is_random else ""

    @property
    def has_truth(self) -> bool:
        return False

    def offers(self, name: str) -> bool:
        return self.method == "boosting" if name in ("rate", "splits") else super().offers(name)

    def actions(self, view: View) -> Mapping[str, str]:
        return super().actions(view) if self.method == "forest" else {}

    @property
    def steps(self) -> int:
        return self.train.p

    @cached_property
    def _drops(self) -> Vector:
        return (self.forest if self.method == "forest" else self.boosted).split_importance

    @cached_property
    def _shares(self) -> Vector:
        return self._drops / (self._drops.sum() or 1.0)

    @cached_property
    def _ranked(self) -> Indices:
        return np.argsort(-self._drops, kind="stable")

    @property
    def _measure(self) -> str:
        return "total Gini" if self.train.classes and self.method == "forest" else "RSS"

    def facts(self, view: View) -> Facts:
        j, real = self._ranked[view.step], self.original.p
        return {
            "name": self.train.features[j].name,
            "share": self._shares[j],
            "drop": self._drops[j],
            "decoy_beats": (self._drops[:real] < self._drops[real]).sum()
            if self.decoys
            else np.nan,
        }

    def caption(self, view: View) -> str:
        j = self._ranked[view.step]
        if not self._drops.any():
            return "No tree found a split that helps, so no predictor has any importance."
        model = self.forest_name if self.method == "forest" else "Boosting"
        return (
            f"{model}: splits on {self.train.features[j].name} lower the {self._measure} by "
            f"{numbers.number(self._drops[j])} a tree, which is "
            f"{numbers.percent(self._shares[j])} of what all splits do."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        bars = [
            Bar(
                self.train.features[j].name,
                [(self._shares[j], Role.FIT if j < self.original.p else Role.NOISE)],
                numbers.percent(self._shares[j]),
            )
            for j in self._ranked.tolist()
        ]
        title = f"Importance: share of the drop in {self._measure}"
        return picked_bars(title, bars, view.step, pane)

    def working(self, view: View) -> list[str]:
        j, number = self._ranked[view.step], numbers.number
        trees = self.forest.trees if self.method == "forest" else self.boosted.trees
        splits = sum(int((tree.feature == j).sum()) for tree in trees)
        return [
            f"The trees have {numbers.count(splits, 'split')} on {self.train.features[j].name}. "
            f"Add up their drops in {self._measure}, and divide by the number of trees:",
            f"  {number(self._drops[j] * self.trees)} / {self.trees:,} = {number(self._drops[j])}",
            "Then divide by the total over all the predictors:",
            f"  {number(self._drops[j])} / {number(self._drops.sum())} "
            f"= {numbers.percent(self._shares[j])}",
            "The drops are measured on training rows, so they favour predictors with many "
            "possible splits. They do not show cause.",
        ]

    def describe(self, view: View) -> str:
        ranked = ", ".join(
            f"{self.train.features[j].name} {numbers.percent(self._shares[j])}"
            for j in self._ranked[:20]
        )
        return f"The predictors' shares of the importance, largest first: {ranked}."


FIGURE = Importance
