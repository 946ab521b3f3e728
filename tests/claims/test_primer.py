"""What the primer says of its figures."""

import math
import subprocess
import sys

import numpy as np
import pytest

from tests.claims.stepping import each_step, samples
from tests.driving import scene_of
from tui.course.course import load_course
from tui.tables import bundled


def test_a_new_learner_starts_past_the_primer():
    course = load_course()
    assert course.lessons[0].id == "primer"
    assert course.start.lesson.id == "learning"


def test_the_primer_needs_no_numba():
    code = """
import sys
from tui.course.course import load_course
from tui.course.staging import opening_scene
from tui.draw.canvas import Pane
from tui.figures.core.scene import render
for page in load_course().lessons[0].pages[:-1]:
    render(opening_scene(page.figure).pressed("end"), Pane(78, 15))
sys.exit("numba" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_cloud_of_cars_falls_is_thick_and_has_no_marvel():
    cars = bundled.load("auto")
    power, mpg = cars.x[:, 0], cars.y
    assert np.corrcoef(power, mpg)[0, 1] < -0.7
    assert np.ptp(mpg[power == 75]) >= 10 and mpg[abs(power - 75) <= 5].min() >= 15
    assert mpg[power >= 160].max() < 20


def test_a_shift_keeps_the_spread_and_the_keys_can_widen_it_about_the_same_mean():
    scene = scene_of("primer:spread")
    assert [scene.fact(name) for name in ("mean", "variance", "sd")] == [5, 4, 2]
    assert scene.refitted(values="3 5 6 7 9").fact("sd") == 2
    for key in "- right - - right right + + right +".split():  # noqa: SIM905
        scene = scene.pressed(key)
    assert scene.fact("mean") == 5 and scene.fact("sd") >= 3


def test_the_order_of_a_chance_and_what_is_given_matters():
    chances = each_step(scene_of("primer:chance"), "chance")
    assert chances == pytest.approx([20 / 100, 16 / 40, 4 / 60, 16 / 20])


def test_a_slice_loses_its_area_while_the_height_stays_above_one():
    scene = scene_of("primer:density").refitted(show="area")
    areas = each_step(scene, "area")
    assert areas[[0, 1, 2, -1]] == pytest.approx([1, 0.9545, 0.6827, 0], abs=1e-4)
    assert each_step(scene, "height") == pytest.approx(1 / (0.1 * math.sqrt(2 * math.pi)))
    assert areas[4] == pytest.approx(0.05 * 4, abs=0.005)


@pytest.mark.parametrize(("game", "expected", "sd"), [("die", 3.5, 1.71), ("raffle", 1.6, 2.94)])
def test_the_mean_of_many_turns_settles_near_the_expected_value(game, expected, sd):
    for scene in samples("primer:expectation", data=game):
        assert scene.fact("expected") == pytest.approx(expected)
        assert scene.pressed("end").fact("mean") == pytest.approx(expected, abs=4 * sd / 1000**0.5)


@pytest.mark.parametrize(("n", "se"), [(4, 5), (25, 2), (100, 1)])
def test_the_pile_of_means_spreads_by_the_sd_over_root_n(n, se):
    for scene in samples("primer:standard-error", n=n):
        assert scene.fact("se") == se
        assert scene.pressed("end").fact("spread") == pytest.approx(se, rel=0.12)


def test_equal_multiples_make_equal_gaps_in_logs():
    scene = scene_of("primer:logs")
    assert each_step(scene, "times").tolist() == [2, 5, 10, 10, 2]
    assert each_step(scene, "log_gap") == pytest.approx(np.log([2, 5, 10, 10, 2]))


@pytest.mark.parametrize(
    ("show", "total"), [("values", 25), ("squares", 145), ("distances", 20), ("count", 3)]
)
def test_each_sigma_ends_on_its_total(show, total):
    end = scene_of("primer:sigma").refitted(show=show).pressed("end")
    assert end.fact("so_far") == end.fact("total") == total
