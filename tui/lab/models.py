"""The learner's choices of model and settings, and what has been worked out from them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from engine.arrays import Indices
from engine.assessment import cautions
from engine.assessment.fitting import METHODS, Fit, Settings
from engine.data.dataset import Dataset
from engine.trees.growth import grow
from engine.trees.rules import Rules
from tui.analysis.comparing import FOREST_TREES, forest_trees
from tui.analysis.fitting import Analysis, analyse
from tui.analysis.question import FitPlan
from tui.analysis.rows import Rows
from tui.figures.trees.tree_cv import TreeCv
from tui.lab.score_words import titled
from tui.lab.study import Study

T = TypeVar("T")
Values = Mapping[str, Sequence[Any]]

WORLD_ROWS = 200
FEW_ROWS = 40
"""With fewer, the usual rules would allow hardly any splits."""
_SMALL_LEAVES: dict[str, Any] = {"min_split": 2, "min_leaf": 1}
SERVED_TREES = 100
_SERVED_BART = 1_000
_EARLY_LEAVES = 16

# The most rows, and the most rows times predictors.
_WATCHED = (6_000, 600_000)
_SERVED = (10_000, 100_000)
_SERVED_WATCHED = (1_000, 10_000)


@dataclass(frozen=True, eq=False)
class Models:
    """Nothing is fitted until it is asked for, which must be off the screen's loop."""

    study: Study
    rows: Rows
    """The study's, or a sample of them for a served learner."""
    watched_rows: int
    """The most rows for the figures that show every k, tree or round."""
    served: bool = False
    world: str = ""
    model: str = "tree"
    tuned: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By model, the settings that the learner has given."""
    sweeps: Mapping[str, Values] = field(default_factory=dict)
    """By model, the values that the learner has asked to try."""
    known: dict[str, tuple[object, object]] = field(default_factory=dict)
    """The latest result of each kind for these rows, with what it was worked out from."""

    @classmethod
    def of(cls, study: Study, *, served: bool, world: str = "", model: str = "tree") -> Models:
        rows = study.rows
        if served and (size := _within(rows.data, _SERVED)) < rows.data.n:
            some = _sample(rows.data.n, size)
            train = replace(rows.train, data=rows.data.rows(some), rows=rows.train.rows[some])
            rows = replace(rows, train=train)
        watched = _within(rows.data, _SERVED_WATCHED if served else _WATCHED)
        return cls(study, rows, watched, served, world).choosing(model)

    @classmethod
    def of_world(cls, name: str, *, served: bool) -> Models:
        rows = TreeCv(data=name, n=WORLD_ROWS).train
        return cls.of(Study.of_rows(name, rows), served=served, world=name)

    def asking(self, study: Study) -> Models:
        """The same choices for another question. Moving the threshold refits nothing."""
        new = Models.of(study, served=self.served, world=self.world, model=self.model)
        if study.target != self.study.target:
            return new
        new = replace(new, tuned=self.tuned, sweeps=self.sweeps)
        if new.basis != self.basis:
            return new
        return replace(new, watched_rows=self.watched_rows, known=self.known)

    def choosing(self, model: str) -> Models:
        return replace(self, model="tree" if self.why_not(model) else model)

    def setting(self, model: str, **values: Any) -> Models:
        """None gives a setting back to the model."""
        given = {**self.tuned.get(model, {}), **values}
        own = {name: value for name, value in given.items() if value is not None}
        return replace(self, tuned={**self.tuned, model: own})

    @property
    def data(self) -> Dataset:
        return self.rows.data

    @property
    def basis(self) -> object:
        """Equal for two that have the same training rows, test rows and folds."""
        return self.study.table, replace(self.rows.question, positive=None, threshold=None)

    @property
    def title(self) -> str:
        """The learner's model, with what they have set."""
        own = {**self.tuned.get(self.model, {}), "threshold": self.rows.decision.threshold}
        return titled(self.model, own)

    def why_not(self, model: str) -> str:
        data = self.data
        if model == "poly" and (data.classes or data.p > 1 or data.features[0].qualitative):
            return "needs a number to predict, from one other number"
        if model == "poly" and data.has_gaps:
            return "needs the rows with gaps dropped: press h"
        if model == "bart" and self.served and data.n > _SERVED_BART:
            return f"on a shared server, needs {_SERVED_BART:,} rows or fewer"
        return "needs a number or two classes" * (model == "bart" and data.classes > 2)

    def given(self, model: str) -> dict[str, Any]:
        """The learner's settings, over those that a very small table needs."""
        few = _SMALL_LEAVES if model == "tree" and self.data.n < FEW_ROWS else {}
        return few | dict(self.tuned.get(model, {}))

    def settings(self, model: str = "") -> Settings:
        model = model or self.model
        given = self.given(model)
        trees = SERVED_TREES if self.served else forest_trees(self.data)
        if model == "forest" and trees < FOREST_TREES:
            given = {"trees": trees} | given
        return Settings(model, self.rows.question.seed, **given)

    def knows(self, kind: str, key: object) -> bool:
        return self.known.get(kind, ())[:1] == (key,)

    def remembered(self, kind: str, key: object, work_out: Callable[[], T]) -> T:
        known = self.known.get(kind)
        if not known or known[0] != key:
            self.known.pop(kind, None)  # First, since two forests might not fit in memory.
            known = self.known[kind] = key, work_out()
        return cast(T, known[1])

    def analysis(self, model: str = "") -> Analysis:
        """What the command makes of the same choices, less its scores on the test rows."""
        plan = FitPlan(self.settings(model))
        kind = f"fit {plan.settings.model}"
        found = self.remembered(kind, plan, lambda: analyse(self.rows.sealed, plan))
        return replace(found, rows=self.rows, fit=replace(found.fit, decision=self.rows.decision))

    def fit(self, model: str = "") -> Fit:
        return self.analysis(model).fit

    def row_cautions(self) -> list[str]:
        rows = self.rows
        folds = rows.folds(METHODS["tree"].usual_folds)
        return self.remembered(
            "cautions", None, lambda: cautions.about_rows(rows.data, folds, rows.test_data)
        )

    def leading(self) -> list[int]:
        """The predictors by their part in a tree's first splits. Later splits fit noise."""

        def rank() -> list[int]:
            few = _SMALL_LEAVES if self.data.n < FEW_ROWS else {}
            drops = grow(self.data, Rules(max_leaves=_EARLY_LEAVES, **few)).split_importance
            return list(np.argsort(-drops, kind="stable").tolist())

        return self.remembered("leading", None, rank)

    @cached_property
    def watched(self) -> Dataset:
        if self.watched_rows == self.data.n:
            return self.data
        return self.data.rows(_sample(self.data.n, self.watched_rows))

    def sample_note(self, *, sampled: bool = False) -> str:
        size, whole = self.watched_rows if sampled else self.data.n, self.study.rows.data.n
        return f"Fitted to a random {size:,} of the {whole:,} rows." * (size < whole)


def _within(data: Dataset, limits: tuple[int, int]) -> int:
    return min(data.n, limits[0], max(100, limits[1] // data.p))


def _sample(n: int, size: int) -> Indices:
    return np.sort(np.random.default_rng(0).permutation(n)[:size])
