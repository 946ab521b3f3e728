import numpy as np
import pytest

from engine.data.worlds import CURVES
from engine.experiments.scores import ScoredFits, rises

WORLD = CURVES["straight"]
TRAIN = WORLD.sample(15, np.random.default_rng(0))


def test_f_moved_up_by_c_has_a_reducible_error_of_c_squared():
    shifts = np.array([0.0, 0.5, -2.0])
    scores = ScoredFits.of(WORLD, TRAIN, lambda x: WORLD.f(x) + shifts[:, None])
    noise = TRAIN.y - WORLD.f(TRAIN.x[:, 0])
    assert scores.reducible == pytest.approx(shifts**2)
    assert scores.test_mse == pytest.approx(shifts**2 + 1)
    assert scores.train_mse == pytest.approx([np.mean((noise - c) ** 2) for c in shifts])


def test_a_rise_is_a_share_of_the_first_error():
    assert rises(np.array([4.0, 6, 3])).tolist() == [0, 0.5, -0.25]
    assert rises(np.array([0.0, 6])).tolist() == [0, 0]
