import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.experiments.noise import NoiseTotals


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.floats(-100, 100), min_size=1, max_size=30))
def test_the_totals_give_the_mean_and_the_mean_distance(noise):
    totals = NoiseTotals.of(np.array(noise))
    assert totals.mean == pytest.approx(np.mean(noise), abs=1e-9)
    assert totals.size == pytest.approx(np.mean(np.abs(noise)), abs=1e-9)
    assert totals.above == sum(value > 0 for value in noise)
