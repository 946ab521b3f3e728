"""What the defaults must get right on ordinary tables."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.assessment.fitting import Settings, fit, seeded_folds
from engine.ensembles.forest import grow_forest
from engine.ensembles.importance import shuffled_changes
from engine.errors import InputError
from engine.trees.growth import grow
from engine.trees.nodes import by_column
from tests.engine.trees.examples import FULL, gappy, smooth, table

seeds = st.integers(0, 10**6)
ENSEMBLES = [Settings("forest", trees=100), Settings("boost", trees=100, splits=3)]


@given(seeds)
def test_the_changes_from_shuffling_are_those_of_predicting_with_the_column_swapped(seed):
    data = gappy(seed)
    tree, rows = grow(data, FULL), np.arange(data.n)
    donors = np.random.default_rng(seed).permutation(data.n)
    columns = by_column(data.x, data.features)
    changes = shuffled_changes(tree.nodes[None], tree.sides, columns, rows, donors)
    for j in range(data.p):
        x = data.x.copy()
        x[:, j] = x[donors, j]
        assert changes[j] == pytest.approx(tree.predict(x) - tree.predict(data.x))


@pytest.mark.parametrize("model", ENSEMBLES)
def test_shuffling_a_step_costs_twice_its_variance(model):
    x = np.random.default_rng(0).random((1000, 2))
    data = table(x, 3.0 * (x[:, 0] > 0.5))
    importance = fit(data, replace(model, features_per_split=2)).details.importance
    assert importance == pytest.approx([2 * data.y.var(), 0], abs=0.3)


@pytest.mark.parametrize("model", [ENSEMBLES[0], Settings("boost")])
@pytest.mark.parametrize("classes", [0, 3])
def test_a_useless_label_with_many_levels_gets_about_no_importance(model, classes):
    data = smooth(0, n=400, classes=classes)
    label = np.random.default_rng(1).integers(45, size=data.n)
    details = fit(table(np.column_stack([data.x, label]), data.y, classes, {4: 45}), model).details
    assert details.importance[4] < 0.02 * details.importance.sum()


@pytest.mark.parametrize("model", [replace(ENSEMBLES[0], features_per_split=3), ENSEMBLES[1]])
@settings(max_examples=5)
@given(seeds)
def test_three_copies_of_a_column_share_the_splits_evenly(model, seed):
    data = smooth(seed, n=100)
    details = fit(table(data.x[:, [0, 0, 0]], data.y), replace(model, seed=seed)).details
    trees = details.trees if model.model == "forest" else map(details.model.tree, range(100))
    used = np.concatenate([tree.feature[tree.splits] for tree in trees])
    assert np.bincount(used) / len(used) == pytest.approx([1 / 3] * 3, abs=2 / len(used) ** 0.5)


@settings(max_examples=5)
@given(seeds)
def test_reordering_rows_and_columns_changes_bagging_no_more_than_a_new_seed(seed):
    rng = np.random.default_rng(seed)
    data = smooth(seed, n=500, p=8)
    train, test = data.rows(slice(40)), data.rows(slice(40, None))  # Few rows, so many ties.
    order = rng.permutation(8).tolist()

    def bagged(rows, x):
        return grow_forest(rows, rng, 400, 8).predict(x)

    first = bagged(train, test.x)
    moved = bagged(train.rows(rng.permutation(40)).columns(order), test.x[:, order])
    reseeded = max(np.std(bagged(train, test.x) - first) for _ in range(4))
    assert np.std(moved - first) < 1.4 * reseeded


def test_default_boosting_learns_xor():
    x = np.random.default_rng(0).uniform(-1, 1, (400, 3))
    result = fit(table(x, x[:, 0] * x[:, 1] > 0, 2), Settings("boost"), seeded_folds(400, 5))
    assert result.settings.splits > 1
    assert result.cv_error < 0.05


def test_boosting_takes_the_trees_and_splits_with_the_least_held_out_loss():
    result = fit(smooth(0, n=200), Settings("boost"), seeded_folds(200, 4))
    trials = result.details.trials
    least = min(trial.losses[1:].min() for trial in trials)
    assert [trial.splits for trial in trials][:4] == [1, 2, 4, 8]
    assert result.cv_error == pytest.approx(least, rel=0.01)
    assert result.details.model.rounds == result.chosen["trees"]


@pytest.mark.parametrize("given", [{"trees": 7}, {"splits": 3}, {"trees": 7, "splits": 3}])
def test_boosting_keeps_the_settings_that_it_is_given(given):
    result = fit(smooth(0, n=100, classes=3), Settings("boost", **given))
    assert result.settings.given(*given) == given
    assert bool(result.chosen) == (len(given) < 2)


def test_a_costly_table_is_tuned_on_three_folds_and_scored_on_all():
    data, folds = smooth(0, n=300, p=70), seeded_folds(300)
    on_ten, on_three = (fit(data, Settings("boost", trees=3), own) for own in (folds, folds % 3))
    for ten, three in zip(on_ten.details.trials, on_three.details.trials, strict=True):
        assert ten.losses.tolist() == three.losses.tolist()
    assert on_ten.cv_error == fit(data, on_ten.settings, folds).cv_error != on_three.cv_error


def test_a_default_forest_has_as_many_trees_as_there_is_memory_for(monkeypatch):
    monkeypatch.setattr("engine.ensembles.forest.MAX_NODE_BYTES", 100_000)
    data = smooth(0, n=100)
    result = fit(data, Settings("forest"))
    assert len(result.details.trees) == result.settings.trees == 13
    assert "the forest has 13 trees" in result.notes[0]
    with pytest.raises(InputError, match="at most 13 trees"):
        fit(data, Settings("forest", trees=14))
