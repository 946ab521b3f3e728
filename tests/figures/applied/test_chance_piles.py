"""The piles count each class on each side of the threshold."""

import pytest

from tests.driving import scene_of
from tui.draw.canvas import Pane
from tui.draw.palette import plain
from tui.figures.core.scene import draw_picture


@pytest.mark.parametrize("pane", [Pane(78, 13), Pane(74, 29)])
@pytest.mark.parametrize("step", [4, 5, 10, 14])
def test_the_counts_beside_the_threshold_are_the_confusion_matrix(pane, step):
    scene = scene_of("scoring:threshold").at(step)
    found, missed, alarms = (scene.fact(name) for name in ("found", "missed", "false_alarms"))
    text = "\n".join(plain(draw_picture(scene, pane)))
    buyers, others = f" {missed} ┊ {found} flagged", f" {940 - alarms} ┊ {alarms} flagged"
    assert text.index(buyers) < text.index(others)
