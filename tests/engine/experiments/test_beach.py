"""The beach has the causes that it claims."""

import numpy as np
import pytest

from engine.experiments.beach import Days


def test_an_experiment_matches_the_days_that_had_that_value_only_for_a_true_cause():
    days = Days.draw(100_000, np.random.default_rng(0))
    waves, sales = days.columns["waves"], days.columns["ice creams"]
    seen = [days.rescues[waves == height].mean() for height in (0.5, 2.0, 2.5)]
    assert days.if_set("waves", np.array([0.5, 2.0, 2.5])) == pytest.approx(seen, abs=0.3)
    assert days.if_set("ice creams", np.array([0, 300])) == pytest.approx(days.rescues.mean(), 0.01)
    assert days.rescues[sales > 300].mean() > days.rescues.mean() + 4
