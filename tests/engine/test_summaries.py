"""The primer's statistics, against their definitions and the standard library."""

import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.data.worlds import Normal
from engine.data.worlds.lotteries import LOTTERIES
from engine.summaries import Spread, chance_given, pile_density, running_mean

VALUES = st.lists(st.integers(-1000, 1000), min_size=1, max_size=30)


@given(VALUES)
def test_spread_is_the_population_variance(values):
    spread = Spread(np.array(values, dtype=float))
    assert spread.variance == pytest.approx(statistics.pvariance(values))
    assert spread.sd == pytest.approx(statistics.pstdev(values))
    assert spread.deviations.sum() == pytest.approx(0, abs=1e-9)


@given(VALUES)
def test_a_running_mean_is_the_mean_of_each_start(values):
    means = [statistics.mean(values[: i + 1]) for i in range(len(values))]
    assert running_mean(np.array(values, dtype=float)) == pytest.approx(means)


def test_a_bars_area_is_its_share_of_all_the_values():
    heights = pile_density(np.array([0.5, 1.5, 2.5, 9.0]), np.array([0.0, 1.0, 3.0]))
    assert heights.tolist() == [1 / 4, 2 / 4 / 2]


def test_a_chance_given_something_is_both_over_the_given():
    event, known = np.random.default_rng(0).random((2, 50)) < 0.4
    assert chance_given(event, known) == pytest.approx((event & known).mean() / known.mean())


@given(st.floats(-5, 5), st.floats(0.1, 5), st.floats(-9, 9))
def test_the_bell_matches_the_standard_library(mean, sd, x):
    ours, theirs = Normal(mean, sd), statistics.NormalDist(mean, sd)
    assert ours.density(np.array([x]))[0] == pytest.approx(theirs.pdf(x))
    assert ours.between(-np.inf, x) == pytest.approx(theirs.cdf(x), abs=1e-12)


@pytest.mark.parametrize("game", LOTTERIES.values())
def test_an_expected_value_is_the_mean_of_the_tickets(game):
    assert game.expected == pytest.approx(np.repeat(game.values, game.tickets).mean())


def test_sample_means_spread_by_their_standard_error():
    world = Normal(3, 6)
    means = world.sample(4000 * 9, np.random.default_rng(0)).reshape(4000, 9).mean(axis=1)
    assert means.std() == pytest.approx(world.standard_error(9), rel=0.04)
