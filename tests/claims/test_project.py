"""What the lesson's worked analysis says about its figures."""

import numpy as np
import pytest

from tests.claims.stepping import each_step
from tests.driving import scene_of
from tui.figures.parts.project_step import WORKED


def test_values_pile_up_at_fifty_and_bend_with_lstat():
    scene = scene_of("project:look")
    assert (scene.fact("top"), scene.changed({"step": "last"}).fact("name")) == (50, "lstat")
    data = scene.figure.project.data
    assert scene.fact("at_top") > np.unique(data.y[data.y < 50], return_counts=True)[1].max()
    line, curve = (np.polyfit(data.x[:, -1], data.y, d, full=True)[1][0] for d in (1, 2))
    assert curve < 0.85 * line


def test_the_mean_is_the_best_guess():
    scene = scene_of("project:baseline")
    errors = each_step(scene, "error")
    assert errors.argmin() == scene.fact("best_step")
    assert errors.min() == pytest.approx(scene.figure.project.data.y.var())


@pytest.mark.parametrize("method", WORKED.picks)
def test_each_worked_pick_has_the_least_cross_validated_error(method):
    scene = scene_of("project:tune").changed({"method": method}).changed({"step": "best_step"})
    assert scene.fact("value") == WORKED.picks[method]


def test_the_neighbours_of_the_best_k_are_close():
    scene = scene_of("project:tune").changed({"step": "best_step"})
    near = each_step(scene, "cv_error")[scene.view.step - 1 : scene.view.step + 2]
    assert np.ptp(near) < scene.fact("cv_se") / 2


def test_boosting_just_beats_the_forest_and_both_beat_the_line():
    scene = scene_of("project:compare")
    guess, linear, *_, forest, boost = scene.figure.comparison.scores
    assert boost.error < forest.error < linear.error - 2 * linear.se < guess.error / 2
    assert scene.changed({"step": "best_step"}).fact("method") == boost.method == WORKED.final
    assert 2 < scene.at(3).fact("gap") / scene.at(3).fact("gap_se") < 2.5


@pytest.mark.parametrize("resamples", range(6))
def test_the_best_score_outruns_the_winner(resamples):
    scene = scene_of("project:tries", resamples)
    score, fresh = each_step(scene, "score"), each_step(scene, "fresh")
    assert score[0] == pytest.approx(fresh[0])
    assert fresh[-1] < 1.05 * fresh[0]
    assert (np.diff(fresh - score) > 0).all()
    larger = scene.changed({"n": 100, "step": "last"})
    assert 0 < larger.fact("fresh") - larger.fact("score") < fresh[-1] - score[-1]


def test_the_model_leans_on_lstat_and_on_rooms_beyond_six_and_a_half():
    scene = scene_of("project:explain")
    assert [scene.at(step).fact("name") for step in (0, 1)] == ["lstat", "rm"]
    assert scene.at(1).fact("rise") > 3 * scene.at(2).fact("rise")
    rooms = scene.figure.project.dependence(scene.figure.ranked[1])
    low, middle, high = np.interp([5.5, 6.5, 7.5], rooms.grids[0], rooms.means[0])
    assert 0 < 3 * (middle - low) < high - middle


def test_the_test_error_disappoints_by_less_than_luck_through_a_few_bad_misses():
    scene = scene_of("project:test").changed({"opened": True})
    training, held, test = each_step(scene, "error")
    assert 5 * training < held < test < held + scene.at(2).fact("se")
    losses = np.sort(scene.figure.scores[2].losses)
    assert losses[-3:].sum() > losses.sum() / 2
