import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression

from engine.data.dataset import UNSEEN, Dataset, Variable
from engine.errors import InputError
from engine.linear.model import LinearModel
from tests.engine.making import dataset
from tui.tables.bundled import load


def table(model):
    return np.array([(own.estimate, own.se) for own in model.coefficients], dtype=float)


def test_least_squares_and_logistic_regression_give_the_coefficients_of_rs_lm_and_glm():
    line = [[39.9358610, 0.717498656], [-0.1578447, 0.006445501]]
    assert table(LinearModel.fit(load("auto"))) == pytest.approx(np.array(line), rel=1e-5)
    logistic = [
        [-1.154047e01, 4.347564e-01],
        [5.647103e-03, 2.273731e-04],
        [2.080898e-05, 4.985167e-06],
    ]
    assert table(LinearModel.fit(load("default"))) == pytest.approx(np.array(logistic), rel=1e-3)


def test_three_classes_have_scikit_learns_probabilities():
    data = load("penguins", features=("flipper_length_mm", "bill_depth_mm"))
    data = dataset(
        data.x - data.x.mean(0) + np.random.default_rng(0).normal(0, 3, size=(data.n, 2)), data.y, 3
    )
    peer = LogisticRegression(C=1e9, solver="newton-cholesky", tol=1e-10).fit(data.x, data.y)
    expected = peer.predict_proba(data.x)
    assert pytest.approx(expected, abs=1e-4) == LinearModel.fit(data).estimate(data.x).T


def test_a_column_that_adds_nothing_gets_no_coefficient_and_changes_no_prediction():
    a, b, y = np.random.default_rng(0).normal(size=(3, 40))
    data = dataset(np.column_stack([a, b, 1e6 + a - 2 * b, np.full(40, 0.1)]), y)
    model = LinearModel.fit(data)
    peer = LinearRegression().fit(data.x[:, :2], y)
    assert model.redundant == [feature.name for feature in data.features[2:]]
    assert table(model)[:, 0] == pytest.approx([peer.intercept_, *peer.coef_])


def test_a_gap_takes_the_median_and_an_unseen_level_the_average():
    x = np.array([[0, 1], [1, 1], [5, 2], [np.nan, 2], [2, 2], [9, 1], [3, 2]])
    model = LinearModel.fit(dataset(x, [3, 1, 4, 1, 5, 9, 2], 0, [3]))
    asked = np.array([[np.nan, 1], [2.5, 1], [2.5, 2], [2.5, 0], [2.5, UNSEEN]])
    gap, first, second, absent, unseen = model.estimate(asked)[0]
    assert gap == pytest.approx(first)
    assert absent == unseen == pytest.approx((3 * first + 4 * second) / 7)


def test_only_a_coefficient_that_separates_rows_lacks_a_standard_error():
    rng = np.random.default_rng(0)
    x, rare = rng.normal(size=300), np.arange(300) < 4
    y = (x + rng.normal(size=300) > 0) | rare
    model = LinearModel.fit(dataset(np.column_stack([x, rare]), y, 2))
    _, slope, flag = model.coefficients
    assert slope.se == pytest.approx(0.2, abs=0.05)
    assert (flag.se, flag.estimate > 10) == (None, True)


def test_too_many_levels_are_refused():
    with pytest.raises(InputError, match="1,199 coefficients"):
        LinearModel.fit(dataset(np.arange(1200), np.arange(1200), 0, [1200]))


def test_a_label_with_one_odd_row_has_less_influence_than_a_predictor_of_every_row():
    x = np.random.default_rng(0).normal(size=400)
    odd = np.arange(400) == 0
    features = Variable("x"), Variable("odd", ("no", "yes"))
    data = Dataset(np.column_stack([x, odd]), x + 40 * odd, features, Variable("y"))
    assert LinearModel.fit(data).influence.argmax() == 0
