from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

from engine import work
from engine.assessment.scores import decide
from engine.ensembles.boosting import BOOSTING_RULES, boost
from engine.ensembles.tuning import FoldBoosting
from engine.errors import InputError
from engine.trees.growth import Presorted, Rules, grow
from tests.engine.making import rng
from tests.engine.trees.definitions import assert_same_splits
from tests.engine.trees.examples import FULL, gappy, mixed, smooth, table


@pytest.mark.parametrize("splits", [1, 3])
def test_each_tree_is_grown_on_the_residuals_so_far(splits):
    data = gappy(0, n=150)
    model = boost(data, rng(), 12, splits, rate=0.3)
    scores = model.staged_scores(data.x)[:, 0]

    assert scores[0] == pytest.approx(data.y.mean())
    for b, tree in enumerate(map(model.tree, range(model.rounds))):
        alone = grow(replace(data, y=data.y - scores[b]), Rules("gini", 2, 10, splits + 1))
        assert_same_splits(tree, alone)
        assert scores[b + 1] == pytest.approx(scores[b] + 0.3 * alone.predict(data.x))
    assert model.staged_errors(data) == pytest.approx(data.losses(scores).mean(axis=1))


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_each_round_is_cross_validated_as_if_boosting_had_stopped_there(classes):
    data, folds = smooth(1, n=150, classes=classes), np.arange(150) % 3
    on_folds = FoldBoosting(Presorted.of(data), folds, 0.1, BOOSTING_RULES, 0)
    errors, losses = np.zeros((2, 6))
    for fold in range(3):
        model, held = boost(data.rows(folds != fold), rng(), 5), data.rows(folds == fold)
        errors += model.staged_errors(held) / 3
        if classes:
            chances = model.chances(model.staged_scores(held.x))
            losses -= np.log(chances[:, held.labels, np.arange(50)]).mean(axis=1) / 3
    assert on_folds.errors(1, 5) == pytest.approx(errors)
    assert on_folds.trials(1, 5)[0].losses == pytest.approx(losses if classes else errors)


def test_a_fold_that_holds_all_of_a_rare_class_is_still_scored():
    data = table(np.arange(30), np.arange(30) == 0, 2)
    on_folds = FoldBoosting(Presorted.of(data), np.arange(30) % 3, 0.1, BOOSTING_RULES, 0)
    assert on_folds.errors(1, 2) == pytest.approx([1 / 30] * 3)


@pytest.mark.parametrize("classes", [0, 2])
def test_residuals_start_from_the_mean(classes):
    data = mixed(0, classes=classes)
    assert boost(data, rng(), 2).staged_residuals(data)[0] == pytest.approx(data.y - data.y.mean())


@pytest.mark.parametrize("classes", [0, 2, 4])
@pytest.mark.parametrize("splits", [1, 4])
def test_scores_and_importance_agree_with_scikit_learn(classes, splits):
    data = smooth(5, classes=classes).rows(slice(250))  # No splits tie, which it settles by lot.
    kind = GradientBoostingClassifier if classes else GradientBoostingRegressor
    peer = kind(n_estimators=30, max_leaf_nodes=splits + 1, max_depth=None, min_samples_leaf=10)
    peer.set_params(random_state=0).fit(data.x, data.y)
    model = boost(data, rng(), 30, splits)

    if classes:
        chances = model.chances(model.scores(data.x))
        assert pytest.approx(peer.predict_proba(data.x)) == chances.T
    assert decide(model.estimate(data.x)) == pytest.approx(peer.predict(data.x))
    drops = model.split_importance
    assert drops / drops.sum() == pytest.approx(peer.feature_importances_)


@pytest.mark.parametrize("data", [table(range(8), [0] * 4 + [1] * 4, 2), mixed(0, classes=2)])
def test_classes_that_can_be_separated_keep_finite_scores(data):
    model = boost(data, rng(), 400, splits=3, rate=1, rules=FULL)
    assert np.isfinite(model.staged_scores(data.x)).all()
    assert model.staged_errors(data)[-1] == 0


def test_residuals_that_vanish_do_no_harm():
    data = table(range(8), [-1e-130] * 4 + [1e-130] * 3 + [0])
    model = boost(data, rng(), 300, splits=2, rate=0.9, rules=FULL)
    assert decide(model.estimate(data.x)) * 1e130 == pytest.approx(data.y * 1e130)


def test_progress_rises_from_start_to_end(monkeypatch):
    monkeypatch.setattr("engine.ensembles.boosting.EFFORT", 1)
    shares = []
    with work.watched(shares.append):
        boost(mixed(0), rng(), 20, splits=3)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == pytest.approx((0, 1), abs=0.06)


@pytest.mark.parametrize(
    ("classes", "options", "words"),
    [(0, {"rate": 0}, "rate"), (0, {"splits": 0}, "split")],
)
def test_impossible_boosting_is_refused(classes, options, words):
    with pytest.raises(InputError, match=words):
        boost(mixed(0, classes=classes), rng(), **options)
