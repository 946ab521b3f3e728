import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.experiments.error_terms import ErrorTerms, Scatter


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(0, 1000), st.sampled_from([1, 12]))
def test_both_squares_multiply_out_exactly_on_any_draws(seed, fits):
    rng = np.random.default_rng(seed)
    t = ErrorTerms.of(3.0, rng.normal(size=fits), rng.normal(3, size=12))
    assert t.squared_miss == pytest.approx(t.reducible + t.noise_cross + t.noise_squared)
    assert t.reducible == pytest.approx(t.bias_squared + t.variance)
    assert t.bias_cross == pytest.approx(0, abs=1e-12)


def test_bias_is_measured_from_f_and_variance_from_the_mean_prediction():
    assert Scatter.of(10, np.array([5.0, 7, 7, 9])) == (7, -3, 2)
