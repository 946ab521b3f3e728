import numpy as np
import pytest

from engine.errors import InputError
from tui.tables.bundled import ALL, SETS, load

SHAPES = {
    "hitters": (263, 2, 0),
    "carseats": (400, 10, 0),
    "auto": (392, 1, 0),
    "default": (10_000, 2, 2),
    "boston": (506, 12, 0),
    "oj": (1070, 17, 2),
    "college": (777, 17, 0),
    "caravan": (5822, 85, 2),
    "penguins": (342, 2, 3),
    "quadratic": (100, 1, 0),
}


@pytest.mark.parametrize("name", SETS)
def test_each_set_loads_its_usual_rows_predictors_and_classes(name):
    data = load(name)
    assert (data.n, data.p, data.classes) == SHAPES[name]


def test_hitters_salary_is_logged_unless_told_otherwise():
    assert 263 * load("hitters").y.var() == pytest.approx(207.15, abs=0.005)
    assert load("hitters", log=()).y.max() == 2460
    assert load("hitters", features=ALL).p == 19


def test_a_usual_predictor_can_be_the_response():
    data = load("penguins", "bill_depth_mm")
    assert [feature.name for feature in data.features] == ["bill_length_mm"]


def test_shared_data_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        load("auto").y[0] = 0


def test_a_misspelt_set_gets_the_nearest_name():
    with pytest.raises(InputError, match="Did you mean 'penguins'"):
        load("pengiuns")


def test_the_quadratic_is_the_draw_that_its_credit_describes():
    x, noise = np.random.default_rng(1).standard_normal((2, 100))
    data = load("quadratic")
    assert data.x[:, 0] == pytest.approx(x, abs=1e-4)
    assert data.y == pytest.approx(x - 2 * x**2 + noise, abs=1e-4)
