"""Importance by shuffling, against closed forms."""

import numpy as np
import pytest

from engine.assessment.shuffling import rises_when_shuffled, shuffled
from engine.data.dataset import Dataset, Variable

SLOPES = np.array([3.0, 1.0, 0.0])


def table(n, rng):
    x = rng.normal(size=(n, 3))
    return Dataset(x, x @ SLOPES, tuple(map(Variable, "abc")), Variable("y"))


@pytest.mark.parametrize("n", [150, 5000])
def test_a_line_loses_twice_the_variance_of_each_term(n):
    data = table(n, rng := np.random.default_rng(n))
    rises = rises_when_shuffled(lambda x: (x @ SLOPES)[None], data, rng)
    assert rises == pytest.approx(2 * SLOPES**2 * data.x.var(axis=0), rel=0.1, abs=1e-12)


def test_a_perfect_classifier_falls_to_the_chance_that_two_rows_differ():
    data = table(1000, rng := np.random.default_rng(0))
    data = Dataset(data.x, 1.0 * (data.x[:, 0] > 0.5), data.features, Variable("y", ("n", "y")))
    rises = rises_when_shuffled(
        lambda x: 1.0 * np.array([x[:, 0] <= 0.5, x[:, 0] > 0.5]), data, rng
    )
    assert rises == pytest.approx([2 * data.y.var(), 0, 0], abs=0.03)


def test_a_group_keeps_its_rows_together_and_the_rest_stay_put():
    data = table(30, rng := np.random.default_rng(0))
    mixed = shuffled(data, [0, 2], rng)
    assert sorted(mixed.x[:, [0, 2]].tolist()) == sorted(data.x[:, [0, 2]].tolist())
    assert (mixed.x[:, 0] != data.x[:, 0]).any()
    assert (mixed.x[:, 1] == data.x[:, 1]).all()
