"""What the lesson on explaining a model says about its figures."""

import numpy as np
import pytest

from tests.claims.stepping import each_step
from tests.driving import scene_of

each_sample = pytest.mark.parametrize("resamples", range(6))


def rises(scene):
    return dict(zip(each_step(scene, "name"), each_step(scene, "rise"), strict=True))


@each_sample
def test_the_forest_leans_on_ice_creams_then_waves_then_wind(resamples):
    rise = rises(scene_of("explaining:shuffling", resamples))
    assert rise["ice creams"] > rise["waves"] > rise["wind"] > rise["nothing"] == 0


@each_sample
def test_copies_cover_for_each_other_until_they_are_shuffled_together(resamples):
    alone = scene_of("explaining:copies", resamples)
    copied = alone.changed({"plant": "cones"})
    before, after = rises(alone)["ice creams"], rises(copied)
    assert after["ice creams"] < 0.5 * before
    assert after["ice creams"] + after["cones"] < 0.65 * before
    assert copied.changed({"together": True}).fact("rise") == pytest.approx(before, rel=0.15)


@each_sample
def test_predicted_rescues_climb_with_the_waves_until_the_red_flag(resamples):
    scene = scene_of("explaining:dependence", resamples).changed({"step": "last"})
    assert 1.7 <= scene.fact("peak") < 2.2
    assert scene.fact("climb") == pytest.approx(scene.fact("true_climb"), abs=2)


def test_the_flag_makes_more_difference_on_a_busy_day():
    figure = scene_of("explaining:dependence").figure
    low, high = (figure.held.x.copy() for _ in range(2))
    low[:, 1], high[:, 1] = 2.0, 2.5
    drops = figure.forest.predict(low) - figure.forest.predict(high)
    assert np.corrcoef(drops, figure.held_days.columns["crowd"])[0, 1] > 0.8


@each_sample
def test_ice_creams_predict_rescues_and_cause_none(resamples):
    scene = scene_of("explaining:cause", resamples)
    assert scene.fact("climb") > 10
    assert scene.fact("true_climb") == 0
    assert 0 < scene.changed({"crowd": True}).fact("climb") < 0.4 * scene.fact("climb")


@each_sample
def test_the_locker_does_most_harm_and_matters_only_on_training_days(resamples):
    scene = scene_of("explaining:label", resamples)
    plants = ("nothing", "cones", "locker", "forms")
    errors = {plant: scene.changed({"plant": plant}).fact("held_error") for plant in plants}
    assert max(errors, key=errors.get) == "locker"
    assert min(errors, key=errors.get) == "forms"
    planted = scene.changed({"plant": "locker", "disguised": True})
    held, training = rises(planted), rises(planted.changed({"rows": "training"}))
    assert held == rises(planted.changed({"disguised": False}))
    assert min(held, key=held.get) == "locker"
    assert abs(held["locker"]) < 0.15 * errors["locker"]
    assert training["locker"] > 3


@each_sample
def test_a_leak_passes_on_held_out_days_and_fails_in_use(resamples):
    honest = scene_of("explaining:leak", resamples)
    leaky = honest.changed({"plant": "forms"})
    held = rises(leaky)
    assert held["forms"] == pytest.approx(rises(leaky.changed({"rows": "training"}))["forms"], 0.3)
    assert held["forms"] > 20 * held["ice creams"]
    assert honest.fact("use_error") == honest.fact("held_error")
    assert leaky.fact("use_error") > 10 * honest.fact("use_error")
    assert leaky.fact("held_error") < 0.1 * honest.fact("held_error")
