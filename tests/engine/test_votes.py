"""Votes, ties and distances, against their definitions."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import knn
from engine.data.dataset import Dataset, Variable
from engine.experiments.contest import hold_contest
from engine.knn.votes import count_votes, distances_from, tied


def mixed_rows(seed):
    rng = np.random.default_rng(seed)
    x = np.column_stack([100 * rng.random(20), rng.random(20), rng.integers(3, size=20)])
    features = (Variable("a"), Variable("b"), Variable("c", ("p", "q", "r")))
    return Dataset(x, rng.integers(3, size=20).astype(float), features, Variable("y", tuple("uvw")))


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(0, 999), st.integers(1, 20), st.booleans())
def test_the_votes_are_those_of_the_k_nearest_and_elect_the_prediction(seed, k, standardise):
    train, x = mixed_rows(seed), mixed_rows(seed + 1).x
    votes = count_votes(train, x, k, standardise)
    for row, counted in zip(x, votes, strict=True):
        distances = distances_from(train, row, train.x, standardise)
        nearest = np.argsort(distances)[:k]
        assert counted.tolist() == np.bincount(train.labels[nearest], minlength=3).tolist()
        assert distances[nearest] == pytest.approx(
            knn.neighbours(train, row[None], k, standardise)[1][0]
        )
    assert (votes.argmax(axis=1) == knn.predict(train, x, k, standardise)).all()


def test_distance_is_euclidean_in_standard_deviations():
    train = mixed_rows(0).columns([0, 1])
    gaps = (train.x - train.x[3]) / train.x.std(axis=0)
    assert distances_from(train, train.x[3], train.x) == pytest.approx(np.hypot(*gaps.T))


def test_only_a_shared_lead_is_a_tie():
    assert tied(np.array([[2, 2, 1], [3, 1, 1], [1, 1, 1]])).tolist() == [True, False, True]


def test_a_useless_models_test_error_is_binomial_and_says_nothing_of_its_fresh_error():
    contest = hold_contest(1000, 40, np.random.default_rng(0))
    assert contest.test_error.mean() == pytest.approx(0.5, abs=0.01)
    assert contest.test_error.std() == pytest.approx(np.sqrt(0.25 / 40), rel=0.1)
    assert abs(np.corrcoef(contest.test_error, contest.fresh_error)[0, 1]) < 0.1
    assert contest.winners(np.array([1, 1000])).tolist() == [0, contest.test_error.argmin()]
