"""What the Bayes lesson says of its figures."""

import numpy as np
import pytest

from tests.claims.stepping import each_step, samples
from tests.driving import scene_of


def test_the_samples_best_threshold_wanders_while_the_true_one_stays_put():
    scenes = samples("bayes:error-rate")
    assert len({scene.fact("fewest_step") for scene in scenes}) >= 4
    assert {
        each_step(scene, "threshold")[each_step(scene, "test_error").argmin()] for scene in scenes
    } == {0}


def test_training_error_averages_to_test_error_at_a_fixed_threshold():
    scenes = samples("bayes:error-rate", 30, n=200)
    mean = np.mean([scene.fact("train_error") for scene in scenes])
    assert mean == pytest.approx(scenes[0].fact("test_error"), abs=0.015)


def test_two_equally_likely_normals_have_the_known_bayes_error():
    scene = scene_of("bayes:threshold")
    best = scene.at(scene.fact("best_step"))
    assert best.fact("bayes_error") == pytest.approx(0.10565, abs=5e-6)
    assert best.fact("error") == pytest.approx(best.fact("bayes_error"))
    assert best.fact("chance") == pytest.approx(0.5)


@pytest.mark.parametrize("gap", [1.0, 2.5, 4.0])
@pytest.mark.parametrize("prior", [0.05, 0.2, 0.5, 0.8])
def test_no_threshold_beats_the_one_where_the_hills_cross(gap, prior):
    scene = scene_of("bayes:priors").refitted(gap=gap, prior=prior)
    crossing = scene.fact("boundary")
    assert crossing == pytest.approx(np.log((1 - prior) / prior) / gap)
    assert each_step(scene, "error").min() >= scene.fact("bayes_error") - 1e-12
    assert scene.at(scene.fact("best_step")).fact("threshold") == pytest.approx(crossing, abs=0.25)


def test_more_overlap_means_more_error_and_a_rare_class_is_hardly_named():
    scene = scene_of("bayes:priors")
    rates = [scene.refitted(gap=gap).fact("bayes_error") for gap in (1.0, 2.5, 4.0)]
    assert rates == sorted(rates, reverse=True)
    assert scene.refitted(gap=1.0, prior=0.05).fact("bayes_error") == pytest.approx(0.05, abs=5e-4)


@pytest.mark.parametrize("data", ["bends", "line", "xor", "three"])
def test_the_bayes_rate_is_the_mean_over_rows_of_one_minus_the_largest_chance(data):
    scene = scene_of("bayes:map").refitted(data=data)
    chances = scene.figure.world.probabilities(scene.figure.test.x)
    assert 1 - chances.max(axis=1).mean() == pytest.approx(scene.fact("bayes_error"), abs=0.01)
    assert scene.pointed(0.5, 0.5).fact("chance") <= 0.6


def test_the_hardest_place_on_the_map_is_a_coin_toss():
    scene = scene_of("bayes:map")
    chances = scene.figure.world.probabilities(scene.figure.plane.grid(60, 60)).max(axis=1)
    assert 0.5 <= chances.min() < 0.505
    assert scene.pointed(0.5, 0.5).fact("chance") == pytest.approx(0.5, abs=0.01)


def test_knn_beats_the_bayes_rate_on_some_test_sets_but_not_on_average():
    for scene in samples("bayes:unbeatable"):
        end = scene.pressed("end")
        assert end.fact("lucky") > 10
        assert end.fact("average") > end.fact("bayes_error")


def test_more_rows_bring_knn_nearer_to_the_floor_that_bayes_scatters_around():
    def ends(**settings):
        return [scene.pressed("end") for scene in samples("bayes:unbeatable", 4, **settings)]

    means = [np.mean([end.fact("average") for end in ends(n=n)]) for n in (50, 200, 1000)]
    assert means == sorted(means, reverse=True)
    for end in ends(method="bayes"):
        assert 30 < end.fact("lucky") < 70
        assert end.fact("average") == pytest.approx(end.fact("bayes_error"), abs=0.02)


def test_no_training_row_is_exactly_at_the_crosshair():
    for scene in samples("bayes:hidden", 3):
        assert {scene.pointed(x, 0.5).fact("rows_here") for x in np.linspace(0, 1, 40)} == {0}


def test_a_slice_holds_the_share_of_rows_that_its_area_says():
    scene = scene_of("bayes:threshold").at(10)
    x, orange = scene.figure.world.sample(200_000, np.random.default_rng(0))
    near = abs(x - scene.fact("threshold")) < 0.25
    assert scene.fact("near_blue") == pytest.approx((near & ~orange).mean(), abs=0.002)
    assert scene.fact("near_orange") == pytest.approx((near & orange).mean(), abs=0.002)


def test_where_blue_is_three_times_as_high_one_row_in_four_is_orange():
    world, x = scene_of("bayes:threshold").figure.world, np.array([-np.log(3) / 2.5])
    blue, orange = world.densities(x)[0]
    assert blue / orange == pytest.approx(3)
    assert world.probabilities(x)[0, 1] == pytest.approx(1 / 4)


def test_the_best_rule_misses_nearly_every_row_of_a_rare_class_that_is_close():
    scene = scene_of("bayes:priors").changed({"gap": 1.0, "prior": 0.05, "step": "best_step"})
    assert scene.figure.world.mistakes(scene.fact("threshold"))[1] / 0.05 > 0.98
