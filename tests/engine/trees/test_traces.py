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


def test_class_scores_read_along_rows_and_down_columns():
    missed, precision = traces.class_scores(np.array([[3, 1, 0], [2, 2, 0], [1, 0, 0]]))
    assert missed == pytest.approx([1 / 4, 1 / 2, 1])
    assert precision == pytest.approx([1 / 2, 2 / 3, 0])
