from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from engine import work
from engine.errors import InputError
from engine.trees.choosing import choose_alpha
from engine.trees.cuts import tree_from_cuts
from engine.trees.growth import Rules, grow
from engine.trees.pruning import prune
from tests.engine.trees.definitions import assert_greedy, assert_same_splits
from tests.engine.trees.examples import FULL, TASKS, gappy, mixed, smooth, table

seeds = st.integers(0, 10**6)


@pytest.mark.parametrize(("classes", "criterion"), TASKS)
@pytest.mark.parametrize("min_leaf", [1, 3, 8])
@pytest.mark.parametrize("seed", range(3))
def test_every_split_is_the_best_permitted(classes, criterion, min_leaf, seed):
    data, rules = mixed(seed, classes=classes), Rules(criterion, 4, min_leaf)
    assert_greedy(grow(data, rules), data, rules)


@pytest.mark.parametrize(("classes", "criterion"), TASKS)
def test_pausing_to_report_never_changes_a_tree(classes, criterion, monkeypatch):
    data, rules = mixed(0, n=200, classes=classes, levels=15), Rules(criterion, 2, 2)
    whole, shares = grow(data, rules), []
    monkeypatch.setattr("engine.trees.growth.EFFORT", 1)
    with work.watched(shares.append):
        assert_same_splits(grow(data, rules), whole)
    assert len(shares) > whole.leaves
    assert shares == sorted(shares)


@given(seeds, st.sampled_from(TASKS), st.sampled_from([1, 4]))
def test_gaps_take_the_side_that_lowers_the_criterion_more(seed, task, min_leaf):
    data, rules = gappy(seed, 30, task[0]), Rules(task[1], 2, min_leaf)
    assert_greedy(grow(data, rules), data, rules)


def test_gaps_can_be_set_apart_from_every_value():
    tree = grow(table([1, 2, 3, np.nan, np.nan], [0, 0, 0, 9, 9]), FULL)
    assert tree.predict(np.array([[-1e300], [1e300], [np.nan]])).tolist() == [0, 0, 9]


@pytest.mark.parametrize(("y", "larger"), [([0, 0, 9], 0), ([0, 9, 9], 9)])
def test_a_gap_follows_the_larger_child_of_a_node_that_met_none(y, larger):
    assert grow(table([1, 2, 3], y), FULL).predict(np.array([[np.nan]])) == larger


@given(seeds, st.sampled_from(TASKS), st.sampled_from([1, 3]))
def test_the_order_of_the_rows_changes_neither_a_tree_nor_its_choice_of_alpha(seed, task, min_leaf):
    data, rules = gappy(seed, classes=task[0]), Rules(task[1], 2, min_leaf)
    data, folds = replace(data, y=data.y.round(1)), np.arange(data.n) % 3
    order = np.random.default_rng(seed).permutation(data.n)
    one, other = (
        choose_alpha(data, rules, folds),
        choose_alpha(data.rows(order), rules, folds[order]),
    )
    assert_same_splits(one.tree, other.tree)
    assert one.curve.error == pytest.approx(other.curve.error)


@given(seeds, st.sampled_from([1e-100, 1e-9, 0.1, 3.7, 1e100]), st.sampled_from([0, -7.3, 1e4]))
def test_units_never_change_a_tree_or_its_pruning(seed, scale, shift):
    data = mixed(seed)
    data = replace(data, y=data.y.round())  # Ties on purpose.
    x = data.x.copy()
    x[:, :2] = (x[:, :2] + shift) * scale
    tree, other = grow(data, FULL), grow(replace(data, x=x, y=(data.y + shift) * scale), FULL)

    assert_same_splits(tree, other)
    assert prune(other).alpha / scale**2 == pytest.approx(prune(tree).alpha)


@given(seeds, st.sampled_from(TASKS), st.integers(1, 25))
def test_max_leaves_stops_the_full_tree_after_that_many_steps(seed, task, leaves):
    data, rules = mixed(seed, classes=task[0]), Rules(task[1], 2, 1)
    limited = grow(data, replace(rules, max_leaves=leaves))
    assert_same_splits(limited, grow(data, rules).first_splits(leaves - 1))


@pytest.mark.parametrize(("classes", "criterion"), [(0, "gini"), (2, "gini"), (5, "entropy")])
def test_large_trees_agree_with_scikit_learn(classes, criterion):
    data = smooth(1, n=20_000, classes=classes)
    limits = {"min_samples_leaf": 150, "max_leaf_nodes": 40}
    peer = DecisionTreeRegressor(**limits)
    if classes:
        peer = DecisionTreeClassifier(criterion=criterion, **limits)
    tree = grow(data, Rules(criterion, 2, 150, max_leaves=40))
    assert tree.predict(data.x) == pytest.approx(peer.fit(data.x, data.y).predict(data.x))


@pytest.mark.parametrize(
    ("low", "high"),
    [(1, np.nextafter(1, 2)), (1750000009, 1750000012), (0, 5e-324), (1e308, 1.7e308)],
)
def test_a_cut_falls_above_the_lower_value_and_not_above_the_higher(low, high):
    data = table([low, low, high, high], [0, 0, 1, 1])
    tree = grow(data, FULL)
    assert low < tree.threshold[0] <= high
    assert tree.predict(data.x).tolist() == [0, 0, 1, 1]


