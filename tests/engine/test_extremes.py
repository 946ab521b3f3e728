"""The compiled loops check no bounds. Run these with NUMBA_BOUNDSCHECK=1 after changing one."""

from functools import partial

import numpy as np
import pytest

from engine import knn
from engine.data.dataset import UNSEEN
from engine.ensembles.bart import sample_bart
from engine.ensembles.boosting import boost
from engine.ensembles.forest import grow_forest
from engine.ensembles.tuning import FoldBoosting
from engine.errors import InputError
from engine.trees.choosing import choose_alpha
from engine.trees.growth import Presorted, grow
from engine.trees.rules import Rules
from tests.engine.making import rng
from tests.engine.trees.examples import FULL, mixed, table

FITS = {
    "tree": lambda data: grow(data, FULL).estimate,
    "forest": lambda data: grow_forest(data, rng(), 3).estimate,
    "boost": lambda data: boost(data, rng(), 2, 10**30, rules=FULL).estimate,
    "knn": lambda data: partial(knn.estimate, data, k=min(3, data.n)),
    "bart": lambda data: sample_bart(data, rng(), 3, 2, 2, 1).estimate,
}
ROWS = np.arange(40.0)
MANY = np.arange(3000)
TABLES = {
    "one row": table([1], [5]),
    "no values": table(np.full((40, 2), np.nan), ROWS),
    "an empty column": table(np.column_stack([np.full(40, np.nan), ROWS]), ROWS % 2, 2),
    "a constant response": table(ROWS, np.full(40, 7)),
    "a class with no rows": table(ROWS, np.ones(40), 2),
    "thousands of levels": table(MANY // 2, MANY % 7, levels={0: 1500}),
    "a class a row": table(MANY[:300] % 20, MANY[:300], 300, {0: 20}),
    "the tiniest numbers": table(ROWS * 1e-320, ROWS),
    "the largest numbers": table(np.column_stack([(ROWS - 20) * 8e306, ROWS]), ROWS),
}
BEYOND_BART = ("one row", "no values", "a class a row")


@pytest.mark.parametrize("model", FITS)
@pytest.mark.parametrize("name", TABLES)
def test_an_extreme_table_gives_sound_estimates_or_a_reason(model, name):
    data = TABLES[name]
    if model == "bart" and name in BEYOND_BART:
        with pytest.raises(InputError, match="BART"):
            FITS[model](data)
        return
    estimate = FITS[model](data)
    strange = np.outer([np.nan, UNSEEN, 1e300], np.ones(data.p))
    estimates = estimate(np.vstack([data.x[:5], strange]))
    if data.classes:
        assert estimates.sum(axis=0) == pytest.approx(1)
    else:
        assert data.y.min() - 1 <= estimates.min() <= estimates.max() <= data.y.max() + 1
    assert estimate(data.x[:0]).shape == (data.classes or 1, 0)


@pytest.mark.parametrize("model", FITS)
@pytest.mark.parametrize("shape", [(3, 1), (3, 5), (4,)])
def test_rows_of_the_wrong_width_are_refused(model, shape):
    with pytest.raises(ValueError, match=r"shape \(rows, 4\)"):
        FITS[model](mixed(0))(np.zeros(shape))


@pytest.mark.parametrize("huge", [2**62, 2**63, 10**30])
def test_a_huge_rule_is_obeyed(huge):
    data = mixed(0)
    assert grow(data, Rules(min_leaf=huge)).leaves == grow(data, Rules(min_split=huge)).leaves == 1
    assert grow(data, Rules("gini", 2, 1, huge)).leaves == data.n


def test_boosted_trees_that_would_fill_the_memory_are_refused():
    with pytest.raises(InputError, match="fewer splits"):
        boost(TABLES["thousands of levels"], rng(), 100_000, 10**6)


def test_a_fold_may_lack_a_class():
    data, folds = table(ROWS, np.minimum(ROWS, 2), 3), np.arange(40) % 4
    boosted, _ = FoldBoosting(Presorted.of(data), folds, 0.1, FULL, 0).held_out(2, 3)
    for estimates in (boosted, choose_alpha(data, FULL, folds).estimates(0)):
        assert estimates.sum(axis=0) == pytest.approx(1)
        assert estimates[0, 0] < 1e-6


def test_a_fold_that_leaves_no_rows_is_refused():
    folds = FoldBoosting(Presorted.of(TABLES["one row"]), np.zeros(1, int), 0.1, FULL, 0)
    with pytest.raises(InputError, match="at least one row"):
        folds.errors(1, 1)


def test_infinite_predictors_are_refused():
    with pytest.raises(InputError, match="infinite"):
        grow(table([1, np.nan, np.inf, np.nan, np.inf], ROWS[:5]), FULL)
