"""The winner's errors, against a plain count and a closed form."""

import numpy as np
import pytest

from engine.experiments.many_tries import winners_errors


def test_each_run_of_rows_picks_a_winner_from_each_run_of_tries():
    losses, found = np.random.default_rng(0).random((6, 9)), []
    for first_try, first_row in np.ndindex(losses.shape):
        dealt = np.roll(losses, (-first_try, -first_row), axis=(0, 1))
        winner = min(dealt[:3], key=lambda own: own[:4].mean())
        found.append([winner[:4].mean(), winner[4:].mean()])
    assert winners_errors(losses, 4, np.array([3]))[:, 0] == pytest.approx(np.mean(found, axis=0))


def test_the_better_of_two_equal_models_is_flattered_by_its_standard_error_over_root_pi():
    losses = np.random.default_rng(0).normal(size=(60, 1000))
    score, fresh = winners_errors(losses, 25, np.array([1, 2]))
    assert fresh - score == pytest.approx([0, 0.2 / np.sqrt(np.pi)], abs=0.01)
