"""The rows that the lab fits to, and the models that it has fitted so far."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import numpy as np

from engine.arrays import Indices
from engine.assessment.fitting import Fit, PrunedTree, Settings, fit
from engine.data.dataset import Dataset
from engine.trees.growth import grow
from engine.trees.rules import DEFAULT_RULES, Rules
from engine.trees.tree import Tree
from tui.figures.ensembles.compare_methods import CompareMethods
from tui.figures.parts.sampled import Source
from tui.figures.trees.tree_cv import TreeCv
from tui.lab.study import Study

WORLD_ROWS = 200
FEW_ROWS = 40
"""With fewer, the usual rules would allow hardly any splits."""

# The most rows, and the most rows times predictors.
_SLOW_METHODS = (5_000, 40_000)
_SERVED_TREES = (20_000, 400_000)
_SERVED_SLOW_METHODS = (1_000, 10_000)


@dataclass(frozen=True, eq=False)
class Models:
    """Nothing is fitted until it is asked for, which must be off the screen's loop."""

    study: Study
    rules: Rules
    tree_rows: int
    """The most rows for a single tree."""
    other_rows: int
    """The most rows for the slower methods."""
    served: bool = False
    world: str = ""

    @classmethod
    def of(cls, study: Study, *, served: bool, world: str = "") -> Models:
        data = study.selection.data

        def within(limits: tuple[int, int]) -> int:
            return min(data.n, limits[0], max(100, limits[1] // data.p))

        rules = DEFAULT_RULES if data.n >= FEW_ROWS else Rules(min_split=2, min_leaf=1)
        if served:
            sizes = within(_SERVED_TREES), within(_SERVED_SLOW_METHODS)
        else:
            sizes = data.n, within(_SLOW_METHODS)
        return cls(study, rules, *sizes, served, world)

    @classmethod
    def of_world(cls, name: str, *, served: bool) -> Models:
        rows = TreeCv(data=name, n=WORLD_ROWS).train
        return cls.of(Study.of_rows(name, rows), served=served, world=name)

    @property
    def data(self) -> Dataset:
        return self.study.selection.data

    @property
    def methods(self) -> tuple[str, ...]:
        """Those that can be fitted to these rows."""
        data = self.data
        one_number = not data.classes and data.p == 1 and not data.features[0].qualitative
        barred = {"poly": not one_number, "forest": data.p == 1}
        barred |= {"linear": data.classes > 2}
        every = ("tree", "linear", "knn", "poly", "bagging", "forest", "boost")
        return tuple(method for method in every if not barred.get(method))

    def size(self, method: str) -> int:
        return self.tree_rows if method == "tree" else self.other_rows

    def taken(self, method: str) -> Indices:
        """Which rows of `data` a method is fitted to: all of them, or a random sample."""
        return np.sort(np.random.default_rng(0).permutation(self.data.n)[: self.size(method)])

    def rows(self, method: str) -> Dataset:
        if self.size(method) == self.data.n:
            return self.data
        return self._tree_sample if method == "tree" else self._other_sample

    def source(self, method: str) -> Source:
        """A figure's `data`."""
        return self.world or self.rows(method)

    def sample_note(self, method: str) -> str:
        if self.size(method) == self.data.n:
            return ""
        return f"Fitted to a random {self.size(method):,} of the {self.data.n:,} rows."

    @cached_property
    def tree(self) -> Tree:
        """As grown, before any pruning."""
        return grow(self.rows("tree"), self.rules)

    @cached_property
    def pruned(self) -> Fit:
        # The figure's own folds, so that every page agrees.
        folds = TreeCv(data=self.source("tree"), n=WORLD_ROWS).folds()
        return fit(self.rows("tree"), Settings("tree", **vars(self.rules)), folds)

    @property
    def pruning(self) -> PrunedTree:
        return cast(PrunedTree, self.pruned.details)

    @cached_property
    def comparing(self) -> CompareMethods:
        return CompareMethods(data=self.source("knn"), n=WORLD_ROWS)

    def fit(self, method: str) -> Fit:
        """One of `methods`, as the comparison has it; but a tree has all of its rows."""
        if method == "tree":
            return self.pruned
        alone = replace(self.comparing, methods=(method,))
        rows, folds = alone.train, alone.folds(alone.fold_count)
        if method in ("bagging", "forest"):
            m = rows.p if method == "bagging" else None
            return fit(rows, Settings("forest", trees=alone.trees, features_per_split=m), folds)
        return fit(rows, Settings(method), folds)

    @cached_property
    def _tree_sample(self) -> Dataset:
        return self.data.rows(self.taken("tree"))

    @cached_property
    def _other_sample(self) -> Dataset:
        return self.data.rows(self.taken("knn"))
