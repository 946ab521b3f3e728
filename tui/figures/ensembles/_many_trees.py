"""Figures that fit many trees: a forest, or boosted trees."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from engine.ensembles.boosting import BOOSTING_RULES, Boosted, boost
from engine.ensembles.forest import FOREST_RULES, Forest, default_features_per_split, grow_forest
from engine.ensembles.tuning import FoldBoosting, best_of
from engine.trees.growth import Presorted
from engine.trees.rules import Rules
from tui.figures.core.figure import Figure, View
from tui.figures.core.settings import setting
from tui.figures.parts.judged import Judged

FOLDS = 5


@dataclass(frozen=True)
class Ensemble(Judged):
    trees: int = setting(100, "The number of trees.", within=(1, 2000), among=(100, 500), key="a")
    min_leaf: int = setting(
        0, "The fewest rows in a leaf; 0 for 1 in a forest and 10 in boosting.", within=(0, 1000)
    )

    @property
    def forest_rules(self) -> Rules:
        return replace(FOREST_RULES, min_leaf=self.min_leaf or FOREST_RULES.min_leaf)

    def grown(self, m: int, keep_draws: bool = False) -> Forest:
        return grow_forest(self.train, self.rng(3), self.trees, m, self.forest_rules, keep_draws)


@dataclass(frozen=True)
class WithForest(Ensemble):
    m: int = setting(
        0, "The predictors drawn at each split; 0 for p/3, or √p for classes.", within=(0, 10_000)
    )
    bagging: bool = setting(False, "Hold m at p, so that every split sees every predictor.")

    @property
    def resample(self) -> str:
        return "new sample" if self.world else "new trees"

    @property
    def drawn(self) -> int:
        """The m in force."""
        if self.bagging:
            return self.train.p
        return min(self.m, self.train.p) or default_features_per_split(self.train)

    @property
    def forest_name(self) -> str:
        p = self.train.p
        return "Bagging" if self.drawn == p else f"Forest (m = {self.drawn} of {p})"

    @cached_property
    def forest(self) -> Forest:
        return self.grown(self.drawn)

    def actions(self, view: View) -> Mapping[str, str]:
        p = self.train.p
        return {} if self.bagging or p == 1 else {"m": f"draw: {self.drawn} of {p}"}

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        p = self.train.p
        offered = sorted({1, default_features_per_split(self.train), (p + 1) // 2, p})
        return replace(self, m=next((m for m in offered if m > self.drawn), 1)), view


@dataclass(frozen=True)
class WithBoosting(Ensemble):
    rate: float = setting(
        0.1, "λ, the share of each tree that is added.", within=(0.001, 1.0),
        among=(0.03, 0.1, 0.3, 1.0), key="k", label="rate λ",
    )  # fmt: skip
    splits: int = setting(
        1, "The splits in each boosted tree; 0 to choose them and the trees by cross-validation.",
        within=(0, 32), among=(1, 2, 4, 8), key="j",
    )  # fmt: skip

    @property
    def _rules(self) -> Rules:
        return replace(BOOSTING_RULES, min_leaf=self.min_leaf or BOOSTING_RULES.min_leaf)

    @cached_property
    def on_folds(self) -> FoldBoosting:
        presorted = Presorted.of(self.train)
        return FoldBoosting(presorted, self.folds(FOLDS), self.rate, self._rules, self.seed)

    @cached_property
    def size(self) -> tuple[int, int]:
        """The splits and the trees in force."""
        if self.splits:
            return self.splits, self.trees
        best = best_of(self.on_folds.trials(None, None))
        return best.splits, best.trees

    @cached_property
    def boosted(self) -> Boosted:
        splits, trees = self.size
        return boost(self.train, self.rng(3), trees, splits, self.rate, self._rules)
