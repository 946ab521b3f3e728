"""The margins that are promised before a test, against simulation."""

import numpy as np
import pytest

from engine.assessment.planning import rough_margin


def test_margins_match_the_spread_of_simulated_scores():
    misses = np.random.default_rng(0).normal(size=(5000, 80))
    assert rough_margin(80, classes=False) == pytest.approx((misses**2).mean(axis=1).std(), 0.05)
    assert rough_margin(80, classes=True) == pytest.approx((misses > 0).mean(axis=1).std(), 0.05)
