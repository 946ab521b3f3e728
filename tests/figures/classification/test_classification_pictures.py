"""The pictures of classifiers agree with their numbers."""

from dataclasses import replace

import numpy as np
import pytest

from tests.driving import scene_of
from tests.engine.making import dataset
from tui.draw.canvas import Pane
from tui.draw.palette import plain
from tui.draw.roles import Role
from tui.figures.core.scene import Scene, draw_picture, render

PANES = [Pane(78, 13), Pane(74, 29)]


def cells(canvas, *roles):
    """(row, column) of each cell below the key that has one of these as its paper or its ink."""
    found = np.isin(canvas.papers, roles) | np.isin(canvas.inks, roles)
    return np.argwhere(found[1:]) + np.array([1, 0])


@pytest.mark.parametrize("pane", PANES)
def test_the_neighbourhood_is_round(pane):
    rows, columns = cells(draw_picture(scene_of("knn:vote").refitted(k=5), pane), Role.LIT).T
    # A cell is twice as tall as it is wide, and the top and bottom rows may be half full.
    assert np.ptp(columns) + 1 == pytest.approx(2 * np.ptp(rows) + 1, abs=2)


@pytest.mark.parametrize("pane", PANES)
@pytest.mark.parametrize(("step", "prior"), [(6, 0.5), (12, 0.5), (12, 0.2), (17, 0.2)])
def test_the_shaded_mistakes_stand_on_zero(pane, step, prior):
    scene = scene_of("bayes:threshold").refitted(curve=False, prior=prior).at(step)
    canvas = draw_picture(scene, pane)
    zero = next(y for y, row in enumerate(plain(canvas)) if row.strip().startswith("0┤"))
    rows, columns = cells(canvas, Role.LIT).T
    assert rows.max() == zero
    assert set(columns) == set(columns[rows == zero])
    # Zero is in the middle of its row, so only the upper half may be tinted.
    assert Role.LIT not in canvas.papers[zero]


@pytest.mark.parametrize("pane", PANES)
@pytest.mark.parametrize("step", [7, 10, 12, 16])
def test_a_slice_stops_at_zero(pane, step):
    scene = scene_of("bayes:threshold").refitted(curve=False, slice=True).at(step)
    canvas = draw_picture(scene, pane)
    zero = next(y for y, row in enumerate(plain(canvas)) if row.strip().startswith("0┤"))
    assert cells(canvas, Role.SPREAD, Role.REGION_1)[:, 0].max() == zero
    assert set(canvas.papers[zero]) == {Role.PAGE}


@pytest.mark.parametrize("pane", PANES)
def test_lucky_test_sets_pile_up_left_of_the_bayes_rate_and_the_rest_right(pane):
    canvas = draw_picture(scene_of("bayes:unbeatable").pressed("end"), pane)
    (line,) = {row.index("┊") for row in plain(canvas) if "┊" in row}
    assert cells(canvas, Role.FOCUS)[:, 1].max() < line < cells(canvas, Role.TEST)[:, 1].min()


@pytest.mark.parametrize("classes", [0, 2, 9])
@pytest.mark.parametrize("p", [1, 2, 3])
def test_the_boundary_copes_with_gaps_and_any_number_of_classes(classes, p):
    rng = np.random.default_rng(0)
    x = np.where(rng.random((60, p)) < 0.2, np.nan, rng.random((60, p)))
    rows = dataset(x, np.arange(60) % (classes or 7), classes=classes)
    scene = Scene(replace(scene_of("knn:boundary").figure, data=rows)).pressed("end")
    for shown in (scene, scene.pointed(0.4, 0.6)):
        figure, view = shown.figure, shown.view
        text = " ".join([*plain(render(shown, Pane(78, 15)).canvas), *figure.working(view)])
        assert "nan" not in text and "n/a" not in text
        assert np.isfinite(shown.fact("test_error"))
