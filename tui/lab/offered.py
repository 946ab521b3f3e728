"""The settings that the lab offers: their usual values and their limits, on these rows."""

from typing import Any

import numpy as np

from engine.assessment.fitting import METHODS
from engine.ensembles.forest import default_features_per_split
from engine.errors import InputError
from tui.analysis.settings import SETTINGS, in_words, whole
from tui.lab.models import Models

_SERVED_FOLDS = 10


def names_for(models: Models, model: str) -> list[str]:
    return [n for n in METHODS[model].settings if n != "criterion" or models.data.classes]


def usual_text(models: Models, model: str, name: str) -> str:
    """What a setting is while the learner has given it no value."""
    value = getattr(models.settings(model), name) or METHODS[model].settings[name]
    if name == "features_per_split":
        value = value or default_features_per_split(models.data)
    return str(value or ("no limit" if name == "max_leaves" else "chosen by cross-validation"))


def values_to_try(models: Models, name: str) -> tuple[Any, ...]:
    data = models.data
    if name == "features_per_split":
        return tuple(sorted({round(m) for m in np.geomspace(1, data.p, 7)}))
    most = len(np.unique(data.x)) - 2 if name == "degree" else {"k": data.n // 2}.get(name)
    return tuple(v for v in SETTINGS[name].to_try if most is None or v <= max(1, most))


def checked(models: Models, name: str, value: Any) -> Any:
    """The value, if it suits these rows and this machine."""
    most, p = SETTINGS[name].most_if_served, models.data.p
    if name == "features_per_split" and value and value > p:
        raise InputError(f"There are only {p:,} predictors to draw from.")
    if models.served and value and most and value > most:
        raise InputError(f"On a shared server, the limit for {in_words(name)} is {most:,}.")
    return value


def checked_folds(text: str, *, served: bool) -> int:
    if (folds := whole(0)(text)) > _SERVED_FOLDS and served:
        raise InputError(f"On a shared server, the limit is {_SERVED_FOLDS} folds.")
    return folds
