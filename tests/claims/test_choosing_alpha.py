"""What the lesson on choosing α says of its figures."""

from collections import Counter

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from engine.trees.costs import least_loss_by_size
from tests.claims.stepping import each_step
from tests.driving import scene_of
from tui.draw.canvas import Pane
from tui.draw.palette import plain
from tui.figures.core.scene import render


def test_with_folds_dealt_in_turn_four_leaves_are_best_and_the_rule_takes_three():
    scene = scene_of("choosing-alpha:one-se")
    assert (scene.figure.choice.folds == np.arange(263) % 10).all()
    assert (scene.fact("best_leaves"), scene.fact("chosen_leaves")) == (4, 3)


def test_nothing_on_screen_names_the_rules_choice_until_it_is_found():
    scene = scene_of("choosing-alpha:one-se")
    assert scene.figure.tree.leaves == 19
    for step in range(scene.figure.steps):
        shown = "".join(plain(render(scene.at(step), Pane(78, 15)).canvas))
        assert "◆" not in shown
        assert "one-SE" not in shown


@pytest.mark.parametrize("fold", range(10))
def test_a_fold_is_pruned_at_alpha_times_its_share_of_the_rows(fold):
    scene = scene_of("choosing-alpha:folds").at(fold)
    scaled = scene.fact("alpha") * (np.arange(263) % 10 != fold).mean()
    assert scene.fact("fold_alpha") == pytest.approx(scaled)
    losses = least_loss_by_size(scene.figure.choice.fold_prunings[fold].tree)
    assert scene.fact("leaves") == 1 + (losses + scaled * np.arange(len(losses))).argmin()


def test_the_least_error_jumps_about_and_the_rule_usually_stays_at_three():
    scenes = [scene_of("choosing-alpha:one-se", resamples) for resamples in range(1, 16)]
    assert len({scene.fact("best_leaves") for scene in scenes}) >= 4
    assert Counter(scene.fact("chosen_leaves") for scene in scenes)[3] >= 12


@pytest.mark.parametrize("resamples", range(4))
def test_the_folds_grow_different_trees_that_usually_share_a_root(resamples):
    scene = scene_of("choosing-alpha:folds", resamples)
    choice = scene.figure.choice
    assert scene.fact("different") > 3
    assert sum(own.tree.threshold[0] == 4.5 for own in choice.fold_prunings) >= 8
    over_rows = np.average(each_step(scene, "fold_error"), weights=np.bincount(choice.folds))
    assert scene.fact("cv_error") == pytest.approx(over_rows)


@pytest.mark.parametrize("resamples", range(4))
def test_a_large_alpha_gives_one_size_and_a_small_one_gives_several(resamples):
    scene = scene_of("choosing-alpha:sizes", resamples)
    spread = each_step(scene, "most") - each_step(scene, "fewest")
    assert spread[:3].max() == 0
    assert spread[-3:].min() > 0
    assert np.ptp(np.bincount(scene.figure.choice.folds)) <= 1


@pytest.mark.parametrize("resamples", range(4))
def test_training_error_falls_all_the_way_while_cv_error_levels_off(resamples):
    scene = scene_of("choosing-alpha:curve", resamples)
    errors = each_step(scene, "cv_error")
    assert (np.diff(each_step(scene, "train_error")) < 0).all()
    assert errors[0] > 2 * errors.min()
    assert np.ptp(errors[3:]) < each_step(scene, "cv_se")[3:].max()


@pytest.mark.parametrize("resamples", range(3))
def test_ccp_alpha_is_where_scikit_learn_prunes(resamples):
    scene = scene_of("choosing-alpha:software", resamples)
    rows, peer = (
        scene.figure.train,
        DecisionTreeRegressor(min_samples_split=20, min_samples_leaf=7, random_state=0),
    )
    theirs = peer.cost_complexity_pruning_path(rows.x, rows.y).ccp_alphas[::-1]
    assert each_step(scene, "ccp_alpha")[:6] == pytest.approx(theirs[:6])


def test_cp_is_the_share_of_the_roots_rss_that_a_prune_gives_up():
    assert scene_of("choosing-alpha:software").at(0).fact("cp") == pytest.approx(
        1 - 115.06 / 207.15, abs=1e-4
    )