def test_a_huge_offset_in_y_changes_no_loss():
    data = mixed(0)
    data = replace(data, y=(data.y * 8).round() / 8)
    tree, shifted = grow(data, FULL), grow(replace(data, y=data.y + 1e13), FULL)
    assert_same_splits(tree, shifted)
    assert shifted.loss == pytest.approx(tree.loss, rel=1e-12)


def test_an_outlier_does_not_blur_the_other_nodes():
    data = mixed(1)
    data.y[np.argsort(data.x[:, 0])[:2]] = 1e12, 3e12
    assert_greedy(grow(data, FULL), data, FULL)


def test_a_constant_node_is_not_split_whatever_the_rounding():
    tree = grow(table(range(14), [0.1] * 7 + [33.4] * 7), FULL)
    assert tree.loss[1:].tolist() == [0, 0]


@pytest.mark.parametrize("criterion", ["gini", "entropy", "error"])
def test_an_impure_node_is_split_even_for_no_gain(criterion):
    xor = table([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], classes=2)
    assert grow(xor, Rules(criterion, 2, 1)).predict(xor.x).tolist() == [0, 1, 1, 0]


def test_ties_go_to_the_first_column_then_the_lower_cut():
    x = np.arange(4.0)
    tree = grow(table(np.column_stack([-x * 0.1, x]), [0.3, 0.1, 0.1, 0.3]), FULL)
    assert (tree.feature[0], tree.threshold[0]) == (0, pytest.approx(-0.25))


def test_depth_is_not_limited_by_recursion():
    data = table(range(1200), np.arange(1200) % 2, classes=2)
    tree = grow(data, FULL)
    assert (tree.leaves, tree.depth.max(), tree.step.max()) == (1200, 1199, 1199)
    assert len(tree.path(data.x[-1])) == 1200
    assert prune(tree).errors(data)[[0, -1]].tolist() == [0, 0.5]


def test_a_thousand_columns_are_searched():
    x = np.random.default_rng(0).normal(size=(300, 1000))
    tree = grow(table(x, x[:, 987] > 0, classes=2))
    assert tree.feature.tolist() == [987, -1, -1]


def test_a_hundred_classes_are_told_apart():
    data = table(np.arange(500), np.arange(500) // 5, classes=100)
    tree = grow(data, FULL)
    assert (tree.leaves, data.error(tree.predict(data.x))) == (100, 0)


@pytest.mark.parametrize("data", [table([1], [5]), table([2] * 4, [1, 2, 8, 9])])
def test_rows_that_cannot_be_split_give_the_root_alone(data):
    tree = grow(data, FULL)
    assert (tree.leaves, tree.predict(data.x)[0], prune(tree).alpha.tolist()) == (1, 5, [0])


@pytest.mark.parametrize(
    "bad", [{"criterion": "gin"}, {"min_split": 0}, {"min_leaf": 0}, {"max_leaves": 0}]
)
def test_bad_rules_are_refused_by_name(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        Rules(**bad)


@pytest.mark.parametrize("size", [1e200, 1e-200])
def test_a_response_that_cannot_be_squared_is_refused(size):
    with pytest.raises(InputError, match="units"):
        grow(table([1, 2], [0, size]))


@pytest.mark.parametrize("classes", [0, 3])
def test_the_greedy_cuts_made_by_hand_give_the_greedy_tree(classes):
    data = smooth(0, classes=classes)
    grown = grow(data, Rules(max_leaves=6))
    number, cuts = {0: 0}, []
    for i, node in enumerate(sorted(grown.splits, key=lambda node: grown.step[node])):
        cuts.append((number[node], grown.feature[node], grown.threshold[node]))
        number |= {grown.left[node]: 2 * i + 1, grown.right[node]: 2 * i + 2}
    by_hand = tree_from_cuts(data, cuts)

    same_nodes = [number[node] for node in range(len(number))]
    for name in ("n", "loss", "impurity", "prediction", "step", "depth"):
        assert getattr(by_hand, name)[same_nodes] == pytest.approx(getattr(grown, name))


def test_cuts_by_hand_keep_the_order_they_were_made_in():
    data = table(range(6), [0, 1, 10, 50, 90, 99])
    tree = tree_from_cuts(data, [(0, 0, 1.5), (1, 0, 0.5), (2, 0, 3.5)])
    assert tree.step.tolist() == [1, 2, 3, 0, 0, 0, 0]
    assert tree.first_splits(2).predict(data.x).tolist() == [0, 1] + [62.25] * 4


@pytest.mark.parametrize(
    ("cuts", "words"),
    [([(0, 0, 99)], "no rows"), ([(0, 0, 0), (0, 1, 2)], "not a leaf"), ([(0, 2, 1)], "qualit")],
)
def test_impossible_cuts_by_hand_are_refused(cuts, words):
    with pytest.raises(InputError, match=words):
        tree_from_cuts(mixed(0), cuts)
