"""Importance by shuffling, on folds, for a model that has no quicker way of its own."""

import math

import numpy as np

from engine import work
from engine.arrays import Vector
from engine.assessment.fitting import METHODS, PrunedTree, Settings, seeded_folds
from engine.assessment.shuffling import ROWS_SCORED, rises_when_shuffled
from engine.assessment.validation import fold_count
from engine.data.dataset import Dataset
from engine.errors import InputError

FOLDS = 5
_FEW_PREDICTORS = 40
_FEWEST_ROWS = 100
_CELLS = 200_000_000
"""Rows times predictors, predicted once for each predictor."""


def importance_by_folds(data: Dataset, settings: Settings) -> Vector:
    """The rise in held-out MSE or error rate when each predictor is shuffled.

    Folds are held out in turn until enough rows have been; with many predictors, just one is.
    """
    if (folds := seeded_folds(data.n, FOLDS, settings.seed)) is None:
        raise InputError("Importance needs rows to hold out, and there is only one.")
    method, rng = METHODS[settings.model], np.random.default_rng([settings.seed, 3])
    enough = math.ceil(ROWS_SCORED * FOLDS / data.n) if data.p <= _FEW_PREDICTORS else 1
    turns, rises = min(enough, fold_count(folds)), np.zeros(data.p)
    rows = int(np.clip(_CELLS // data.p**2, _FEWEST_ROWS, ROWS_SCORED))
    for fold in range(turns):
        train = data.rows(folds != fold)
        inner = seeded_folds(train.n, FOLDS, settings.seed) if settings.model == "tree" else None
        with work.part(2 * fold, 2 * turns):
            model, used = method.fit(train, settings, inner), list(range(data.p))
        if isinstance(model.details, PrunedTree):  # Shuffling any other changes nothing.
            tree = model.details.tree
            used = np.unique(tree.feature[tree.splits]).tolist()
        with work.part(2 * fold + 1, 2 * turns):
            held = data.rows(folds == fold)
            groups = [[j] for j in used]
            rises[used] += rises_when_shuffled(model.estimate, held, rng, groups, rows // turns)
    return rises / turns
