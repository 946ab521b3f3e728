"""What the lesson on pruning says of its figures."""

import numpy as np
import pytest

from engine.trees.costs import least_loss_by_size
from tests.claims.stepping import each_step, samples
from tests.driving import scene_of
from tui.draw.canvas import Pane
from tui.draw.palette import plain
from tui.figures.core.scene import render


@pytest.mark.parametrize("resamples", range(6))
def test_the_best_tree_is_neither_the_smallest_nor_the_largest(resamples):
    scene = scene_of("pruning:overfit", resamples)
    assert 0 < scene.fact("best_step") < scene.figure.steps - 1
    assert (np.diff(each_step(scene, "train_error")) < 0).all()
    assert scene.pressed("end").fact("train_error") == 0


@pytest.mark.parametrize("resamples", range(12))
def test_a_weak_first_split_has_a_strong_one_beneath_it(resamples):
    scene = scene_of("pruning:short-sighted", resamples)
    assert scene.at(1).fact("drop") < 0.03 * scene.at(0).fact("rss")
    assert scene.at(2).fact("drop") > 3 * scene.at(1).fact("drop")
    assert scene.pressed("end").fact("rss") < 0.1 * scene.at(0).fact("rss")


def test_the_last_split_of_the_blocks_usually_fits_only_noise():
    ends = [scene.pressed("end") for scene in samples("pruning:short-sighted", 12)]
    noise = [end.fact("drop") < 0.01 * end.at(0).fact("rss") for end in ends]
    assert noise[0]
    assert sum(noise) >= 9


@pytest.mark.parametrize("resamples", range(4))
def test_the_roots_strength_is_its_saving_for_each_extra_leaf(resamples):
    full = scene_of("pruning:weakest-link", resamples)
    saved = full.pressed("end").fact("loss") - full.fact("loss")
    assert full.fact("root_strength") == pytest.approx(saved / (full.fact("leaves") - 1))


@pytest.mark.parametrize("resamples", range(4))
def test_a_rising_price_takes_the_whole_tree_down_to_its_root(resamples):
    scene = scene_of("pruning:price", resamples)
    leaves, losses = each_step(scene, "leaves"), least_loss_by_size(scene.figure.tree)
    assert (leaves[0], leaves[-1]) == (len(losses), 1)
    costs = losses + each_step(scene, "alpha")[:, None] * np.arange(1, len(losses) + 1)
    assert (costs.argmin(axis=1) + 1 == leaves).all()


@pytest.mark.parametrize("resamples", range(4))
@pytest.mark.parametrize("grown", [7, 20])
def test_at_each_prune_the_two_trees_tie_and_the_new_one_is_nested(resamples, grown):
    scene = scene_of("pruning:weakest-link", resamples).changed({"max_leaves": grown})
    pruning = scene.figure.pruning
    for i in range(1, len(pruning.alpha)):
        old, new = scene.at(2 * i - 1), scene.at(2 * i)
        cost = old.fact("loss") + old.fact("strength") * old.fact("leaves")
        assert cost == pytest.approx(new.fact("cost"))
        assert not (pruning.is_open(i) & ~pruning.is_open(i - 1)).any()


def test_the_smallest_saving_is_not_the_weakest_link_and_is_not_pruned():
    trap = scene_of("pruning:guess").changed({"step": "smallest_step"})
    assert not trap.fact("is_weakest")
    assert trap.pressed("c").fact("prunes") == 0


@pytest.mark.parametrize("resamples", range(4))
def test_naming_each_weakest_link_leads_down_to_the_root(resamples):
    scene = scene_of("pruning:guess", resamples)
    tree, alphas = scene.figure.tree, scene.figure.pruning.alpha
    assert scene.figure.pruning.strengths(0)[0] == pytest.approx(
        tree.drop(tree.loss)[tree.splits].mean()
    )
    for alpha in alphas[1:]:
        scene = scene.changed({"step": "weakest_step"})
        assert scene.fact("strength") == pytest.approx(alpha)
        scene = scene.pressed("c")
    assert set(scene.figure.actions(scene.view)) == {"u"}


@pytest.mark.parametrize("resamples", range(4))
@pytest.mark.parametrize("grown", [5, 20])
def test_a_prune_strengthens_the_links_above_it_and_changes_no_other(resamples, grown):
    figure = scene_of("pruning:weakest-link", resamples).changed({"max_leaves": grown}).figure
    pruning = figure.pruning
    for i in range(1, len(pruning.alpha) - 1):
        rise = pruning.strengths(i) - pruning.strengths(i - 1)
        above = {n for cut in pruning.weakest(i - 1) for n in figure.tree.path_to(cut)[:-1]}
        assert set(np.flatnonzero(rise > 1e-9)) == above
        assert np.nanmin(rise) > -1e-9


def test_the_picture_shows_each_new_strength_beside_the_old():
    shown = "".join(plain(render(scene_of("pruning:weakest-link").at(2), Pane(78, 15)).canvas))
    assert "6.50→9.21" in shown
    assert "32.2→41.7" in shown


def test_the_opening_sample_skips_a_size_and_others_vary():
    skipped = [scene_of("pruning:skips", resamples).fact("skipped") for resamples in range(12)]
    assert skipped[0] == 1
    assert 0 in skipped
    assert set(each_step(scene_of("pruning:skips"), "leaves")) == {3, 1}
