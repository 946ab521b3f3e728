"""Looking inside a forest, against the same things worked out tree by tree."""

import numpy as np
import pytest

from engine.ensembles.averaging import chance_left_out
from engine.ensembles.by_hand import bootstrap_draws
from engine.ensembles.forest import FOREST_RULES, grow_forest
from engine.ensembles.inspecting import (
    drops_on_offer,
    first_split_tally,
    out_of_bag_so_far,
    out_of_bag_votes,
    rows_judged,
    shares,
)
from tests.engine.making import dataset


@pytest.fixture(scope="module")
def forest():
    rng = np.random.default_rng(0)
    x = rng.random((60, 4))
    return grow_forest(dataset(x, x[:, 0] + rng.random(60)), rng, 4, 2, keep_draws=True)


def test_only_trees_that_left_a_row_out_vote_on_it(forest):
    votes = out_of_bag_votes(forest)
    for b, tree in enumerate(forest.trees):
        out = forest.samples[b] == 0
        assert np.array_equal(votes[out, b], tree.predict(forest.data.x[out]))
        assert np.isnan(votes[~out, b]).all()


@pytest.mark.parametrize("rows", [10, 60])
def test_the_error_so_far_skips_rows_that_every_tree_drew(forest, rows):
    votes, y = out_of_bag_votes(forest)[:rows], forest.data.y[:rows]
    judged = ~np.isnan(votes).all(axis=1)
    error = np.mean((np.nanmean(votes[judged], axis=1) - y[judged]) ** 2)
    assert out_of_bag_so_far(forest, rows) == (judged.sum(), pytest.approx(error))


def test_the_tally_counts_roots(forest):
    roots = [tree.feature[0] for tree in forest.trees[:3]]
    assert first_split_tally(forest, 3).tolist() == [roots.count(j) for j in range(4)]


def test_each_split_makes_the_best_drop_among_those_drawn(forest):
    tree = forest.trees[1]
    for node in tree.splits:
        offers, left = drops_on_offer(forest, 1, node, FOREST_RULES), tree.left[node]
        made = tree.impurity[node] - tree.impurity[left] - tree.impurity[left + 1]
        assert offers[forest.drawn(1, node)].max() == pytest.approx(made)


def test_shares_add_up_to_one_unless_there_is_nothing_to_share():
    assert shares(np.array([1.0, 3.0])).tolist() == [0.25, 0.75]
    assert not shares(np.zeros(2)).any()


def test_a_bootstrap_misses_the_expected_share():
    drawn = bootstrap_draws(10_000, np.random.default_rng(0))
    assert 1 - len(set(drawn)) / len(drawn) == pytest.approx(chance_left_out(10_000), abs=0.01)


@pytest.mark.parametrize("trees", [1, 3])
def test_a_row_is_judged_once_any_tree_has_left_it_out(forest, trees):
    left_out = {row for b in range(trees) for row in range(60) if not forest.samples[b][row]}
    assert rows_judged(forest, trees) == len(left_out)
