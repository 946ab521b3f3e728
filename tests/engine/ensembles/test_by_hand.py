"""The sums that a learner does by hand agree with the models that are grown."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from engine.ensembles.by_hand import StumpRound, bagged, bootstrap_draws, out_of_bag
from engine.trees import squares


@pytest.mark.parametrize("seed", range(5))
def test_each_drop_is_the_rss_before_less_the_rss_after(seed):
    y, made = np.random.default_rng(seed).normal(size=9), [5, 1]
    assert squares.rss(y, made) == pytest.approx(sum(a.var() * a.size for a in np.split(y, [2, 6])))
    after = np.array([squares.rss(y, [*{*made, cut}]) for cut in range(8)])
    assert squares.drops(y, made) == pytest.approx(squares.rss(y, made) - after)


@pytest.mark.parametrize("seed", range(5))
def test_a_round_adds_a_little_of_the_best_stump(seed):
    (y, fit), x = np.random.default_rng(seed).normal(size=(2, 8)), np.arange(8)[:, None]
    stump = DecisionTreeRegressor(max_depth=1).fit(x, y - fit)
    assert StumpRound(y, fit, 0.2).new_fit == pytest.approx(fit + 0.2 * stump.predict(x))


def test_only_the_trees_that_never_drew_a_row_judge_it():
    rng = np.random.default_rng(0)
    samples = np.array([bootstrap_draws(6, rng) for _ in range(4)])
    assert out_of_bag(samples).tolist() == [[i not in one for i in range(6)] for one in samples]
    assert bagged(np.array([1.0, 2.0, 6.0]), np.array([True, False, True])) == 3.5


def test_the_games_do_not_load_numba():
    code = (
        "import sys; from tui.course.problems import algorithms, catalogue; "
        "[catalogue.make_problem(name, 0) for name in algorithms.ALGORITHMS]; "
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
