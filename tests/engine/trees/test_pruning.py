from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeRegressor

from engine.trees.growth import Rules, grow
from engine.trees.pruning import prune
from tests.engine.trees.definitions import least_loss_by_size
from tests.engine.trees.examples import FULL, TASKS, mixed, smooth, table


@st.composite
def prunings(draw):
    classes, criterion = draw(st.sampled_from(TASKS))
    data = mixed(draw(st.integers(0, 10**6)), classes=classes)
    if draw(st.booleans()):
        data.y[:] = data.y.round()  # Equally weak links on purpose.
    return prune(grow(data, Rules(criterion, 2, draw(st.integers(1, 4)))))


@given(prunings())
def test_each_subtree_is_the_smallest_minimiser_throughout_its_interval(pruning):
    sizes, losses = np.array(sorted(least_loss_by_size(pruning.tree).items())).T
    for i, (low, high) in enumerate(pairwise([*pruning.alpha, 2 * pruning.alpha[-1] + 1])):
        small = pruning.subtree(i)
        assert small.leaves == pruning.leaves[i]
        assert small.loss[small.is_leaf].sum() == pytest.approx(pruning.loss[i])
        for alpha in (low, (low + high) / 2):
            cost = losses + alpha * sizes
            smallest = (cost <= cost.min() * (1 + 1e-12)).argmax()
            assert (small.leaves, pruning.loss[i]) == pytest.approx(
                (sizes[smallest], losses[smallest])
            )
            assert pruning.at(alpha) == i


@given(prunings())
def test_subtrees_nest_and_each_step_cuts_the_weakest_links(pruning):
    assert (pruning.alpha[0], pruning.leaves[-1]) == (0, 1)
    assert (np.diff(pruning.alpha) > 0).all()
    for i, alpha in enumerate(pruning.alpha[1:]):
        is_open, strengths = pruning.is_open(i), pruning.strengths(i)
        assert (np.isnan(strengths) == ~is_open).all()
        assert np.nanmin(strengths) == pytest.approx(alpha)
        assert strengths[pruning.weakest(i)] == pytest.approx(alpha)
        is_open[pruning.weakest(i)] = False
        assert ((is_open & pruning.tree.reached(is_open)) == pruning.is_open(i + 1)).all()
    assert len(pruning.weakest(len(pruning.alpha) - 1)) == 0


@given(prunings())
def test_errors_are_those_of_each_subtrees_predictions(pruning):
    new = mixed(1, classes=len(pruning.tree.target.levels))
    errors = [new.error(pruning.subtree(i).predict(new.x)) for i in range(len(pruning.alpha))]
    assert pruning.errors(new) == pytest.approx(errors)


def test_alpha_is_scikit_learns_times_the_rows():
    data = smooth(0, n=2000)
    peer = DecisionTreeRegressor(min_samples_split=20, min_samples_leaf=7)
    path = peer.cost_complexity_pruning_path(data.x, data.y)
    assert prune(grow(data)).alpha == pytest.approx(path.ccp_alphas * data.n)


def test_links_that_tie_but_for_rounding_go_together():
    pruning = prune(grow(table(range(4), [0.1, 0.3, 10.1, 10.3]), FULL))
    assert pruning.leaves.tolist() == [4, 2, 1]
    assert pruning.alpha == pytest.approx([0, 0.02, 100])


def test_a_split_that_saves_nothing_is_gone_at_zero():
    tree = grow(table([1, 1, 2, 2, 3, 3], [0.1, 0.7, 0.3, 0.5, 5.1, 5.3]), FULL)
    assert (tree.leaves, prune(tree).leaves.tolist()) == (3, [2, 1])


def test_a_tree_with_tens_of_thousands_of_leaves_is_pruned_whole():
    data = smooth(0, n=30_000, p=2)
    pruning = prune(grow(data, FULL))
    assert pruning.leaves[[0, -1]].tolist() == [30_000, 1]
    assert pruning.errors(data) * data.n == pytest.approx(pruning.loss, abs=1e-8)
