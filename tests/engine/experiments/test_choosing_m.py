"""The sweep over m."""

import numpy as np
import pytest

from engine.ensembles.forest import FOREST_RULES
from engine.errors import InputError
from engine.experiments.choosing_m import sweep_m
from tests.engine.making import dataset


def test_with_one_useful_predictor_a_larger_m_makes_trees_stronger_and_more_alike():
    rng = np.random.default_rng(0)
    x = rng.random((300, 9))
    sweep = sweep_m(dataset(x, 9 * x[:, 0] + rng.normal(size=300)), 20, FOREST_RULES, rng)
    assert sweep.m.tolist() == [1, 2, 3, 5, 7, 9]
    assert (sweep.forest_error < sweep.tree_error).all()
    assert sweep.tree_error[-1] < sweep.tree_error[0]
    assert sweep.correlation[-1] > sweep.correlation[0]


def test_one_predictor_leaves_no_m_to_choose():
    with pytest.raises(InputError, match="two predictors"):
        sweep_m(dataset(np.arange(9), np.arange(9)), 5, FOREST_RULES, np.random.default_rng(0))
