"""Comparing methods, and the linear model among them."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression

from engine import knn, work
from engine.assessment.comparison import CANDIDATES, compare
from engine.assessment.fitting import Settings, fit
from engine.errors import InputError
from engine.linear.model import predict_linear
from tests.engine.making import dataset

FOLDS = np.arange(60) % 3
SMALL = {method: {"trees": 5} for method in ("bagging", "forest", "boost")}
SMALL["bart"] = {"trees": 5, "burn_in": 5, "sweeps": 5}


def rows(classes=0, seed=0):
    rng = np.random.default_rng(seed)
    x = np.column_stack([rng.normal(size=60), rng.integers(3, size=60)])
    y = x[:, 0] + (x[:, 1] == 1) + rng.normal(size=60)
    return dataset(x, y.argsort().argsort() * classes // 60 if classes else y, classes, [3])


def coded(data):
    return np.column_stack([data.x[:, 0], data.x[:, 1] == 1, data.x[:, 1] == 2])


def test_the_linear_model_agrees_with_least_squares_and_logistic_regression():
    for classes, peer in ((0, LinearRegression()), (2, LogisticRegression(C=1e6))):
        train, test = rows(classes), rows(classes, seed=1)
        expected = peer.fit(coded(train), train.y).predict(coded(test))
        assert predict_linear(train, test.x) == pytest.approx(expected)


def test_classes_that_a_line_separates_are_separated():
    data = dataset(np.arange(10) + 1e9, np.arange(10) > 4, 2)
    assert data.error(predict_linear(data, data.x)) == 0


@pytest.mark.parametrize(("method", "setting"), [("knn", "k"), ("tree", "leaves")])
def test_a_method_tunes_itself_on_the_other_folds_alone(method, setting):
    data, folds = rows(), np.arange(60) % 4
    (score,) = compare(data, folds, [method]).scores
    for fold in range(4):
        inner = np.unique(folds[folds != fold], return_inverse=True)[1]
        alone = fit(data.rows(folds != fold), Settings(method), inner)
        assert score.on_folds.predictions[folds == fold] == pytest.approx(
            alone.predict(data.x[folds == fold])
        )
        assert score.chosen[setting][fold] == alone.chosen[setting]


def test_knn_chooses_k_on_one_inner_fold_if_that_has_enough_rows(monkeypatch):
    monkeypatch.setattr("engine.assessment.fitting.tuned.ENOUGH_ROWS", 15)
    data, folds = rows(), np.arange(60) % 4
    (score,) = compare(data, folds, ["knn"], turns=1).scores
    train, first = data.rows(folds > 1), data.rows(folds == 1)
    k = 1 + first.errors(knn.predict_every_k(train, first.x, 30)).argmin()
    assert score.chosen["k"] == [k]
    expected = knn.predict(data.rows(folds > 0), data.x[folds == 0], k)
    assert score.on_folds.predictions == pytest.approx(expected)


def test_a_folds_own_responses_never_touch_its_predictions():
    data = rows()
    changed = replace(data, y=np.where(FOLDS == 0, 100 - data.y, data.y))
    given = SMALL | {"boost": {}}
    for a, b in zip(*(compare(d, FOLDS, given=given).scores for d in (data, changed)), strict=True):
        assert a.on_folds.predictions[FOLDS == 0] == pytest.approx(
            b.on_folds.predictions[FOLDS == 0]
        ), a.method
        assert a.method != "boost" or set(a.chosen) == {"trees", "splits"}


def test_guessing_uses_only_the_other_folds():
    for data, usual in (
        (rows(), np.mean),
        (rows(3), lambda y: np.bincount(y.astype(int)).argmax()),
    ):
        (score,) = compare(data, FOLDS, ["guess"]).scores
        assert score.on_folds.predictions == pytest.approx(
            [usual(data.y[fold != FOLDS]) for fold in FOLDS]
        )


def test_a_gap_and_its_standard_error_come_from_paired_losses():
    data = rows()
    comparison = compare(data, FOLDS, ["guess", "linear"])
    guess, linear = comparison.scores
    paired = (guess.on_folds.predictions - data.y) ** 2 - (
        linear.on_folds.predictions - data.y
    ) ** 2
    assert comparison.best is linear
    assert comparison.gap(guess, linear) == pytest.approx((paired.mean(), paired.std() / 60**0.5))


def test_a_method_that_cannot_run_is_listed_with_its_reason():
    comparison = compare(rows(3), FOLDS, given=SMALL)
    refused = dict(comparison.refused)
    assert set(refused) == {"poly", "bart"}
    assert "predicts a number" in refused["poly"]
    assert not any("--" in reason for reason in refused.values())
    assert len(comparison.scores) + len(refused) == len(CANDIDATES)


@pytest.mark.parametrize(
    ("folds", "methods", "message"),
    [(FOLDS, ["forrest"], "'forest'"), (0 * FOLDS, CANDIDATES, "two folds"), (FOLDS, [], "Name a")],
)
def test_a_mistake_is_named(folds, methods, message):
    with pytest.raises(InputError, match=message):
        compare(rows(), folds, methods)


def test_progress_covers_the_whole_comparison():
    shares = []
    with work.watched(shares.append):
        compare(rows(), FOLDS, given=SMALL)
    assert 0 <= min(shares) < 0.05
    assert 0.9 < max(shares) <= 1


def test_the_best_method_is_close_to_itself_and_guessing_is_not():
    comparison = compare(rows(), FOLDS, ["guess", "linear"])
    assert [comparison.is_close(score) for score in comparison.scores] == [False, True]
