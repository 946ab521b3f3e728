import numpy as np
import pytest

from engine.data.worlds import CURVES
from engine.data.worlds.hidden import HiddenSample
from tests.claims.stepping import each_step, samples
from tests.driving import scene_of

RESAMPLES = pytest.mark.parametrize("resamples", range(6))


def test_water_helps_up_to_a_point():
    curve = scene_of("learning:pattern").figure.curve
    f = curve.f(curve.grid)
    assert f[0] < f[-1] < f.max() - 1


@RESAMPLES
def test_f_runs_through_the_middle_of_the_dots(resamples):
    scene = scene_of("learning:pattern", resamples).changed({"step": "last"})
    assert scene.fact("above") / scene.fact("rows") == pytest.approx(0.5, abs=0.19)


@RESAMPLES
def test_every_row_is_f_plus_its_noise(resamples):
    scene = scene_of("learning:equation", resamples)
    for row in map(scene.at, range(scene.figure.steps)):
        assert row.fact("y") == pytest.approx(row.fact("f") + row.fact("epsilon"))


@RESAMPLES
def test_three_times_the_noise_leaves_its_mean_small_beside_the_scatter(resamples):
    opening = scene_of("learning:noise", resamples).at(2)
    last = opening.changed({"step": "last"})
    assert last.fact("size") == pytest.approx(3 * opening.fact("size"))
    assert abs(last.fact("mean")) < 3 * last.fact("sd") / np.sqrt(last.fact("n"))


@RESAMPLES
def test_using_the_hidden_predictor_shrinks_the_noise(resamples):
    scene = scene_of("learning:hidden", resamples)
    assert scene.at(1).fact("size") == scene.fact("size")
    assert 0 < scene.at(2).fact("size") < 0.55 * scene.fact("size")


def test_noise_with_a_hidden_cause_still_has_mean_zero_and_is_independent_of_x():
    world = CURVES["tomatoes"]
    sample = HiddenSample.draw(world, 100_000, np.random.default_rng(0))
    for half in (sample.x < 0.5, sample.x >= 0.5):
        assert sample.noise[half].mean() == pytest.approx(0, abs=0.02)
        assert sample.noise[half].var() == pytest.approx(world.noise_variance, abs=0.02)


def test_each_step_stretches_one_draw_of_the_noise():
    scene = scene_of("learning:noise")
    sds, sizes = each_step(scene, "sd"), each_step(scene, "size")
    assert sds[0] == 0 < sizes[-1]
    assert sizes == pytest.approx(sds * sizes[-1] / sds[-1])


def test_one_standard_deviation_either_side_holds_about_two_plants_in_three():
    noise = np.ravel([s.figure._noises[-1] for s in samples("learning:noise", 20, n=1000)])
    assert noise.std() == pytest.approx(1.5, abs=0.03)
    assert np.mean(np.abs(noise) < 1.5) == pytest.approx(2 / 3, abs=0.03)


def test_the_plant_that_did_worst_for_its_water_is_not_the_smallest_crop():
    scene = scene_of("learning:equation")
    assert scene.fact("lowest_step") != each_step(scene, "y").argmin()
