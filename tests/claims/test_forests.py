"""What the lesson on random forests says about its figures."""

from itertools import combinations

import numpy as np
import pytest

from engine.ensembles.averaging import variance_of_mean
from engine.ensembles.forest import grow_forest
from tests.claims.stepping import each_step
from tests.driving import scene_of

RESAMPLES = range(3)


@pytest.mark.parametrize("resamples", RESAMPLES)
def test_bagged_trees_open_alike_and_a_forests_do_not(resamples):
    bagged = scene_of("forests:alike", resamples).changed({"step": "last"})
    assert bagged.fact("favourite") == "ShelveLoc"
    assert bagged.fact("share") >= 0.85
    forest = bagged.pressed("m").pressed("m")
    assert forest.fact("m") == 3
    assert forest.fact("share") <= 0.6
    assert bagged.changed({"m": 1}).fact("openers") >= 5


@pytest.mark.parametrize("resamples", range(6))
def test_a_tree_uses_more_predictors_than_one_draw_holds(resamples):
    scene = scene_of("forests:draws", resamples).changed({"step": "last"})
    assert scene.fact("used") > scene.fact("drawn") == 3


def test_with_every_predictor_drawn_the_strongest_always_wins():
    scene = scene_of("forests:draws").changed({"m": 10})
    for step in range(scene.figure.steps):
        assert scene.at(step).fact("chosen") == scene.at(step).fact("strongest")


@pytest.mark.parametrize("resamples", RESAMPLES)
def test_on_penguins_less_correlated_trees_make_a_better_forest(resamples):
    bagged = scene_of("forests:correlation", resamples)
    forest = bagged.at(1)
    assert (bagged.fact("m"), forest.fact("m")) == (7, 2)
    assert forest.fact("correlation") < bagged.fact("correlation")
    assert forest.fact("oob_error") < bagged.fact("oob_error")
    assert bagged.at(0).fact("tree_error") > bagged.fact("tree_error")


@pytest.mark.parametrize("resamples", RESAMPLES)
def test_on_car_seats_bagging_wins_although_its_trees_are_more_alike(resamples):
    forest = scene_of("forests:choosing-m", resamples)
    bagged = forest.changed({"step": "last"})
    assert forest.fact("m") == 3
    assert bagged.fact("correlation") > forest.fact("correlation")
    assert bagged.fact("tree_error") < forest.fact("tree_error")
    assert bagged.fact("oob_error") < forest.fact("oob_error")


@pytest.mark.parametrize("resamples", RESAMPLES)
def test_on_house_prices_neither_the_least_alike_nor_the_strongest_trees_win(resamples):
    scene = scene_of("forests:choosing-m", resamples).changed({"data": "boston"})
    error = each_step(scene, "oob_error")
    assert scene.figure.train.p == 12
    assert min(error[0], error[-1]) > 1.05 * error.min()
    assert each_step(scene, "correlation").argmin() < error.argmin()
    assert each_step(scene, "tree_error").argmin() > error.argmin()


def test_a_draw_of_three_often_misses_the_strong_predictors():
    draws = list(combinations(range(10), 3))
    assert np.mean([0 not in draw for draw in draws]) == pytest.approx(0.7)
    assert 0.45 < np.mean([not {0, 1} & set(draw) for draw in draws]) < 0.5


def test_the_worked_variances():
    cases = ((10, 0.5), (10, 0.1), (20, 0.1))
    assert [variance_of_mean(*case, 10**9) for case in cases] == pytest.approx([5, 1, 2])


def test_twin_predictors_share_their_credit_whichever_comes_first():
    rows = scene_of("forests:importance").figure.train
    alone = grow_forest(rows, np.random.default_rng(0), 100, 6)
    twins = grow_forest(rows.columns([1, 1, 0, 2, 3, 4, 5]), np.random.default_rng(0), 100, 7)
    assert twins.split_importance[0] == pytest.approx(twins.split_importance[1], rel=0.25)
    assert twins.split_importance[:2].max() < 0.7 * alone.split_importance[1]
    assert twins.importance[:2].max() < 0.7 * alone.importance[1]


@pytest.mark.parametrize("resamples", range(6))
def test_decoys_with_many_splits_fool_split_importance_but_not_shuffling(resamples):
    scene = scene_of("forests:importance", resamples).changed({"decoys": True})
    names = each_step(scene, "name").tolist()
    share, rise = (dict(zip(names, each_step(scene, f), strict=True)) for f in ("share", "rise"))
    assert scene.fact("label_step") == names.index("random label") <= 2
    assert share["random label"] > share["random number"] > 3 * share["coin toss"]
    assert sum(share.values()) == pytest.approx(1)
    assert sorted(rise, key=rise.get)[-2:] == ["Price", "ShelveLoc"]
    for decoy in ("random label", "random number", "coin toss"):
        assert abs(rise[decoy]) < 0.08 * rise["ShelveLoc"]
