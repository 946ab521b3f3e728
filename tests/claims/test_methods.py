import numpy as np
import pytest

from engine.errors import InputError
from tests.claims.stepping import each_step, samples
from tests.driving import scene_of
from tui.draw.canvas import Pane
from tui.figures.core.scene import render

RESAMPLES = pytest.mark.parametrize("resamples", range(5))


@RESAMPLES
def test_more_data_cannot_mend_a_wrong_form(resamples):
    _, line, parabola, _ = each_step(
        scene_of("methods:parametric", resamples).changed({"n": 1000}), "reducible"
    )
    assert line > 0.5 > 0.05 > parabola


@RESAMPLES
def test_knn_finds_the_hump_without_being_told(resamples):
    predictions = each_step(scene_of("methods:neighbours", resamples), "prediction")
    assert predictions[10:16].mean() > predictions[:3].mean() + 1.5


@RESAMPLES
@pytest.mark.parametrize("shape", ["straight", "gentle"])
def test_the_line_wins_at_every_size_unless_f_really_bends(shape, resamples):
    scene = scene_of("methods:race", resamples).changed({"data": shape})
    line, knn = each_step(scene, "line"), each_step(scene, "knn")
    assert (line < knn).all()
    assert knn[-1] > line[3]


@RESAMPLES
def test_on_a_curve_the_line_stalls_and_knn_keeps_improving(resamples):
    scene = scene_of("methods:race", resamples).changed({"data": "curved"})
    assert each_step(scene, "line").min() > 1.7
    assert (np.diff(each_step(scene, "knn")) < 0).all()
    assert scene.at(5).fact("knn") < 1.1


def test_the_question_on_what_knn_keeps_has_the_figures_numbers():
    last = scene_of("methods:race").changed({"step": "last"})
    assert (last.fact("rows"), last.fact("stored")) == (320, 640)


def test_one_neighbour_hits_every_training_row_and_usually_does_worse_on_new_ones():
    scenes = samples("methods:overfitting", 20)
    assert {scene.at(4).fact("seen") for scene in scenes} == {0}
    assert np.mean([scene.at(4).fact("new") > scene.fact("new") for scene in scenes]) >= 0.85


@RESAMPLES
def test_the_lines_agree_more_closely_than_the_knn_fits(resamples):
    last = scene_of("methods:models", resamples).changed({"step": "last"})
    assert 0 < last.fact("line_range") < last.fact("knn_range")


@pytest.mark.parametrize("page", ["parametric", "neighbours", "race", "overfitting", "models"])
def test_data_with_no_known_curve_is_refused_in_words(page):
    with pytest.raises(InputError, match="needs a known f"):
        render(scene_of(f"methods:{page}").refitted(data="hitters"), Pane(78, 15))
