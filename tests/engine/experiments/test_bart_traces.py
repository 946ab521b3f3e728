"""The records of BART's sampler agree with the sampler, and with their definitions."""

import numpy as np
import pytest
from scipy import stats

from engine.data.worlds import CURVES
from engine.ensembles.bart import sample_bart
from engine.ensembles.bart.chain import Chain
from engine.experiments.bart_draws import Draws
from engine.experiments.bart_turns import Walk, take_turns

WORLD = CURVES["curved"]


def rows(seed, n=40):
    return WORLD.sample(n, np.random.default_rng([seed, 1]))


@pytest.mark.parametrize("seed", range(5))
def test_turns_and_walks_are_the_sampler_s_own_sweeps(seed):
    data, x = rows(seed), np.append(WORLD.grid, [-1, 2])
    chain = Chain(data, np.random.default_rng(seed), 3)
    turns = take_turns(data, np.random.default_rng(seed), 3, 30)
    walk = Walk.of(data, np.random.default_rng(seed), 3, 30)
    for sweep, turn in enumerate(turns[2::3], 1):
        chain.sweep()
        fit = chain.centre + sum(chain.tree(b).predict(x[:, None]) for b in range(3))
        assert turn.after.fit(x) == pytest.approx(fit)
        assert walk.fit(sweep, x) == pytest.approx(fit)
        assert walk.errors[sweep] == pytest.approx(data.error(chain.fitted))


@pytest.mark.parametrize("seed", range(5))
def test_a_turn_makes_just_the_change_that_it_says_was_proposed(seed):
    data = rows(seed)
    for turn in take_turns(data, np.random.default_rng(seed), 3, 100):
        x, before, after = data.x[:, 0], turn.before.trees[turn.b], turn.after.trees[turn.b]
        assert turn.partial == pytest.approx(turn.after.residuals() + after(x))
        assert after.cuts == pytest.approx((turn.proposal if turn.taken else before).cuts)
        if turn.proposal:
            added = {"grow": 1, "prune": -1, "change": 0}[turn.move]
            assert len(turn.proposal.cuts) == len(before.cuts) + added
            assert turn.span[0] < (turn.new_cut or turn.old_cut) < turn.span[1]
            leaf = turn.proposal.leaf(x)
            leaves = [turn.partial[leaf == i] for i in set(leaf)]
            assert turn.rss[1] == pytest.approx(sum(y.var() * y.size for y in leaves))


def test_draws_are_scored_as_fresh_rows_would_score_them():
    data, rng = rows(0), np.random.default_rng(0)
    draws = Draws(WORLD, data, sample_bart(data, rng, 20, 50, 100))
    fresh = WORLD.sample(20_000, rng)
    assert draws.mean_error[-1] == pytest.approx(fresh.error(draws.model.mean(fresh.x)), rel=0.04)
    ten = draws.each[:10]
    assert draws.beaten(10) == sum(WORLD.test_mse(ten) > WORLD.test_mse(ten.mean(axis=0)))
    assert draws.closest == np.argmin([data.error(one) for one in draws.model.draws(data.x)])
    low, high = draws.model.interval(fresh.x, 0.9)
    inside = np.mean((low <= fresh.y) & (fresh.y <= high))
    assert draws.holds_rows(draws.for_f) == pytest.approx(inside, abs=0.015)
    around_f = WORLD.f(WORLD.grid) + np.array([[-1], [1]])
    assert draws.holds_f(around_f) == 1
    assert draws.holds_rows(around_f) == pytest.approx(1 - 2 * stats.norm.sf(1))
