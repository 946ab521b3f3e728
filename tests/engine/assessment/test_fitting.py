import contextlib
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import work
from engine.assessment.fitting import MODELS, Settings, fit, seeded_folds
from engine.assessment.validation import make_folds
from engine.errors import InputError
from tests.engine.making import dataset
from tui.tables.bundled import load


def noted(result, words):
    return any(words in note for note in result.notes)


def test_hitters_is_pruned_to_three_leaves_and_says_that_the_score_chose_them():
    result = fit(load("hitters"), Settings("tree"), make_folds(263, 10))
    choice = result.details.choice
    assert result.details.tree.leaves == 3
    assert 263 * result.train_error == pytest.approx(91.33, abs=0.005)
    assert result.cv_error == pytest.approx(choice.curve.error[choice.one_se])
    assert result.cv_se == pytest.approx(choice.curve.se[choice.one_se])
    assert noted(result, "also chose")


@pytest.mark.parametrize(("model", "setting"), [("knn", "k"), ("poly", "degree")])
def test_a_chosen_setting_has_the_least_error_and_fits_as_if_it_were_given(model, setting):
    auto, folds = load("auto"), seeded_folds(392)
    chosen = fit(auto, Settings(model), folds)
    named = fit(auto, Settings(model, **chosen.settings.given(setting)), folds)
    assert chosen.cv_error == pytest.approx(chosen.details.curve.error.min())
    assert chosen.on_folds.predictions == pytest.approx(named.on_folds.predictions)
    assert chosen.on_training.predictions == pytest.approx(named.on_training.predictions)
    assert chosen.chosen
    assert not named.chosen


@pytest.mark.parametrize("model", ["knn", "poly", "boost"])
def test_a_held_out_prediction_comes_from_a_fit_to_the_other_folds(model):
    auto, folds = load("auto"), seeded_folds(392, 3)
    settings = Settings(model, k=9, degree=3, trees=10, splits=1)
    apart = fit(auto.rows(folds != 1), settings, test=auto.rows(folds == 1))
    assert fit(auto, settings, folds).on_folds.predictions[folds == 1] == pytest.approx(
        apart.on_test.predictions
    )


@pytest.mark.parametrize(
    ("model", "name"),
    [(model, "oj") for model in MODELS if model != "poly"]
    + [(model, "penguins") for model in MODELS if model not in ("poly", "bart")],
)
def test_every_model_gives_probabilities_and_predicts_the_likeliest_class(model, name):
    data = load(name, "sex" if (name, model) == ("penguins", "bart") else None)
    data, settings = data.rows(slice(None, None, 3)), Settings(model, trees=8, splits=2, min_leaf=9)
    result = fit(data, settings, seeded_folds(data.n, 3), data.rows(slice(20)))
    for scores in filter(None, (result.on_training, result.on_folds, result.on_test)):
        chances, rows = scores.estimates, np.arange(scores.data.n)
        assert chances.shape == (data.classes, scores.data.n)
        assert chances.min() >= 0
        assert chances.sum(axis=0) == pytest.approx(1)
        assert chances[scores.predictions.astype(int), rows] == pytest.approx(chances.max(axis=0))


def test_a_forests_probability_is_the_mean_of_its_trees_shares_out_of_bag_too():
    data = load("penguins")
    result = fit(data, Settings("forest", trees=30, min_leaf=25))
    counts = np.array([tree.counts[tree.apply(data.x)] for tree in result.details.trees])
    shares = counts / counts.sum(axis=2, keepdims=True)
    left_out = (result.details.samples == 0)[:, :, None]
    assert pytest.approx(shares.mean(axis=0)) == result.train_estimates.T
    assert result.scores.rows == "out-of-bag"
    assert pytest.approx((shares * left_out).sum(0) / left_out.sum(0)) == result.scores.estimates.T
    assert result.oob_error == result.details.oob_error


def test_a_forest_follows_its_seed_and_not_its_folds():
    hitters = load("hitters")
    plain = fit(hitters, Settings("forest", trees=10))
    assert fit(hitters, plain.settings, seeded_folds(263, 2)).oob_error == plain.oob_error
    assert fit(hitters, Settings("forest", 1, trees=10)).oob_error != plain.oob_error


@pytest.mark.parametrize("model", MODELS)
def test_every_model_reports_its_progress(model):
    auto, shares = load("auto"), []
    with work.watched(shares.append):
        fit(auto, Settings(model, trees=5), seeded_folds(392, 3), auto)
    assert len(shares) > 1
    assert min(shares) >= 0
    assert max(shares) <= 1
    if model in ("knn", "poly"):
        assert shares == sorted(shares)


def test_awkward_data_is_fitted_with_a_note():
    small = dataset([1, 1, 2, 2, 3, 4], [1, 2, 3, 4, 5, 9])
    folds = make_folds(6, 3)
    assert noted(fit(small, Settings("tree"), folds), "Too few rows to split")
    assert noted(fit(small, Settings("poly", degree=3), folds), "too few distinct values")
    assert not fit(small, Settings("poly", degree=2), folds).notes
    assert noted(fit(small, Settings("knn", k=5), folds), "no cross-validated error")
    assert noted(fit(small, Settings("forest", trees=1)), "that every tree drew")
    assert noted(fit(load("carseats"), Settings("knn", k=1)), "level of 'ShelveLoc'")


def test_boosting_survives_a_fold_that_holds_out_a_whole_class():
    data = dataset(range(6), [0, 0, 0, 0, 0, 1], classes=2)
    assert fit(data, Settings("boost", trees=2), make_folds(6, 3)).cv_error == pytest.approx(1 / 6)


def test_a_degree_that_overflows_is_passed_over():
    data = dataset([*range(20), 1e40], np.random.default_rng(0).normal(size=21))
    result = fit(data, Settings("poly"), make_folds(21, 3))
    assert result.settings.degree == 1


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("unit", [1e-120, 1e120])
def test_scores_follow_the_units_of_the_response(model, unit):
    auto, settings, folds = load("auto"), Settings(model, trees=3), seeded_folds(392, 3)
    plain, scaled = (fit(dataset(auto.x, auto.y * u), settings, folds) for u in (1, unit))
    assert scaled.cv_se / unit**2 == pytest.approx(plain.cv_se)


values = st.sampled_from([0.0, 1.0, 2.0, -3.5, 1e-200, 1e9, 1e149, 1e300])


@pytest.mark.parametrize("model", MODELS)
@given(st.lists(st.tuples(values, values), min_size=1, max_size=8), st.sampled_from([0, 2, 99]))
def test_any_rows_give_finite_scores_or_a_refusal(model, rows, count):
    data = dataset(*zip(*rows, strict=True))
    settings = Settings(model, trees=2, min_split=2, min_leaf=1)
    with contextlib.suppress(InputError):
        result = fit(data, settings, seeded_folds(data.n, count), data)
        scores = (result.train_error, result.cv_error, result.cv_se, result.oob_error)
        assert all(math.isfinite(score) for score in scores if score is not None)
