"""The primer's pictures agree with their numbers."""

import pytest

from engine.errors import InputError
from tests.driving import scene_of
from tui.draw.canvas import Pane
from tui.draw.glyphs import Glyphs
from tui.draw.palette import plain
from tui.figures.core.scene import draw_picture

PANES = [Pane(78, 13), Pane(74, 29)]


@pytest.mark.parametrize("pane", [*PANES, Pane(40, 13)])
@pytest.mark.parametrize(("step", "wet", "dry"), [(0, 20, 80), (1, 16, 24), (2, 4, 56), (3, 20, 0)])
def test_the_grid_marks_just_the_days_that_are_given(pane, step, wet, dry):
    text = "".join(plain(draw_picture(scene_of("primer:chance").at(step), pane)))
    assert (text.count("●"), text.count("▲")) == (wet, dry)


@pytest.mark.parametrize("pane", PANES)
def test_equal_multiples_are_equally_far_apart_on_the_log_scale(pane):
    scene = scene_of("primer:logs").refitted(show="log scale")
    rabbit, cat, dog, lion, rhino, elephant = (
        row.index("■") for row in plain(draw_picture(scene, pane)) if "■" in row
    )
    assert cat - rabbit == elephant - rhino > 0
    assert dog - rabbit == lion - dog == rhino - lion


def test_the_pile_stands_under_its_samples_mean():
    for resamples in range(8):
        scene = scene_of("primer:standard-error", resamples)
        rows = plain(draw_picture(scene, Pane(78, 13, Glyphs.ASCII)))[1:-2]
        (arrow,) = (row.index("v") for row in rows if "v" in row)
        assert {row.index("#") for row in rows if "#" in row} == {arrow}


@pytest.mark.parametrize("pane", PANES)
@pytest.mark.parametrize("squares", [False, True])
def test_a_click_puts_a_score_in_the_cell_that_was_clicked(pane, squares):
    scene = scene_of("primer:spread").refitted(squares=squares)
    for player, score in enumerate([9, 1, 3, 8, 2]):
        values = [2, 4, 5, 6, 8]
        values[player] = score
        wanted = scene.refitted(values=" ".join(map(str, values))).at(player)
        canvas = draw_picture(wanted, pane)
        y, x = next(
            (y, row.index("◂") - 2) for y, row in enumerate(canvas.chars) if y and "◂" in row
        )
        left, top, width, height = canvas.plot
        assert canvas.plot.holds(x, y)
        assert scene.pointed((x - left + 0.5) / width, 1 - (y - top + 0.5) / height) == wanted


def test_a_point_cannot_leave_the_plot():
    scene = scene_of("primer:spread").pressed("-").pressed("-")
    assert scene.figure.values == "1 4 5 6 8"


@pytest.mark.parametrize("values", ["", "1 2 3", "1 2 3 4 10", "1 2 3 4 nan"])
def test_unusable_values_are_named(values):
    with pytest.raises(InputError, match="five values"):
        scene_of("primer:spread").refitted(values=values).fact("mean")
