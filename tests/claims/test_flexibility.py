"""What the flexibility lesson says of its figures."""

import numpy as np
import pytest

from tests.claims.stepping import each_step, samples
from tests.driving import scene_of


def test_the_mse_is_the_mean_of_the_squared_misses_and_a_few_rows_dominate_it():
    shares = []
    for scene in samples("flexibility:mse"):
        squares = each_step(scene, "miss") ** 2
        assert each_step(scene, "mse")[-1] == pytest.approx(squares.mean())
        assert scene.fact("train_mse") == pytest.approx(squares.mean())
        shares.append(np.sort(squares)[-3:].sum() / squares.sum())
    assert np.mean(np.array(shares) > 0.5) >= 0.9


def test_a_perfect_training_score_costs_at_least_twice_the_noise_on_fresh_rows():
    scenes = samples("flexibility:fresh", 40)
    assert {scene.fact("train_mse") for scene in scenes} == {0}
    assert np.mean([scene.fact("test_mse") for scene in scenes]) > 2
    assert scenes[0].fact("test_mse") > 2


@pytest.mark.parametrize("data", ["gentle", "curved", "wiggly"])
def test_training_mse_falls_through_the_floor_and_test_mse_stays_above_it(data):
    for scene in samples("flexibility:curves", data=data):
        train, floor = each_step(scene, "train_mse"), scene.fact("floor")
        assert (np.diff(train) < 0).all()
        assert train[-1] < floor < each_step(scene, "test_mse").min()


def test_the_test_curve_is_a_u_on_the_curved_truth():
    for scene in samples("flexibility:curves"):
        test = each_step(scene, "test_mse")
        assert min(test[0], test[-1]) > 1.1 * test.min()


def test_a_nearly_straight_truth_has_no_falling_arm():
    for scene in samples("flexibility:shapes"):
        test = each_step(scene, "test_mse")
        assert test[0] < 1.1 * test.min() < test[-1]


def test_a_wigglier_truth_needs_more_flexibility():
    def best(data):
        return np.array([s.fact("best_step") for s in samples("flexibility:shapes", data=data)])

    assert np.median(best("gentle")) < np.median(best("curved"))
    assert (best("curved") < best("wiggly")).all()


@pytest.mark.parametrize("data", ["gentle", "curved", "wiggly"])
def test_without_noise_there_is_usually_no_rising_arm(data):
    scenes = samples("flexibility:shapes", data=data, noise=0.0)
    assert np.mean([scene.fact("best_step") == scene.figure.steps - 1 for scene in scenes]) >= 0.8


def test_training_mse_never_rises_with_degree_but_can_with_a_smaller_k():
    for scene in samples("flexibility:dials"):
        assert (np.diff(each_step(scene, "train_mse")) <= 1e-12).all()
    rises = [
        np.diff(each_step(s, "train_mse")).max() > 0
        for s in samples("flexibility:dials", 30, method="knn")
    ]
    assert np.mean(rises) > 0.5


def test_the_caption_reports_a_rise_in_training_mse():
    scene = scene_of("flexibility:dials").refitted(method="knn")
    rising, best = (scene.changed({"step": step}) for step in ("rise_step", "best_step"))
    assert rising.fact("train_mse") > rising.pressed("left").fact("train_mse")
    assert "rose" in scene.figure.caption(rising.view)
    assert "rose" not in scene.figure.caption(best.view)  # That would answer the question.


def test_bending_far_past_the_best_lowers_training_mse_and_raises_test_mse():
    for scene in samples("flexibility:curves"):
        stiff, bent, last = scene, scene.at(7), scene.changed({"step": "last"})
        assert (bent.fact("flexibility"), last.fact("flexibility")) == (6, 32)
        assert stiff.fact("train_mse") > bent.fact("train_mse") > last.fact("train_mse")
        assert stiff.fact("test_mse") > bent.fact("test_mse") < last.fact("test_mse")


def test_choosing_by_eye_is_not_won_by_the_least_training_mse():
    test = each_step(scene_of("flexibility:curves").refitted(data="wiggly"), "test_mse")
    good = test <= 1.09 * test.min()
    assert 3 <= good.sum() <= 7
    assert not good[0] and not good[-1]
