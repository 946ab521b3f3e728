"""What the lesson on bagging says about its figures."""

from dataclasses import replace

import numpy as np
import pytest

from engine.ensembles.forest import each_prediction, grow_forest
from tests.driving import scene_of


def over_samples(page, fact, step, count=8):
    scenes = (scene_of(f"bagging:{page}", r).changed({"step": step}) for r in range(count))
    return np.array([scene.fact(fact) for scene in scenes])


def test_about_a_third_of_the_rows_are_left_out():
    expected = scene_of("bagging:bootstrap").fact("expected")
    shares = over_samples("bootstrap", "share", "last", 200)
    assert shares.mean() == pytest.approx(expected, abs=0.02)
    assert round(20 * expected) == 7


def test_the_average_beats_one_tree():
    one, all_of_them = (over_samples("averaging", "test_error", step) for step in (0, "last"))
    assert (all_of_them < one).all()


def test_two_trees_together_are_their_mean():
    figure = scene_of("bagging:averaging").figure
    x = figure.world.grid[:, None]
    alone = replace(figure, show="newest").on_show(x)
    assert figure.on_show(x)[1] == pytest.approx(alone[:2].mean(axis=0))


def test_out_of_bag_error_tracks_test_error_and_training_error_does_not():
    oob, test, train = (
        over_samples("out-of-bag", f"{name}_error", "last") for name in ("oob", "test", "train")
    )
    assert oob.mean() == pytest.approx(test.mean(), abs=0.04)
    assert train.max() < 0.04 < test.min()


def test_a_vote_usually_beats_one_tree():
    one, vote = (over_samples("boundary", "test_error", step) for step in (0, "last"))
    assert (vote < one).mean() >= 0.75


def test_the_opening_vote_follows_the_bayes_boundary_far_better_than_its_first_tree():
    figure = scene_of("bagging:boundary").figure
    grid = figure.plane.grid(40, 40)
    astray = (figure.staged(grid) != figure.world.bayes(grid)).mean(axis=1)
    assert astray[-1] < 0.5 * astray[0]


def test_out_of_bag_error_leans_high_with_few_trees_but_luck_counts_for_more():
    world, rng, gaps = scene_of("bagging:boundary").figure.world, np.random.default_rng(0), []
    # One gap has a standard deviation of 0.05, so it takes hundreds to see a lean of 0.02.
    for _ in range(250):
        forest = grow_forest(world.sample(100, rng), rng, 100, 2)
        test, at = world.sample(1000, rng), [4, 99]
        errors = test.losses(forest.staged_predict(test.x)[at]).mean(axis=1)
        gaps.append(forest.oob_errors[at] - errors)
    five, hundred = np.transpose(gaps)
    assert five.mean() == pytest.approx(0.02, abs=0.01)
    assert five.std() > 2 * five.mean()
    assert hundred.mean() == pytest.approx(0, abs=0.008)
    assert 0.25 < (abs(hundred) >= 0.04).mean() < 0.6
    assert 0.35 < (hundred > 0).mean() < 0.65


def test_from_30_trees_to_500_the_error_stays_level_and_above_the_floor():
    assert scene_of("bagging:more-trees").fact("count") == 30
    few, many = (over_samples("more-trees", "test_error", step, 6) for step in (14, "last"))
    assert many == pytest.approx(few, rel=0.08)
    assert many.min() > 1.1 * scene_of("bagging:more-trees").fact("floor")


def test_deep_trees_are_sure_so_their_mean_chance_is_their_share_of_the_vote():
    figure = scene_of("bagging:out-of-bag").figure
    places = figure.plane.grid(20, 20)
    votes = np.array(list(each_prediction(figure.forest.trees, places)))
    assert figure.forest.estimate(places)[1] == pytest.approx(votes.mean(axis=0))


def test_a_tied_vote_goes_to_blue():
    forest = scene_of("bagging:out-of-bag").figure.forest
    tied = forest.oob_estimates[0] == 0.5
    assert {forest.data.target.levels[int(y)] for y in forest.oob_predictions[tied]} == {"blue"}


def test_with_mixed_leaves_the_mean_chance_can_overrule_the_vote_and_the_caption_says_so():
    scene = scene_of("bagging:boundary").changed({"min_leaf": 10, "trees": 25, "step": "last"})
    figure, places = scene.figure, scene.figure.plane.grid(20, 20)
    votes = np.mean(list(each_prediction(figure.forest.trees, places)), axis=0)
    said = figure.forest.predict(places)
    place = np.flatnonzero(said != (votes > 0.5))[0]
    cursor = (place % 20 + 0.5) / 20, 1 - (place // 20 + 0.5) / 20
    winner = figure.train.target.levels[int(said[place])]
    caption = figure.caption(replace(scene.view, cursor=cursor))
    assert caption.endswith(f"but their mean chance favours {winner}.")
