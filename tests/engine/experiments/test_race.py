import numpy as np
import pytest

from engine.data.worlds import CURVES
from engine.experiments.race import Heat, mean_range


def test_on_a_straight_f_the_line_pays_two_over_n_and_knn_about_one_over_k():
    heat = Heat.run(CURVES["straight"], 100, 400, np.random.default_rng(0))
    assert heat.k == 10
    assert heat.line_mse - 1 == pytest.approx(2 / 100, rel=0.15)
    assert heat.knn_mse - 1 == pytest.approx(1 / 10, rel=0.15)


def test_the_mean_range_is_the_highest_fit_less_the_lowest_averaged_over_x():
    assert mean_range(np.array([[1.0, 5.0], [2.0, 1.0], [0.0, 2.0]])) == (2 + 4) / 2
