"""A sweep of the model's settings against held-out error."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from engine.assessment.fitting import METHODS, MODELS
from engine.assessment.scores import kind_of_error
from engine.assessment.sweeps import Sweep, sweep
from engine.errors import InputError
from tui.analysis.question import FitPlan
from tui.draw.canvas import Canvas, Pane
from tui.figures.core.figure import Figure, View
from tui.figures.parts.sweep_curves import draw_sweep
from tui.figures.parts.values import error_name
from tui.lab.models import Models, Values
from tui.lab.offered import values_to_try
from tui.lab.score_words import settings_text, written
from tui.lab.shown import Shown

_SERVED_FITS = 16
_FIRST = {"tree": "min_leaf", "forest": "features_per_split", "boost": "rate", "bart": "trees"}


def plan_of(models: Models) -> FitPlan:
    """The learner's sweep, or else one of the setting that matters most."""
    values: Values | None = models.sweeps.get(model := models.model)
    if not values and MODELS[model]:
        name = _FIRST.get(model, MODELS[model][0])
        values = {name: values_to_try(models, name)}
    cleared: dict[str, Any] = dict.fromkeys(values or ())
    return FitPlan(replace(models.settings(), **cleared), values or {})


@dataclass(frozen=True)
class Swept(Shown):
    """Each step is a value, or a pair of them."""

    STEP = "value"

    models: Models
    training: bool = False

    @cached_property
    def sweep(self) -> Sweep:
        models, plan = self.models, plan_of(self.models)
        if not plan.sweep:
            name = METHODS[models.model].name
            raise InputError(f"The {name} has no setting to tune. m chooses another model.")
        if models.served and np.prod([*map(len, plan.sweep.values())]) > _SERVED_FITS:
            raise InputError(f"On a shared server, a sweep may need {_SERVED_FITS} fits at most.")
        rows = models.rows
        folds = rows.folds(METHODS[models.model].usual_folds)

        def run() -> Sweep:
            return sweep(rows.data, plan.settings, plan.sweep, folds, None, rows.decision)

        return models.remembered("sweep", (plan, rows.decision), run)

    @property
    def steps(self) -> int:
        return self.sweep.error.size

    @property
    def best_step(self) -> int:
        return int(np.ravel_multi_index(self.sweep.best_place, self.sweep.error.shape, order="F"))

    def place(self, view: View) -> tuple[int, ...]:
        """Steps run along one curve, then the next."""
        return tuple(map(int, np.unravel_index(view.step, self.sweep.error.shape, order="F")))

    def actions(self, view: View) -> Mapping[str, str]:
        label = "held out" if self.training else "training"
        return {"v": label} if self.sweep.error.ndim == 1 else {}

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        return replace(self, training=not self.training), view

    def draw(self, view: View, pane: Pane) -> Canvas:
        return draw_sweep(pane, self.sweep, self.place(view), training=self.training)

    def _scored(self, place: tuple[int, ...]) -> str:
        swept, data = self.sweep, self.models.data
        name = f"{kind_of_error(swept.rows)} {error_name(data)}"
        error = written(data, swept.error[place], swept.se[place])
        return f"{settings_text(swept.at(place))}: {name} {error}"

    def caption(self, view: View) -> str:
        swept, place = self.sweep, self.place(view)
        best = swept.best_place
        if place == best:
            return f"With {self._scored(place)}, the least."
        is_near = swept.error[place] <= swept.error[best] + swept.se[best]
        how = "Within" if is_near else "Over"
        return f"With {self._scored(place)}. {how} one standard error of the least."

    def describe(self, view: View) -> str:
        return f"The least is with {self._scored(self.sweep.best_place)}."

    def working(self, view: View) -> list[str]:
        data = self.models.data
        return [
            f"With {self._scored(place)}; training {written(data, float(error))}."
            for place, error in np.ndenumerate(self.sweep.train_error)
        ]


def adopted(models: Models, tuning: Swept, view: View) -> Models:
    return models.setting(models.model, **tuning.sweep.at(tuning.place(view)))
