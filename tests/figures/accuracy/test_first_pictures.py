"""What the first lessons' pictures must show, and what they must keep back."""

import subprocess
import sys

import numpy as np
import pytest

from tests.driving import scene_of
from tui.draw.canvas import Pane
from tui.draw.palette import plain
from tui.draw.roles import REGIONS, Role
from tui.figures.core.scene import draw_picture

PANES = pytest.mark.parametrize("pane", [Pane(78, 13), Pane(74, 29)])


def in_words(scene):
    figure, view = scene.figure, scene.view
    picture = plain(draw_picture(scene, Pane(78, 13)))
    return " ".join([*picture, figure.caption(view), figure.describe(view), *figure.working(view)])


@PANES
def test_the_square_on_one_miss_is_square_and_as_big_as_the_mean_square(pane):
    canvas = draw_picture(scene_of("flexibility:mse"), pane)
    tinted = (np.array(canvas.papers) == Role.REGION_2) | (np.array(canvas.inks) == Role.REGION_2)
    width, height = tinted[1:].any(axis=0).sum(), tinted[1:].any(axis=1).sum()
    assert width >= 4
    assert abs(width - 2 * height) <= 2
    assert abs(max(row.count("█") for row in canvas.chars) - width) <= 1


@PANES
@pytest.mark.parametrize("k", [3, 5])
def test_each_cluster_has_a_territory_of_its_own(pane, k):
    canvas = draw_picture(scene_of("problems:clusters").changed({"k": k, "step": "last"}), pane)
    assert set(np.ravel(canvas.papers[1:])) & set(REGIONS) == set(REGIONS[:k])


@PANES
def test_every_method_on_the_map_can_be_read(pane):
    scene = scene_of("methods:interpretability")
    text = "\n".join(plain(draw_picture(scene, pane)))
    assert "not measured" in text
    assert all(scene.at(step).fact("method") in text for step in range(scene.figure.steps))


def test_a_fit_that_is_judged_by_eye_keeps_its_test_mse_back():
    scene = scene_of("flexibility:curves").changed({"errors": False, "step": "best_step"})
    assert not {"test", "best"} & set(in_words(scene).lower().split())


def test_the_first_lessons_do_not_import_numba():
    lessons = ["learning", "prediction", "methods", "problems", "flexibility", "bias-variance"]
    script = (
        "import sys; from tui.cli.main import main\n"
        f"for lesson in {lessons}: assert main(['read', lesson]) == 0\n"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("page", "step", "word"),
    [
        ("learning:equation", 2, "ε"),
        ("problems:supervised", 0, "regression"),
        ("problems:encoding", 1, "equal steps"),
        ("flexibility:mse", 5, "MSE"),
        ("bias-variance:variance", 1, "variance"),
        ("bias-variance:sum", 10, "±"),
    ],
)
def test_a_veil_keeps_back_what_a_later_beat_brings_in(page, step, word):
    def shown(veiled):
        scene = scene_of(page).at(step).viewed(veiled=veiled)
        return " ".join(
            [*plain(draw_picture(scene, Pane(78, 13))), scene.figure.caption(scene.view)]
        )

    assert word in shown(False)
    assert word not in shown(True)
