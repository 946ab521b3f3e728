import numpy as np
import pytest

from engine.trees.growth import grow
from tests.engine.trees.definitions import goes_left
from tests.engine.trees.examples import FULL, mixed


@pytest.fixture(params=[0, 3])
def grown(request):
    data = mixed(4, n=80, classes=request.param)
    return data, grow(data, FULL)


def test_parents_children_and_depths_agree(grown):
    _, tree = grown
    for children in (tree.left, tree.right):
        below = children[tree.splits]
        assert (tree.parent[below] == tree.splits).all()
        assert (below > tree.splits).all()
        assert (tree.depth[below] == tree.depth[tree.splits] + 1).all()
        assert (children[tree.is_leaf] == -1).all()
    assert (tree.parent[0], tree.depth[0], tree.leaves) == (-1, 0, tree.is_leaf.sum())


def test_each_step_splits_the_leaf_with_the_largest_drop(grown):
    _, tree = grown
    drop, leaves = tree.drop(tree.impurity), {0}
    for step in range(1, tree.leaves):
        (node,) = np.flatnonzero(tree.step == step)
        assert drop[node] == pytest.approx(max(drop[leaf] for leaf in leaves))
        leaves.remove(node)
        leaves |= {tree.left[node], tree.right[node]}


def test_a_path_follows_the_splits_from_the_root_to_the_leaf(grown):
    data, tree = grown
    for row in data.x[:20]:
        nodes = [0]
        while not tree.is_leaf[node := nodes[-1]]:
            left = goes_left(tree, node, row[tree.feature[node]])
            nodes.append(tree.left[node] if left else tree.right[node])
        assert tree.path(row) == nodes


def test_a_subtree_predicts_as_the_whole_tree_does_with_its_other_splits_closed(grown):
    data, tree = grown
    new = mixed(5, classes=data.classes).x
    for seed in range(10):
        is_open = np.random.default_rng(seed).random(len(tree.n)) < 0.85
        small = tree.subtree(is_open)
        assert (small.predict(new) == tree.prediction[tree.apply(new, is_open)]).all()
        assert sorted(small.step[small.splits]) == list(range(1, small.leaves))


def test_the_first_splits_keep_their_steps(grown):
    _, tree = grown
    for k in range(tree.leaves):
        small = tree.first_splits(k)
        assert small.step[small.splits].tolist() == [s for s in tree.step if 0 < s <= k]


def test_importance_adds_up_to_the_fall_in_impurity(grown):
    _, tree = grown
    fall = tree.impurity[0] - tree.impurity[tree.is_leaf].sum()
    assert tree.split_importance.sum() == pytest.approx(fall)


def test_a_tree_cannot_be_changed(grown):
    _, tree = grown
    with pytest.raises(AttributeError):
        tree.nodes = tree.left
