import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from engine.assessment.validation import make_folds
from engine.smoothers.least_squares import Linear, dummies, level_means, powers, predictions_without
from tui.tables import bundled


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 1000), st.integers(-8, 8))
def test_the_fit_agrees_with_scikit_learn_in_any_units(seed, power):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=(20, 3)), rng.normal(size=20)
    units = np.array([10.0**power, 1, 1])

    model, peer = Linear.fit(x * units, y), LinearRegression().fit(x, y)

    assert model.weights * units == pytest.approx(peer.coef_)
    assert model.intercept == pytest.approx(peer.intercept_)


def test_a_fit_to_powers_recovers_a_polynomial_and_degree_zero_is_the_mean():
    x = np.linspace(0, 1, 9)
    y = 2 - 3 * x + 5 * x**2
    assert Linear.fit(powers(x, 2), y).weights == pytest.approx([-3, 5])
    assert Linear.fit(powers(x, 0), y).predict(powers(x, 0)) == pytest.approx([y.mean()] * 9)


def test_a_fit_to_dummies_predicts_each_levels_mean():
    columns = dummies(np.array([0.0, 0, 1, 2, 2]), 3)
    model = Linear.fit(columns, np.array([1.0, 3, 10, 4, 6]))
    assert model.predict(columns) == pytest.approx([2, 2, 10, 5, 5])


def test_each_prediction_without_a_predictor_is_that_of_a_refit_on_the_others():
    data = bundled.load("carseats", features=("Price", "Age", "Income"))
    folds = make_folds(data.n, 10)
    held_out = [
        cross_val_predict(LinearRegression(), data.x[:, kept], data.y, cv=PredefinedSplit(folds))
        for kept in ([0, 1, 2], [1, 2], [0, 2], [0, 1])
    ]
    assert predictions_without(data, folds) == pytest.approx(np.array(held_out))


def test_level_means_are_the_mean_of_each_level():
    assert level_means(np.array([0, 1, 0]), np.array([1.0, 7.0, 3.0])).tolist() == [2, 7]
