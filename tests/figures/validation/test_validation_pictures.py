"""The pictures of held-out rows agree with their numbers."""

from dataclasses import replace

import numpy as np
import pytest

from tests.driving import scene_of
from tests.engine.making import dataset
from tui.draw.canvas import Pane
from tui.draw.palette import plain
from tui.draw.roles import Role
from tui.figures.core.scene import Scene, draw_picture, render


@pytest.mark.parametrize("pane", [Pane(78, 13), Pane(74, 29)])
@pytest.mark.parametrize("folds", [3, 5, 10])
def test_each_round_has_a_strip_that_holds_out_the_next_fold(pane, folds):
    scene = scene_of("cross-validation:folds").refitted(fold_count=folds).pressed("end")
    rows = plain(draw_picture(scene, pane))
    strips = [row.partition("round")[2].split()[1:-1] for row in rows if "round" in row]
    assert [["█" in block for block in strip] for strip in strips] == np.eye(folds).tolist()
    assert f"CV MSE {scene.fact('cv_mse'):.2f}" in "".join(rows)


def test_ten_splits_are_a_band_and_one_curve():
    canvas = draw_picture(scene_of("cross-validation:validation").pressed("end"), Pane(78, 13))
    assert Role.SPREAD in np.array(canvas.papers)
    assert Role.FAINT not in np.array(canvas.inks)


@pytest.mark.parametrize("method", ["spline", "poly", "knn"])
def test_the_cv_curve_copes_with_gaps(method):
    rng = np.random.default_rng(0)
    x = np.where(rng.random((60, 1)) < 0.2, np.nan, rng.random((60, 1)))
    figure = scene_of("cross-validation:estimate").figure
    scene = Scene(replace(figure, data=dataset(x, rng.random(60)), method=method)).at(2)
    text = " ".join(plain(render(scene, Pane(78, 15)).canvas))
    assert "nan" not in text and "n/a" not in text
    assert np.isfinite(scene.fact("cv_mse"))
