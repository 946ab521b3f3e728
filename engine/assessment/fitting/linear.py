"""Fitting the linear model that the other methods are measured against."""

from engine.arrays import Indices
from engine.assessment.fitting.results import Model
from engine.assessment.fitting.settings import Settings
from engine.assessment.fitting.tuned import gaps_note
from engine.assessment.validation import refitting
from engine.data.dataset import Dataset
from engine.linear.model import LinearModel
from engine.wording import listed


def fit_linear(data: Dataset, settings: Settings, folds: Indices | None) -> Model:
    model, notes = LinearModel.fit(data), gaps_note(data)
    if redundant := [f"'{term}'" for term in model.redundant]:
        notes.append(
            f"There is no coefficient for {listed(redundant)}: a column gets none if it never "
            "varies, or is a weighted sum of those before it."
        )
    if model.unbounded.any():
        notes.append(
            "A straight boundary parts some rows from the other classes with no mistake, so the "
            "coefficients that have no standard error could grow for ever. Trust their signs, "
            "not their sizes."
        )
    held_out = refitting(LinearModel.fit, data, folds)
    return Model(settings, model.estimate, model, held_out, tuple(notes))
