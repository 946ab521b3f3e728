from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

from engine import work
from engine.ensembles.boosting import BOOSTING_RULES, boost, boost_each
from engine.errors import InputError
from engine.trees.growth import Rules, grow
from tests.engine.trees.definitions import assert_same_splits
from tests.engine.trees.examples import FULL, mixed, smooth, table


@pytest.mark.parametrize("splits", [1, 3])
def test_each_tree_is_grown_on_the_residuals_so_far(splits):
    data = mixed(0, n=150)
    model = boost(data, 12, splits, rate=0.3)
    scores = model.staged_scores(data.x)

    assert scores[0] == pytest.approx(data.y.mean())
    for b, tree in enumerate(model.trees):
        alone = grow(replace(data, y=data.y - scores[b]), Rules("gini", 2, 10, splits + 1))
        assert_same_splits(tree, alone)
        assert scores[b + 1] == pytest.approx(scores[b] + 0.3 * alone.predict(data.x))
    assert model.staged_errors(data) == pytest.approx(data.losses(scores).mean(axis=1))


@pytest.mark.parametrize("classes", [0, 2])
@pytest.mark.parametrize("splits", [1, 4])
def test_models_boosted_together_are_those_boosted_alone(classes, splits):
    data = mixed(1, n=200, classes=classes)
    sets = [data.rows(rows) for rows in (slice(150), slice(30, 200), slice(12), slice(0, 200, 2))]
    for rows, together in zip(sets, boost_each(sets, 15, splits, 0.3, BOOSTING_RULES), strict=True):
        alone = boost(rows, 15, splits, 0.3)
        assert together.staged_scores(data.x) == pytest.approx(alone.staged_scores(data.x))


@pytest.mark.parametrize("classes", [0, 2])
@pytest.mark.parametrize("splits", [1, 4])
def test_scores_and_importance_agree_with_scikit_learn(classes, splits):
    data = smooth(3, classes=classes).rows(slice(250))
    kind = GradientBoostingClassifier if classes else GradientBoostingRegressor
    peer = kind(n_estimators=30, max_leaf_nodes=splits + 1, max_depth=None, min_samples_leaf=10)
    peer.fit(data.x, data.y)
    model = boost(data, 30, splits)

    scores = peer.decision_function(data.x) if classes else peer.predict(data.x)
    assert model.staged_scores(data.x)[-1] == pytest.approx(scores)
    assert model.predict(data.x) == pytest.approx(peer.predict(data.x))
    assert model.importance / model.importance.sum() == pytest.approx(peer.feature_importances_)


@pytest.mark.parametrize("data", [table(range(8), [0] * 4 + [1] * 4, 2), mixed(0, classes=2)])
def test_classes_that_can_be_separated_keep_finite_scores(data):
    model = boost(data, 400, splits=3, rate=1, rules=FULL)
    assert np.isfinite(model.staged_scores(data.x)).all()
    assert model.staged_errors(data)[-1] == 0


def test_residuals_that_vanish_do_no_harm():
    data = table(range(8), [-1e-130] * 4 + [1e-130] * 3 + [0])
    model = boost(data, 300, splits=2, rate=0.9, rules=FULL)
    assert model.predict(data.x) * 1e130 == pytest.approx(data.y * 1e130)


def test_progress_rises_from_start_to_end():
    shares = []
    with work.watched(shares.append):
        boost(mixed(0), 20, splits=3)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == pytest.approx((0, 1), abs=0.06)


@pytest.mark.parametrize(
    ("classes", "options", "words"),
    [(3, {}, "two classes"), (0, {"rate": 0}, "rate"), (0, {"splits": 0}, "split")],
)
def test_impossible_boosting_is_refused(classes, options, words):
    with pytest.raises(InputError, match=words):
        boost(mixed(0, classes=classes), **options)
