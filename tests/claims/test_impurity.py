"""What the lesson on classification trees says of its figures."""

from itertools import product

import numpy as np
import pytest

from engine.trees.cuts import score_cuts
from engine.trees.impurity import IMPURITIES, gini, weighted
from tests.claims.stepping import each_step
from tests.driving import scene_of


@pytest.mark.parametrize("resamples", range(4))
def test_the_trees_error_rate_is_its_mean_0_1_loss(resamples):
    scene = scene_of("impurity:vote", resamples)
    rows = scene.figure.train
    assert scene.fact("train_error") == pytest.approx(
        np.mean(scene.figure.tree.predict(rows.x) != rows.y)
    )


@pytest.mark.parametrize("measure", ["error", "gini", "entropy"])
def test_each_measure_is_zero_when_pure_and_highest_at_an_even_mix(measure):
    curve = each_step(scene_of("impurity:measures"), measure)
    assert (curve[0], curve[-1], curve.argmax()) == (0, 0, 10)


def test_the_worked_gini_and_entropy_of_one_rare_row_in_five():
    scene = scene_of("impurity:measures").at(4)
    assert (-np.log([0.2, 0.8])).round(2).tolist() == [1.61, 0.22]
    assert scene.fact("entropy") == pytest.approx(0.2 * 1.61 + 0.8 * 0.22, abs=0.005)
    assert scene.fact("gini") == pytest.approx(2 * 0.2 * 0.8)


def test_weighted_gini_falls_where_a_plain_average_seems_to_rise():
    scene = scene_of("impurity:score")
    facts = [scene.fact(name) for name in ("gini_before", "gini", "plain_gini", "error_drop")]
    assert facts == pytest.approx([0.32, 0.30, 7 / 18, 0])


def test_the_error_rate_waits_for_a_vote_to_change_and_the_others_do_not():
    scene, rare = scene_of("impurity:score"), np.arange(11)
    assert ((each_step(scene, "error_drop") > 0) == (rare > 5)).all()
    for measure in ("gini_drop", "entropy_drop"):
        assert ((each_step(scene, measure) > 0) == (rare != 2)).all()


@pytest.mark.parametrize("resamples", range(6))
def test_siblings_with_one_label_are_purer_and_correct_no_mistake(resamples):
    twins = scene_of("impurity:grow", resamples).changed({"step": "twins_step"})
    assert twins.fact("twins")
    assert twins.fact("drop") > 0
    assert twins.fact("left_error") != twins.fact("right_error")
    assert twins.fact("train_error") == twins.pressed("left").fact("train_error")


def test_entropy_gives_most_rows_the_same_label_and_the_error_rate_wastes_splits():
    alike = []
    for resamples in range(6):
        scene = scene_of("impurity:grow", resamples)
        x, trees = (
            scene.figure.train.x,
            [scene.changed({"criterion": c}).figure.tree for c in ("gini", "entropy", "error")],
        )
        alike.append(np.mean(trees[0].predict(x) == trees[1].predict(x)))
        assert (trees[2].drop(trees[2].loss)[trees[2].splits] == 0).mean() > 0.5
    assert min(alike) > 0.9


@pytest.mark.parametrize("resamples", range(4))
def test_splits_that_save_no_errors_are_gone_before_the_first_step(resamples):
    scene = scene_of("impurity:prune", resamples)
    tree = scene.figure.tree
    assert scene.fact("leaves") < tree.leaves
    assert scene.fact("loss") == tree.loss[tree.is_leaf].sum()


@pytest.mark.parametrize("resamples", range(4))
def test_two_leaves_miss_every_chinstrap(resamples):
    scene = scene_of("impurity:confusion", resamples)
    assert [scene.fact(name) for name in ("leaves", "rarest", "rarest_error")] == [
        2,
        "Chinstrap",
        1,
    ]
    assert scene.fact("cv_error") < 0.3


@pytest.mark.parametrize("resamples", range(4))
def test_a_third_leaf_finds_most_chinstraps(resamples):
    scene = scene_of("impurity:confusion", resamples).at(2)
    rows, choice = scene.figure.train, scene.figure.choice
    called = choice.held_out(len(choice.tested) - 3) == rows.target.levels.index("Chinstrap")
    assert scene.fact("rarest_error") < 0.5
    assert scene.fact("rarest_precision") == pytest.approx(np.mean(rows.y[called] == 1))


@pytest.mark.parametrize("resamples", range(4))
@pytest.mark.parametrize("order", [1, -1])
def test_when_no_cut_saves_anything_the_first_predictors_lowest_cut_is_made(resamples, order):
    names = ["bill_length_mm", "bill_depth_mm"][::order]
    scene = scene_of("impurity:ties", resamples).changed({"features": names, "step": "idle_step"})
    assert (scene.fact("drop"), scene.fact("feature")) == (0, names[0])
    tree, rows = scene.figure.tree, scene.figure.train
    (node,) = np.flatnonzero(tree.step == scene.view.step)
    inside = rows.rows(tree.apply(rows.x, tree.step < scene.view.step) == node)
    assert tree.threshold[node] == score_cuts(inside, 0, scene.figure.rules).s[0]


def test_gini_prefers_the_split_with_a_pure_leaf():
    splits = np.array([[[20, 0], [20, 40]], [[30, 10], [10, 30]]])
    assert [weighted(gini, leaves) for leaves in splits] == pytest.approx([1 / 3, 3 / 8])


def test_the_most_impure_box_of_four_classes_is_an_even_mix():
    mixes = np.array([mix for mix in product(range(21), repeat=4) if sum(mix) == 20])
    errors = IMPURITIES["error"](mixes)
    assert (errors.max(), mixes[errors.argmax()].tolist()) == (0.75, [5, 5, 5, 5])
