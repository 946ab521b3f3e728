import numpy as np
import pytest

from engine.errors import InputError
from tests.claims.stepping import each_step
from tests.driving import scene_of
from tui.draw.canvas import Pane
from tui.figures.core.scene import render

RESAMPLES = pytest.mark.parametrize("resamples", range(3))


@RESAMPLES
@pytest.mark.parametrize("x0", [0.25, 0.5, 0.75, 1.0])
def test_a_flexible_fit_varies_more_than_a_line(x0, resamples):
    scene = scene_of("bias-variance:variance", resamples).changed({"x0": x0, "step": "last"})
    assert scene.fact("variance") > 2 * scene.changed({"df": 2}).fact("variance")


@RESAMPLES
def test_averaging_lines_leaves_a_bias_that_flexibility_removes(resamples):
    scene = scene_of("bias-variance:bias", resamples).changed({"step": "last"})
    assert scene.at(0).fact("bias") < 0
    assert scene.fact("bias") < -0.8
    assert abs(scene.changed({"df": 20}).fact("bias")) < 0.4


@RESAMPLES
@pytest.mark.parametrize("df", [2, 4, 7, 20])
def test_the_parts_add_up_to_a_separate_test_mse_at_every_x0(df, resamples):
    scene = scene_of("bias-variance:sum", resamples).changed({"df": df})
    gaps = np.abs(each_step(scene, "total") - each_step(scene, "test_mse"))
    assert (gaps > 0).all()
    assert (gaps < 4.5 * each_step(scene, "test_se")).all()
    assert each_step(scene, "bias_squared").min() < 0.04


@RESAMPLES
def test_every_line_of_the_algebra_has_the_same_value_and_every_term_matters(resamples):
    scene = scene_of("bias-variance:algebra", resamples)
    assert np.ptp(each_step(scene, "total")) < 0.03
    assert min(scene.fact("bias_squared"), scene.fact("variance")) > 0.05


@pytest.mark.parametrize("data", ["curved", "wiggly", "straight"])
@pytest.mark.parametrize("method", ["spline", "poly", "knn"])
@pytest.mark.parametrize("n", [30, 90])
def test_the_parts_add_up_at_every_flexibility_and_variance_climbs(data, method, n):
    scene = scene_of("bias-variance:trade-off", n).changed({"data": data, "method": method, "n": n})
    assert each_step(scene, "test_mse") == pytest.approx(each_step(scene, "total"), rel=0.04)
    assert (np.diff(each_step(scene, "variance")) > 0).all()


@RESAMPLES
def test_the_least_error_is_in_between_unless_f_is_straight(resamples):
    scene = scene_of("bias-variance:trade-off", resamples)
    assert 2 < scene.fact("best_step") < scene.figure.steps - 3
    straight = scene.changed({"data": "straight"})
    assert straight.fact("best_step") == 0
    assert straight.fact("bias_squared") < 0.005


@RESAMPLES
def test_more_rows_cut_the_variance_at_almost_no_cost_in_bias(resamples):
    few = scene_of("bias-variance:trade-off", resamples)
    many, shared = few.pressed("a"), slice(few.figure.steps)
    assert (each_step(many, "variance")[shared] < 0.45 * each_step(few, "variance")).all()
    assert each_step(many, "bias_squared")[shared] == pytest.approx(
        each_step(few, "bias_squared"), abs=0.02
    )


@RESAMPLES
def test_the_variance_of_knn_stops_at_that_of_the_noise(resamples):
    last = scene_of("bias-variance:trade-off", resamples).changed({"method": "knn", "step": "last"})
    assert last.fact("flexibility") == 1
    assert last.fact("variance") == pytest.approx(1, abs=0.03)


@RESAMPLES
def test_noise_raises_the_training_mse_and_leaves_the_bias(resamples):
    quiet = scene_of("bias-variance:training", resamples)
    loud = quiet.changed({"noise": 1.5})
    assert each_step(quiet, "train_mse") == pytest.approx(each_step(quiet, "bias_squared"))
    assert loud.fact("bias_squared") == pytest.approx(quiet.fact("bias_squared"), abs=0.01)
    straight = loud.changed({"data": "straight"})
    assert straight.fact("bias_squared") < 0.005
    assert loud.fact("train_mse") > straight.fact("train_mse") > 2


def test_real_data_is_refused_because_f_is_unknown():
    with pytest.raises(InputError, match="needs a known f"):
        render(scene_of("bias-variance:trade-off").refitted(data="auto"), Pane(78, 15))


@RESAMPLES
def test_the_least_sum_is_not_where_bias_and_variance_cross(resamples):
    scene = scene_of("bias-variance:trade-off", resamples)
    crossing = np.abs(each_step(scene, "bias_squared") - each_step(scene, "variance")).argmin()
    total = each_step(scene, "total")
    assert total[crossing] > 1.015 * total.min()
