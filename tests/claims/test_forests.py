"""What the lesson on random forests says about its figures."""

import pytest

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
def test_two_predictors_lead_and_a_random_number_outranks_real_ones(resamples):
    scene = scene_of("forests:importance", resamples).changed({"decoys": True})
    ranked = [scene.at(step).fact("name") for step in range(12)]
    assert set(ranked[:2]) == {"ShelveLoc", "Price"}
    assert ranked.index("random number") < ranked.index("coin toss")
    assert scene.fact("decoy_beats") >= 2
    assert sum(scene.at(step).fact("share") for step in range(12)) == pytest.approx(1)
