"""Trying every value of one setting, or every pair of two, on the same held-out rows."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix
from engine.assessment.fitting import MODELS, Fit, Settings, fit
from engine.assessment.scores import LIKELIEST, Decision
from engine.data.dataset import Dataset
from engine.errors import InputError, suggest

MAX_FITS = 400


@dataclass(frozen=True, eq=False)
class Sweep:
    """Arrays have an axis for each setting, in the order of `values`."""

    values: Mapping[str, Sequence[Any]]
    rows: str
    """What `error` was measured on: 'held-out' or 'out-of-bag'."""
    error: Matrix
    se: Matrix
    train_error: Matrix
    test_error: Matrix | None
    """For looking at. It has no part in choosing `best`."""
    best: Fit
    """The fit with the least held-out error, the first among equals."""

    @property
    def best_place(self) -> tuple[int, ...]:
        return tuple(map(int, np.unravel_index(self.error.argmin(), self.error.shape)))

    def at(self, place: Sequence[int]) -> dict[str, Any]:
        """The settings at one place in the arrays."""
        return {name: own[i] for (name, own), i in zip(self.values.items(), place, strict=True)}


def sweep(
    data: Dataset,
    settings: Settings,
    values: Mapping[str, Sequence[Any]],
    folds: Indices | None,
    test: Dataset | None = None,
    decision: Decision = LIKELIEST,
) -> Sweep:
    """With no folds, a forest is scored out of bag."""
    shape = _checked_shape(settings.model, values)
    if folds is None and settings.model != "forest":
        raise InputError("A sweep needs held-out rows to score on. Give --folds 2 or more.")
    scores, best, least = [], None, math.inf
    for i, tried in enumerate(product(*values.values())):
        own = replace(settings, **dict(zip(values, tried, strict=True)))
        with work.part(i, math.prod(shape)):
            fitted = fit(data, own, folds, test, decision)
        if not (held := fitted.validation):
            raise InputError(f"The sweep cannot score one of its values. {fitted.notes[-1]}")
        scores.append((held.error, held.se, fitted.train_error, fitted.test_error or 0.0))
        if held.error < least:  # Only one fit is kept, since forests are large.
            best, least, rows = fitted, held.error, held.rows
    assert best
    error, se, train_error, test_error = np.array(scores).T.reshape(4, *shape)
    return Sweep(values, rows, error, se, train_error, test_error if test else None, best)


def _checked_shape(model: str, values: Mapping[str, Sequence[Any]]) -> tuple[int, ...]:
    shape = tuple(map(len, values.values()))
    if len(shape) not in (1, 2) or not all(shape):
        raise InputError("A sweep takes one setting or two, each with its values.")
    for name in values:
        if name not in MODELS[model]:
            raise InputError(f"{model} has no setting '{name}'. {suggest(name, MODELS[model])}")
    if (fits := math.prod(shape)) > MAX_FITS:
        raise InputError(f"That sweep needs {fits:,} fits, and the limit is {MAX_FITS}.")
    return shape
