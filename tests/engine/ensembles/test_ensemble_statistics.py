"""Codings, competing splits, boosting's rounds and the correlation of trees, by definition."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.data.worlds.tilted import tilted
from engine.ensembles.averaging import single_tree_error, tree_correlation
from engine.ensembles.forest import FOREST_RULES, grow_forest
from engine.errors import InputError
from engine.trees.codings import as_labels, integer_coded, one_hot, random_label
from engine.trees.contenders import Levels, best_drops
from tests.engine.making import dataset


def saved(y, left):
    return y.var() * y.size - sum(side.var() * side.size for side in (y[left], y[~left]))


def sample(rng, n=60):
    x = rng.random((n, 3))
    return dataset(x, 3 * x[:, 0] + x[:, 1] + 0.5 * rng.normal(size=n))


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(0, 2**32), st.integers(2, 6))
def test_the_best_grouping_is_a_cut_of_the_levels_sorted_by_mean(seed, count):
    rng = np.random.default_rng(seed)
    codes = np.append(np.arange(count), rng.integers(count, size=20))
    data = dataset(codes, rng.normal(size=len(codes)), levels=[count])
    levels = Levels.of(data)
    by_definition = [saved(data.y, group[codes]) for group in levels.groupings]
    assert len(by_definition) == 2 ** (count - 1) - 1
    assert levels.drops(levels.groupings) == pytest.approx(by_definition, abs=1e-9)
    assert levels.by_mean().drops(levels.cuts).max() == pytest.approx(max(by_definition))
    assert best_drops(data, FOREST_RULES)[0] == pytest.approx(max(by_definition))


def test_each_predictors_best_drop_is_the_best_of_its_cuts():
    data = sample(np.random.default_rng(0))
    expected = [max(saved(data.y, x < s) for s in np.sort(x)[1:]) for x in data.x.T]
    assert best_drops(data, FOREST_RULES) == pytest.approx(expected)


def test_codings_say_the_same_in_other_columns():
    data = as_labels(dataset([[0.5, 8], [1.5, 4], [2.5, 8]], [1, 2, 3]), ["x1"])
    assert data.features[1].levels == ("4", "8")
    assert not integer_coded(data).features[1].qualitative
    assert integer_coded(data).x[:, 1].tolist() == [1, 0, 1]
    assert one_hot(data).x.tolist() == [[0.5, 0, 1], [1.5, 1, 0], [2.5, 0, 1]]
    assert [feature.name for feature in one_hot(data).features] == ["x0", "x1_4", "x1_8"]
    with pytest.raises(InputError, match="Did you mean"):
        as_labels(data, ["x11"])


def test_random_labels_are_dealt_evenly():
    rng = np.random.default_rng(0)
    assert np.bincount(random_label(sample(rng), 20, rng).x[:, 0].astype(int)).tolist() == [3] * 20


def test_one_trees_error_is_its_mean_loss_on_rows_left_out():
    rng = np.random.default_rng(0)
    forest = grow_forest(data := sample(rng), rng, 5)
    losses = [
        data.losses(tree.predict(data.x))[forest.samples[b] == 0]
        for b, tree in enumerate(forest.trees)
    ]
    assert single_tree_error(forest) == pytest.approx(np.concatenate(losses).mean())


@pytest.mark.parametrize("m", [1, 3])
def test_the_correlation_is_that_of_two_trees_over_fresh_training_sets(m):
    rng = np.random.default_rng(m)
    places = sample(rng, 100).x
    said = np.array(
        [
            [tree.predict(places) for tree in grow_forest(sample(rng, 40), rng, 2, m).trees]
            for _ in range(300)
        ]
    )
    first, second = (said - said.mean(axis=(0, 1))).transpose(1, 0, 2)
    by_definition = (first * second).mean() / ((first**2 + second**2) / 2).mean()
    estimates = [tree_correlation(sample(rng, 120), m, rng) for _ in range(15)]
    assert np.mean(estimates) == pytest.approx(by_definition, abs=0.04)


def test_a_tilted_boundary_lies_at_its_angle():
    places = np.array([[2.0, 3.0], [8.0, 7.0], [5.0, 5.0], [0.5, 9.5]])
    assert tilted("straight", 0).bayes(places[:2]).tolist() == [0, 1]
    assert tilted("straight", 45).bayes(places[:2]).tolist() == [1, 0]
    assert tilted("square", 0).bayes(places[2:]).tolist() == [1, 0]
