import numpy as np
import pytest

from engine.experiments.contest import hold_contest


def test_a_useless_models_test_error_is_binomial_and_says_nothing_of_its_fresh_error():
    contest = hold_contest(1000, 40, np.random.default_rng(0))
    assert contest.test_error.mean() == pytest.approx(0.5, abs=0.01)
    assert contest.test_error.std() == pytest.approx(np.sqrt(0.25 / 40), rel=0.1)
    assert abs(np.corrcoef(contest.test_error, contest.fresh_error)[0, 1]) < 0.1
    assert contest.winners(np.array([1, 1000])).tolist() == [0, contest.test_error.argmin()]
