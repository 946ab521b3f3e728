"""Which predictors a forest or boosted trees leaned on."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.dataset import Dataset
from engine.ensembles.inspecting import shares
from engine.trees.codings import with_decoys
from tui.draw import numbers
from tui.draw.bars import Bar
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, View
from tui.figures.core.settings import setting
from tui.figures.ensembles._many_trees import WithBoosting, WithForest
from tui.figures.parts.picking import picked_bars, value_beside
from tui.figures.parts.sampled import Source, data_setting
from tui.figures.parts.values import error_name


@dataclass(frozen=True)
class Importance(WithForest, WithBoosting):
    """Each predictor's importance, largest first. Each step picks one.

    Shuffling measures the rise in held-out loss. Splits measures the share of the drop in RSS or
    Gini on the training rows, as the book does. With both, shuffling sets the order.
    """

    STEP = "predictor"
    FACTS = {
        "name": "The picked predictor.",
        "rise": "The rise in held-out loss when it is shuffled.",
        "share": "Its share of all the splits' drop in the growth criterion.",
        "drop": "Its drop in the growth criterion, averaged over the trees.",
        "decoy_beats": "How many real predictors rank below the decoy of random numbers.",
        "label_step": "The step that picks the random label.",
    }
    has_truth = False

    data: Source = data_setting("carseats", ("carseats", "hitters"))
    method: str = setting("forest", "The model.", among=("forest", "boosting"), key="v")
    measure: str = setting("shuffling", "What to draw.", among=("shuffling", "splits", "both"))
    decoys: bool = setting(False, "Add two random predictors: a number and a coin toss.", key="e")
    label_levels: int = setting(
        0, "With `decoys`, add a random label with this many levels too.", within=(0, 200)
    )

    @cached_property
    def train(self) -> Dataset:
        rows = self.original
        return with_decoys(rows, self.rng(4), self.label_levels) if self.decoys else rows

    @property
    def resample(self) -> str:
        return super().resample if self.world or self.method == "forest" else "new folds"

    def offers(self, name: str) -> bool:
        return self.method == "boosting" if name in ("rate", "splits") else super().offers(name)

    def actions(self, view: View) -> Mapping[str, str]:
        return super().actions(view) if self.method == "forest" else {}

    @property
    def steps(self) -> int:
        return self.train.p

    @property
    def _drops(self) -> Vector:
        return (self.forest if self.method == "forest" else self.boosted).split_importance

    @cached_property
    def _rises(self) -> Vector:
        if self.method == "forest":
            return self.forest.importance
        return self.on_folds.held_out(*self.size)[1]

    @property
    def _scores(self) -> Vector:
        return self._drops if self.measure == "splits" else self._rises

    @cached_property
    def _ranked(self) -> Indices:
        return np.argsort(-self._scores, kind="stable")

    @property
    def _criterion(self) -> str:
        return "total Gini" if self.train.classes and self.method == "forest" else "RSS"

    @property
    def _loss(self) -> str:
        if self.method == "forest":
            return f"out-of-bag {error_name(self.train)}"
        return f"held-out {'log loss' if self.train.classes else 'MSE'}"

    def _rise_text(self, j: int) -> str:
        if self.train.classes and self.method == "forest":
            return numbers.points(self._rises[j])
        return value_beside(self._rises[j], float(np.abs(self._rises).max()))

    def _share_text(self, j: int) -> str:
        return numbers.percent(shares(self._drops)[j])

    def facts(self, view: View) -> Facts:
        j, real, scores = self._ranked[view.step], self.original.p, self._scores
        has_label = self.decoys and self.label_levels
        return {
            "name": self.train.features[j].name,
            "rise": self._rises[j],
            "share": shares(self._drops)[j],
            "drop": self._drops[j],
            "decoy_beats": (scores[:real] < scores[real]).sum() if self.decoys else np.nan,
            "label_step": int(self._ranked.argmax()) if has_label else np.nan,
        }

    def caption(self, view: View) -> str:
        j = self._ranked[view.step]
        if not self._drops.any():
            return "No tree found a split that helps, so no predictor has any importance."
        name = self.train.features[j].name
        model = self.forest_name if self.method == "forest" else "Boosting"
        share = f"{self._share_text(j)} of the drop in {self._criterion}"
        if self.measure == "splits":
            each = numbers.number(self._drops[j])
            return f"{model}: splits on {name} make {share}: {each} a tree."
        rise = f"shuffling {name} adds {self._rise_text(j)} to the {self._loss}"
        return f"{model}: {rise}. Its splits make {share}."

    def draw(self, view: View, pane: Pane) -> Canvas:
        def bars(by_splits: bool, room: Pane) -> Canvas:
            title, lengths, text = f"Shuffled: rise in {self._loss}", self._rises, self._rise_text
            if by_splits:
                title = f"Splits: share of drop in {self._criterion}"
                lengths, text = self._drops, self._share_text
            inks = [Role.FIT if by_splits else Role.CV] * self.original.p + [Role.NOISE] * 3
            ranked = [
                Bar(self.train.features[j].name, [(max(lengths[j], 0), inks[j])], text(j))
                for j in self._ranked.tolist()
            ]
            return picked_bars(title, ranked, view.step, room)

        if self.measure != "both":
            return bars(self.measure == "splits", pane)
        return pair(pane, lambda room: bars(False, room), lambda room: bars(True, room))

    def working(self, view: View) -> list[str]:
        j, number = self._ranked[view.step], numbers.number
        name, count = self.train.features[j].name, self.trees
        how = "Each tree predicts the rows that it left out"
        if self.method == "boosting":
            how, count = "Each fold is predicted by boosting on the others", self.boosted.rounds
        return [
            f"{how}, and does so again after {name} has been shuffled among the rows. The mean "
            f"rise in the {self._loss} is {self._rise_text(j)}. A predictor that is no help scores "
            "about 0, and by chance may fall below it.",
            f"The book adds up the drops in {self._criterion} from the splits on {name}, and "
            "divides by the number of trees:",
            f"  {number(self._drops[j] * count)} / {count:,} = {number(self._drops[j])}",
            "Then divide by the total over all the predictors:",
            f"  {number(self._drops[j])} / {number(self._drops.sum())} = {self._share_text(j)}",
            "The drops are measured on training rows, so they favour predictors with many "
            "possible splits. Neither measure shows cause.",
        ]

    def describe(self, view: View) -> str:
        ranked = "; ".join(
            f"{self.train.features[j].name} {self._rise_text(j)} and {self._share_text(j)}"
            for j in self._ranked[:20]
        )
        return (
            f"Each predictor's rise in {self._loss} when shuffled, and its share of the drop in "
            f"{self._criterion}: {ranked}."
        )
