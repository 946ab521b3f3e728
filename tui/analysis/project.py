"""A guided project's results, worked out from its choices when they are first wanted.

Only `tested` is given the test rows. All else works on `sealed`, which has none.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from engine import work
from engine.arrays import Indices, Vector
from engine.assessment.comparison import Comparison, Score
from engine.assessment.fitting import METHODS, Fit, Settings, fit
from engine.assessment.held_out_importance import importance_by_folds
from engine.assessment.sweeps import Sweep, sweep
from engine.data.dataset import Dataset
from engine.ensembles.dependence import Dependence, partial_dependence
from engine.ensembles.forest import default_features_per_split
from engine.errors import InputError
from tui.analysis.choices import Choices
from tui.analysis.question import FitPlan, Question
from tui.analysis.rows import Rows, prepare
from tui.tables.table import Table

T = TypeVar("T")
FOLDS, TREES = 5, 100
TUNED = {"knn": "k", "forest": "features_per_split", "boost": "splits"}
"""The setting that the learner chooses for each method."""
RIVALS = ("linear", "tree")
"""Simple models that join every comparison."""


@dataclass(frozen=True, eq=False)
class Project:
    whole: Table
    choices: Choices
    _known: dict[Hashable, Any] = field(default_factory=dict)

    def choosing(self, **changes: Any) -> "Project":
        """Results are kept for as long as the question stays the same."""
        changed = replace(self, choices=replace(self.choices, **changes))
        return changed if changed.question == self.question else replace(changed, _known={})

    def _once(self, name: Hashable, work_out: Callable[[], T]) -> T:
        if name not in self._known:
            self._known[name] = work_out()
        return cast(T, self._known[name])

    @property
    def question(self) -> Question:
        c = self.choices
        return Question(
            c.name, c.target, drop=c.drop, log=c.log, task=c.task, options=c.options,
            holdout=c.holdout, folds=FOLDS,
        )  # fmt: skip

    @property
    def _rows(self) -> Rows:
        return self._once("rows", lambda: prepare(self.question, self.whole))

    @property
    def sealed(self) -> Rows:
        return self._rows.sealed

    @property
    def data(self) -> Dataset:
        """The training rows: until some are held out, every row that has a response."""
        return self._rows.data

    @property
    def folds(self) -> Indices:
        return cast(Indices, self._rows.folds(FOLDS))

    def values(self, model: str) -> list[int]:
        """Those on offer for a method's setting."""
        n, p = self.data.n, self.data.p
        return {
            "knn": [k for k in (1, 2, 3, 5, 10, 20, 50) if k <= n // 2],
            "forest": sorted({1, default_features_per_split(self.data), (p + 1) // 2, p}),
            "boost": [1, 2, 4, 8],
        }[model]

    @property
    def tries(self) -> int:
        """How many models the learner has chosen among."""
        picks = self.choices.picks
        now = sum(len(self.values(model)) for model in picks) + len(RIVALS) * bool(picks)
        return self.choices.earlier_tries + now

    def plan(self, model: str) -> FitPlan:
        picks = self.choices.picks
        given: dict[str, Any] = {TUNED[model]: picks[model]} if model in picks else {}
        return FitPlan(Settings(model, trees=TREES if model == "forest" else None, **given))

    def swept(self, model: str) -> Sweep:
        settings, values = self.plan(model).settings, {TUNED[model]: self.values(model)}
        return self._once(model, lambda: sweep(self.data, settings, values, self.folds))

    def fitted(self, model: str) -> Fit:
        settings = self.plan(model).settings
        return self._once(settings, lambda: fit(self.data, settings, self.folds))

    @property
    def comparison(self) -> Comparison:
        """The guess, the rivals and the tuned methods, from the simplest to the least so."""
        models = [m for m in METHODS if m in (*RIVALS, *self.choices.picks)]
        scores, refused = [], []
        for i, model in enumerate(models):
            try:
                with work.part(i, len(models)):
                    held = self.fitted(model).on_folds
                scores += [Score(model, held, None, {})] if held else []
            except InputError as error:
                refused.append((model, error.reason))
        any_one = scores[0].on_folds
        guessing = Score("guess", replace(any_one, estimates=any_one.guesses), None, {})
        return Comparison(self.data, (guessing, *scores), tuple(refused))

    @property
    def final(self) -> Fit:
        return self.fitted(self.choices.final)

    @property
    def importance(self) -> Vector:
        settings = self.final.settings
        return self._once(("rises", settings), lambda: importance_by_folds(self.data, settings))

    def dependence(self, j: int) -> Dependence:
        final = self.final
        return self._once(
            (j, final.settings),
            lambda: partial_dependence(final.estimate, self.data, [j], rows=200),
        )

    @property
    def tested(self) -> Fit:
        """The final model, with its scores on the test rows."""
        final, test = self.final, self._rows.test_data
        assert self.choices.opened
        assert test
        return self._once(("tested", final.settings), lambda: final.tested_on(test))
