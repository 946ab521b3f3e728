"""Splits on qualitative predictors."""

import numpy as np
import pytest

from engine.data.dataset import UNSEEN
from engine.trees.growth import Rules, grow
from tests.engine.trees.definitions import assert_greedy
from tests.engine.trees.examples import FULL, table

STUMP = Rules(min_split=2, min_leaf=1, max_leaves=2)


def sides(tree, node=0):
    return [side.tolist() for side in tree.levels(node)]


@pytest.mark.parametrize("classes", [0, 2])
def test_the_only_permitted_grouping_is_found_though_it_is_out_of_order(classes):
    codes = [0] * 3 + [1] * 6 + [2] * 3
    data = table(codes, [0] * 5 + [1] * 7, classes, {0: 3})
    assert sides(grow(data, Rules(min_split=2, min_leaf=5))) == [[0, 2], [1]]


@pytest.mark.parametrize(("classes", "min_leaf"), [(0, 20), (2, 20), (4, 1)])
def test_twelve_levels_get_their_best_grouping(classes, min_leaf):
    rng = np.random.default_rng(classes)
    y = rng.integers(classes, size=44) if classes else rng.normal(size=44)
    data = table(rng.permutation(44) % 12, y, classes, {0: 12})
    rules = Rules(min_split=44, min_leaf=min_leaf)
    assert_greedy(grow(data, rules), data, rules)


@pytest.mark.parametrize("classes", [0, 2, 5])
def test_a_thousand_levels_are_sorted_into_their_true_groups(classes):
    rng = np.random.default_rng(0)
    group, codes = rng.integers(classes or 7, size=1000), rng.permutation(3000) % 1000
    data = table(codes, group[codes], classes, {0: 1000})
    tree = grow(data, FULL)
    assert (tree.leaves, data.error(tree.predict(data.x))) == (classes or 7, 0)


def test_many_levels_of_many_classes_are_split_along_their_main_contrast():
    # Class 0 is the commonest, but says nothing: even levels add class 1, and odd ones class 2.
    codes = np.repeat(np.arange(20), 5)
    y = np.where(np.arange(100) % 5 < 3, 0, 1 + codes % 2)
    assert sides(grow(table(codes, y, 3, {0: 20}), STUMP))[0] == list(range(0, 20, 2))


def test_the_first_label_goes_left_even_with_the_highest_mean():
    tree = grow(table([1, 1, 2, 3], [9, 9, 0, 8], levels={0: 4}), STUMP)
    assert sides(tree) == [[1, 3], [2]]
    assert np.isnan(tree.threshold[0])


@pytest.mark.parametrize(("codes", "larger"), [([1, 3, 3], 3), ([1, 1, 3], 1), ([1, 3], 1)])
def test_a_level_that_the_node_never_saw_follows_the_larger_child(codes, larger):
    tree = grow(table(codes, codes, levels={0: 5}), FULL)
    assert tree.predict(np.array([[UNSEEN], [0.0], [2], [4]])).tolist() == [larger] * 4
