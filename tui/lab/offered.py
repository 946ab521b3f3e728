"""The settings that the lab offers: their names in words, their usual values and their limits."""

from dataclasses import asdict
from typing import Any

from engine.assessment.fitting import METHODS
from engine.ensembles import bart
from engine.ensembles.boosting import BOOSTING_RULES, DEFAULT_RATE
from engine.ensembles.forest import FOREST_RULES, default_features_per_split
from engine.errors import InputError
from engine.trees.rules import DEFAULT_RULES
from tui.analysis.comparing import FOREST_TREES
from tui.analysis.settings import whole
from tui.lab.models import Models

ABOUT = {
    "criterion": ("Impurity", "What a split must lower: gini, entropy or error."),
    "min_split": ("Least rows to split", "A node with fewer stays a leaf."),
    "min_leaf": ("Least rows in a leaf", "More makes the fit smoother."),
    "max_leaves": ("Most leaves", "Growth stops here, with the best splits taken first."),
    "trees": ("Trees", "More cannot overfit a forest, but can overfit boosting."),
    "features_per_split": ("Predictors at each split", "This is m. With all, it is bagging."),
    "splits": ("Splits in each tree", "More than one lets predictors interact."),
    "rate": ("Shrinkage", "λ, the share of each tree that is added. Less needs more trees."),
    "burn_in": ("Burn-in", "The sweeps that are thrown away while the chain settles."),
    "sweeps": ("Sweeps", "Those after the burn-in, whose draws are averaged."),
    "k": ("Neighbours", "This is k. More makes the fit smoother."),
    "standardise": ("Standardise", "Without it, a predictor in large units decides the distance."),
    "degree": ("Degree", "1 is a straight line. Each step up allows another bend."),
}  # fmt: skip
_SERVED_MOST = {"trees": 200, "splits": 16, "burn_in": 250, "sweeps": 500, "k": 200}
_SERVED_FOLDS = 10


def names_for(models: Models, model: str) -> list[str]:
    return [n for n in METHODS[model].settings if n != "criterion" or models.data.classes]


def usual_text(models: Models, model: str, name: str) -> str:
    """What a setting is while the learner has given it no value."""
    m = default_features_per_split(models.data)
    usual: dict[str, dict[str, Any]] = {
        "tree": asdict(DEFAULT_RULES),
        "forest": asdict(FOREST_RULES) | {"trees": FOREST_TREES, "features_per_split": m},
        "boost": asdict(BOOSTING_RULES) | {"rate": DEFAULT_RATE},
        "bart": {"trees": bart.TREES, "burn_in": bart.BURN_IN, "sweeps": bart.SWEEPS},
    }
    value = getattr(models.settings(model), name) or usual.get(model, {}).get(name)
    return str(value or ("no limit" if name == "max_leaves" else "chosen by cross-validation"))


def checked(models: Models, name: str, value: Any) -> Any:
    """The value, if it suits these rows and this machine."""
    label, p = ABOUT[name][0], models.data.p
    if name == "features_per_split" and value and value > p:
        raise InputError(f"There are only {p:,} predictors to draw from.")
    if models.served and value and name in _SERVED_MOST and value > _SERVED_MOST[name]:
        raise InputError(f"{label}: on a shared server, the limit is {_SERVED_MOST[name]:,}.")
    return value


def checked_folds(text: str, *, served: bool) -> int:
    if (folds := whole(0)(text)) > _SERVED_FOLDS and served:
        raise InputError(f"On a shared server, the limit is {_SERVED_FOLDS} folds.")
    return folds
