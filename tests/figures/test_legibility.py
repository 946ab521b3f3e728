"""Marks that a crowded or colourless picture could lose."""

import numpy as np

from tests.driving import scene_of
from tui.draw.canvas import Pane
from tui.draw.palette import plain
from tui.figures.core.scene import draw_picture

SMALL = Pane(78, 13)


def text_of(scene, pane):
    return "\n".join(plain(draw_picture(scene, pane)))


def test_a_thinned_curve_keeps_both_ends_and_its_sparse_tail():
    figure = scene_of("cross-validation:validation").figure
    x = figure.train.x[:, 0]
    shown = x[figure.plane.thinned(figure.plane.chart(Pane(38, 13)), figure.train)]
    assert len(shown) < len(x) / 2
    assert (shown.min(), shown.max()) == (x.min(), x.max())
    assert abs(np.mean(shown > 150) - np.mean(x > 150)) < 0.01


def test_the_least_error_with_a_rare_class_is_hatched_without_colour():
    scene = scene_of("bayes:priors").changed({"prior": 0.2, "step": "best_step"})
    assert text_of(scene, SMALL).count("/") >= 6


def test_a_half_lit_cell_is_hatched_without_colour():
    assert "▀" not in text_of(scene_of("knn:vote"), SMALL)


def test_a_hidden_map_keeps_its_chances_out_of_the_working():
    scene = scene_of("bayes:hidden")
    assert not any(char.isdigit() for char in "".join(scene.figure.working(scene.view)))
