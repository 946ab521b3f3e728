"""What must not change a KNN or polynomial fit."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import knn
from engine.assessment.fitting import Settings, fit
from engine.assessment.validation import make_folds
from tests.engine.knn.tables import seeds, tied_rows
from tests.engine.making import dataset


def assert_row_order_changes_nothing(data, model, folds, rng):
    order = rng.permutation(data.n)
    before, after = fit(data, model, folds), fit(data.rows(order), model, folds[order])
    assert before.settings == after.settings
    assert before.on_training.predictions[order].tolist() == after.on_training.predictions.tolist()
    assert before.on_folds.predictions[order].tolist() == after.on_folds.predictions.tolist()


@given(seeds, st.sampled_from([0, 2, 3]), st.sampled_from([12, 60, 500]), st.booleans())
def test_row_order_changes_no_digit_of_knn(seed, classes, n, standardise):
    rng = np.random.default_rng(seed)
    model = Settings("knn", standardise=standardise)
    assert_row_order_changes_nothing(tied_rows(rng, n, classes), model, make_folds(n, 4, rng), rng)


@given(seeds, st.sampled_from([4, 30]), st.sampled_from([0, 1]), st.sampled_from([0, 3]))
def test_row_order_changes_no_polynomial(seed, folds, noise, gaps):
    rng = np.random.default_rng(seed)
    x = rng.integers(15, size=30) / 10
    y = x**2 + noise * rng.normal(size=30)  # With no noise, rounding alone ranks the degrees.
    x[:gaps] = np.nan
    folds = make_folds(30, folds, rng)
    assert_row_order_changes_nothing(dataset(x, y), Settings("poly"), folds, rng)


@given(seeds, st.integers(1, 40))
def test_column_order_changes_no_vote(seed, k):
    data = tied_rows(np.random.default_rng(seed), 40, 3)
    moved = data.columns([3, 1, 0, 2])
    assert (
        knn.class_shares(data, data.x, k).tolist() == knn.class_shares(moved, moved.x, k).tolist()
    )


@pytest.mark.parametrize(("scale", "shift"), [(1e-170, 0), (1e140, 0), (1, 1.75e9), (0.1, 2e6)])
def test_units_change_no_standardised_vote(scale, shift):
    rng = np.random.default_rng(0)
    x, y = rng.integers(12, size=(80, 2)).astype(float), rng.integers(3, size=80)
    before, after = (
        knn.class_shares(dataset(v, y, 3), v, 5) for v in (x, x * [scale, 1] + [shift, 0])
    )
    assert before.tolist() == after.tolist()


def test_whole_number_predictors_give_one_error_even_when_sorted_by_class():
    rng = np.random.default_rng(0)
    x = rng.integers(3, size=(600, 3))
    data = dataset(x, (x.sum(axis=1) > 3) ^ (rng.random(600) < 0.2), 2)
    folds, order = make_folds(600, 10, rng), np.argsort(data.y)
    shuffled = fit(data, Settings("knn", k=5), folds).cv_error
    assert shuffled == fit(data.rows(order), Settings("knn", k=5), folds[order]).cv_error
    assert shuffled == pytest.approx(0.2, abs=0.04)  # The Bayes rate.


def test_a_useless_label_with_45_levels_changes_the_error_little():
    ratios = []
    for rng in map(np.random.default_rng, range(3)):
        x = np.column_stack([rng.normal(size=(600, 4)), rng.integers(45, size=600)])
        data = dataset(x, x[:, 0] + np.sin(2 * x[:, 1]) + rng.normal(size=600), levels=[45])
        folds = make_folds(600, 10, rng)
        errors = [fit(d, Settings("knn"), folds).cv_error for d in (data, data.columns(range(4)))]
        ratios.append(errors[0] / errors[1])
    assert max(ratios) < 1.1
