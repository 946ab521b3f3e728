"""Lighting up a part of a picture."""

import numpy as np
import pytest

from tests.driving import scene_of
from tui.draw.bars import Bar, bar_chart
from tui.draw.canvas import Canvas, Pane
from tui.draw.glyphs import Glyphs
from tui.draw.palette import Depth, Palette, plain
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.pointing import light, on_offer
from tui.figures.core.scene import draw_picture


def picture(glyphs=Glyphs.UNICODE):
    canvas = Canvas(Pane(24, 3, glyphs))
    canvas.write(0, 0, "f̂ line", Role.FIT)
    canvas.write(12, 0, "R1 R12 α", Role.TEXT)
    canvas.write(2, 2, "━━━━━━━━", Role.FIT)
    canvas.write(14, 2, "●", Role.DATA)
    return canvas


def reversed_text(canvas):
    """What stands out on a terminal with no colour."""
    palette = Palette(Depth.NONE)
    runs = (run for y in range(canvas.height) for run in palette.runs(canvas, y))
    return "".join(text for text, ink, paper in runs if palette.style(ink, paper).reverse)


@pytest.mark.parametrize(
    ("point", "lit"),
    [
        ("data", "●"),
        ("dot", "●"),
        ("fit", "f̂line━━━━━━━━"),
        ("line", "f̂line━━━━━━━━"),
        ("R1", "R1"),
        ("R1, data", "R1●"),
        ("truth", ""),
    ],
)
def test_a_name_lights_its_part_without_colour(point, lit):
    assert reversed_text(light(picture(), point, {"dot": Role.DATA})) == lit


def test_words_are_found_as_ascii_spells_them():
    assert reversed_text(light(picture(Glyphs.ASCII), "α", {})) == "alpha"


def test_the_rest_fades_and_a_pointer_shows_in_plain_text_but_nothing_is_lost():
    before = picture()
    after = light(before, "data", {})
    assert after.inks[2][2] == Role.FAINT and before.inks[2][2] == Role.FIT
    assert "▸●" in plain(after)[2]
    assert [row.replace("▸", " ") for row in plain(after)] == plain(before)


def test_a_bar_is_found_inside_a_panel():
    bars = [Bar("one", [(1, Role.FIT)], "1"), Bar("two", [(2, Role.FIT)], "2")]
    canvas = pair(Pane(40, 5), Canvas, lambda room: bar_chart("T", bars, room))
    assert on_offer(canvas, {}) == ["one", "two", "panel-1", "panel-2", "fit"]
    assert reversed_text(light(canvas, "two", {})) == plain(canvas)[4].strip()


@pytest.mark.parametrize("pane", [Pane(78, 13), Pane(74, 29)])
@pytest.mark.parametrize("panel", ["panel-1", "panel-2"])
def test_a_panel_is_backed_along_its_heading_and_keeps_its_labels_and_swatches(pane, panel):
    before = draw_picture(scene_of("knn:vote"), pane)
    after = light(before, panel, {})
    changed = np.not_equal(before.papers, after.papers)
    assert set(np.nonzero(changed)[0]) == {before.parts[panel][0].y}
    assert set(np.array(before.papers)[changed]) == {Role.PAGE}


def test_the_light_goes_out_when_the_picture_moves():
    scene = scene_of("splitting:grow").changed({"point": "R1"})
    assert scene.pressed("left").view.point == "R1"
    assert scene.pressed("right").view.point == ""
