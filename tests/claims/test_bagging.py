"""What the lesson on bagging says about its figures."""

import numpy as np
import pytest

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


def test_out_of_bag_error_tracks_test_error_and_training_error_does_not():
    oob, test, train = (
        over_samples("out-of-bag", f"{name}_error", "last") for name in ("oob", "test", "train")
    )
    assert oob.mean() == pytest.approx(test.mean(), abs=0.04)
    assert train.max() < 0.04 < test.min()


def test_a_vote_usually_beats_one_tree():
    one, vote = (over_samples("boundary", "test_error", step) for step in (0, "last"))
    assert (vote < one).mean() >= 0.75


def test_out_of_bag_error_is_too_high_with_few_trees():
    scenes = [scene_of("bagging:boundary", r).refitted(trees=10).at(9) for r in range(40)]
    assert np.mean([scene.fact("oob_error") - scene.fact("test_error") for scene in scenes]) > 0


def test_from_30_trees_to_500_the_error_stays_level_and_above_the_floor():
    assert scene_of("bagging:more-trees").fact("count") == 30
    few, many = (over_samples("more-trees", "test_error", step, 6) for step in (14, "last"))
    assert many == pytest.approx(few, rel=0.08)
    assert many.min() > 1.1 * scene_of("bagging:more-trees").fact("floor")
