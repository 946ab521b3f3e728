"""Partitions, look-ahead, costs and weighted impurity, against their definitions."""

import itertools

import numpy as np
import pytest

from engine.data.worlds.checkerboard import checkerboard
from engine.errors import InputError
from engine.trees.costs import least_loss_by_size
from engine.trees.cuts import tree_from_cuts
from engine.trees.growth import Rules, grow
from engine.trees.impurity import gini, weighted
from engine.trees.lookahead import best_two_levels
from engine.trees.partitions import is_tree_shaped
from tests.engine.trees.examples import FULL, mixed, table


def square(seed, n):
    rng = np.random.default_rng(seed)
    return table(rng.random((n, 2)), rng.normal(size=n))


def test_a_pinwheel_is_not_tree_shaped_even_behind_a_clean_cut():
    boxes = [(0, 2, 2, 3), (2, 3, 1, 3), (1, 3, 0, 1), (0, 1, 0, 2), (1, 2, 1, 2), (3, 4, 0, 3)]
    assert not is_tree_shaped(np.reshape(boxes, (-1, 2, 2)))


@pytest.mark.parametrize("seed", range(5))
def test_no_two_levels_of_cuts_beat_the_look_ahead(seed):
    data = square(seed, 9)

    def least(rows, levels):
        sides = [data.x[rows, j] < s for j in range(2) for s in np.sort(data.x[rows, j])[1:]]
        splits = [least(rows[b], levels - 1) + least(rows[~b], levels - 1) for b in sides if levels]
        return min([data.y[rows].var() * len(rows), *splits])

    tree = tree_from_cuts(data, best_two_levels(data, FULL))
    assert tree.loss[tree.is_leaf].sum() == pytest.approx(least(np.arange(data.n), 2))


def test_looking_ahead_on_a_large_table_is_refused():
    with pytest.raises(InputError, match="too much work"):
        best_two_levels(square(0, 1500), FULL)


@pytest.mark.parametrize("seed", range(5))
def test_the_least_loss_of_each_size_is_the_least_over_all_subtrees(seed):
    tree, least = grow(mixed(seed), Rules(min_split=2, min_leaf=1, max_leaves=7)), {}
    for choices in itertools.product([False, True], repeat=len(tree.splits)):
        is_open = np.zeros(len(tree.n), dtype=bool)
        is_open[tree.splits] = choices
        sub = tree.subtree(is_open)
        least[sub.leaves] = min(least.get(sub.leaves, np.inf), sub.loss[sub.is_leaf].sum())
    assert least_loss_by_size(tree) == pytest.approx([least[size] for size in range(1, 8)])


def test_leaves_are_weighted_by_their_rows():
    assert weighted(gini, np.array([[75, 15], [5, 5]])) == pytest.approx(0.3)


def test_every_line_of_the_checkerboard_is_half_high():
    data = checkerboard(np.random.default_rng(0))
    high = data.y > data.y.mean()
    assert {high[column == at].mean() for column in data.x.T for at in column} == {0.5}
