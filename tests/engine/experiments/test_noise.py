import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.data.worlds import CURVES
from engine.experiments.noise import NoiseTotals, scaled_noise


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.floats(-100, 100), min_size=1, max_size=30))
def test_the_totals_give_the_mean_and_the_mean_distance(noise):
    totals = NoiseTotals.of(np.array(noise))
    assert totals.mean == pytest.approx(np.mean(noise), abs=1e-9)
    assert totals.size == pytest.approx(np.mean(np.abs(noise)), abs=1e-9)
    assert totals.above == sum(value > 0 for value in noise)


def test_scaled_noise_is_one_draw_stretched():
    x, sds = np.linspace(0, 1, 9), np.array([0.0, 1.0, 3.0])
    none, unit, loud = scaled_noise(CURVES["curved"], x, sds, np.random.default_rng(1))
    assert not none.any()
    assert unit == pytest.approx(np.random.default_rng(1).standard_normal(9))
    assert loud == pytest.approx(3 * unit)
