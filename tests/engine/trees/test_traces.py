"""A tree's scores, step by step, against the smaller trees themselves."""

import numpy as np
import pytest

from engine.trees import traces
from engine.trees.growth import grow
from engine.trees.pruning import prune
from engine.trees.rules import Rules
from tests.engine.trees.examples import mixed, table

RULES = Rules(min_split=4, min_leaf=2, max_leaves=9)


@pytest.mark.parametrize("classes", [0, 3])
def test_each_step_scores_as_the_tree_grown_that_far(classes):
    data = mixed(0, classes=classes)
    tree = grow(data, RULES)
    errors = [data.error(tree.first_splits(k).predict(data.x)) for k in range(tree.leaves)]
    assert traces.totals_by_step(tree, tree.loss) / data.n == pytest.approx(errors)
    assert traces.errors_by_size(tree, data, np.arange(1, tree.leaves + 1)) == pytest.approx(errors)
    assert traces.total_loss(tree) / data.n == pytest.approx(errors[-1])


def test_a_links_parts_give_its_strength():
    pruning = prune(grow(mixed(1), RULES))
    for i in range(len(pruning.alpha)):
        for node in np.flatnonzero(pruning.is_open(i)):
            whole, split, leaves = traces.link(pruning.tree, pruning.is_open(i), node)
            assert (whole - split) / (leaves - 1) == pytest.approx(pruning.strengths(i)[node])


def test_a_guess_costs_the_variance_plus_its_squared_distance_from_the_mean():
    guesses, errors = traces.errors_of_guesses(table([0, 1], [1, 5]), np.array([-1.0, 0.0, 2.0]))
    assert (guesses.tolist(), errors.tolist()) == ([1, 3, 7], [8, 4, 20])


@pytest.mark.parametrize("classes", [0, 3])
def test_a_leafs_error_is_that_of_its_prediction_on_its_rows(classes):
    data = mixed(0, classes=classes)
    tree = grow(data, Rules(max_leaves=5))
    leaves = tree.apply(data.x)
    for leaf in np.unique(leaves):
        rows = data.rows(leaves == leaf)
        assert traces.node_errors(tree)[leaf] == pytest.approx(rows.error(tree.predict(rows.x)))


@pytest.mark.parametrize("splits", [0, 2, 9])
def test_the_first_splits_save_the_roots_rss_less_what_they_leave(splits):
    data = mixed(0)
    tree = grow(data, Rules(max_leaves=5))
    left = ((data.y - tree.first_splits(splits).predict(data.x)) ** 2).sum()
    assert traces.saved_after(tree, splits) == pytest.approx(data.n * data.y.var() - left, abs=1e-6)


@pytest.mark.parametrize("alpha", [0, 3, 40, 1e6])
def test_the_cost_at_a_price_is_the_least_of_any_subtree(alpha):
    pruning = prune(grow(mixed(0), Rules()))
    assert pruning.cost(alpha) == pytest.approx((pruning.loss + alpha * pruning.leaves).min())
