"""What the lesson on boosting says about its figures."""

import numpy as np
import pytest

from tests.driving import scene_of

RESAMPLES = range(4)


@pytest.mark.parametrize("resamples", RESAMPLES)
def test_each_stump_shrinks_the_residuals_and_their_sum_beats_any_one(resamples):
    scene = scene_of("boosting:residuals", resamples)
    steps = [scene.at(step) for step in range(scene.figure.steps)]
    assert (np.diff([step.fact("train_error") for step in steps]) < 0).all()
    assert steps[-1].fact("test_error") < steps[1].fact("test_error")


def test_a_smaller_rate_usually_ends_better_and_needs_more_trees():
    gains = []
    for resamples in RESAMPLES:
        scene = scene_of("boosting:shrinkage", resamples)
        fast, slow, slowest = (
            scene.changed({"rate": rate, "step": "best_step"}) for rate in (1.0, 0.1, 0.03)
        )
        gains.append(fast.fact("test_error") - slow.fact("test_error"))
        assert slow.fact("count") > 3 * fast.fact("count")
        assert slowest.fact("count") == 200
    assert np.median(gains) > 0.02


@pytest.mark.parametrize("resamples", RESAMPLES)
def test_too_many_trees_overfit(resamples):
    ten = scene_of("boosting:overfit", resamples)
    last = ten.changed({"step": "last"})
    assert (ten.fact("count"), last.fact("count")) == (10, 200)
    assert last.fact("train_error") < 0.6 * ten.fact("train_error")
    assert last.fact("test_error") > 1.05 * ten.fact("test_error")


@pytest.mark.parametrize("resamples", RESAMPLES)
def test_stumps_cannot_learn_an_interaction_and_two_splits_can(resamples):
    stumps = scene_of("boosting:depth", resamples)
    assert stumps.fact("test_error") > 0.35
    assert stumps.pressed("j").fact("test_error") < 0.2


@pytest.mark.parametrize("resamples", range(2))
def test_no_method_wins_on_both_tables(resamples):
    scene = scene_of("boosting:compare", resamples)
    seats, salaries = (
        {score.method: score.error for score in shown.figure.comparison.scores}
        for shown in (scene, scene.pressed("d"))
    )
    assert sorted(seats, key=seats.get)[:2] == ["linear", "boost"]
    for ensemble in ("bagging", "forest", "boost"):
        assert seats[ensemble] < seats["tree"]
        assert salaries[ensemble] < salaries["linear"]
