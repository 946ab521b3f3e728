"""What the lesson on categories says about its figures."""

from dataclasses import replace

import numpy as np
import pytest

from engine.trees.codings import random_label
from engine.trees.growth import grow
from engine.trees.rules import Rules
from tests.driving import scene_of


def test_setting_good_shelves_apart_saves_the_most():
    scene = scene_of("categories:groups").changed({"scored": True, "step": "best_step"})
    assert scene.figure.steps == 3
    assert "{Bad, Medium} against {Good}" in scene.figure.caption(scene.view)


def test_the_best_of_all_groupings_is_one_of_four_cuts():
    every = scene_of("categories:order").changed({"step": "best_step"})
    cuts = every.changed({"by_mean": True, "step": "best_step"})
    assert (every.figure.steps, cuts.figure.steps) == (15, 4)
    assert cuts.fact("drop") == pytest.approx(every.fact("drop"))


def test_integer_codes_spend_two_splits_on_the_shelves_and_then_catch_up():
    scene = scene_of("categories:integers").changed({"coding": "integer"})
    assert scene.fact("integer") < 0.7 * scene.fact("grouped")
    assert "ShelveLoc < 1.5" in scene.figure.caption(scene.at(1).view)
    assert scene.at(4).fact("integer") > 0.98 * scene.at(4).fact("grouped")


def test_shelves_numbered_from_bad_to_good_need_only_one_cut():
    scene = scene_of("categories:groups")
    shelf, y = scene.figure.train.x[:, 0].astype(int), scene.figure.train.y
    code = np.array([0, 2, 1])[shelf]  # Bad, Good, Medium.
    left = sum(side.var() * len(side) for side in (y[code < 1.5], y[code > 1.5]))
    assert y.var() * len(y) - left == pytest.approx(scene.fact("best_drop"))


@pytest.mark.parametrize("seed", range(4))
def test_a_split_on_a_random_label_does_harm_on_new_shops(seed):
    rng = np.random.default_rng(seed)
    rows = random_label(scene_of("categories:many-levels").figure.train, 200, rng)
    stump, new = grow(rows, Rules(max_leaves=2)), replace(rows, y=rng.permutation(rows.y))
    assert new.error(stump.predict(new.x)) > 1.1 * new.y.var()


def test_one_hot_loses_nothing_on_three_levels():
    for step in range(5):
        scene = scene_of("categories:integers").at(step)
        assert scene.fact("one_hot") == pytest.approx(scene.fact("grouped"))


def test_one_hot_lags_on_years_while_integer_codes_keep_up():
    for step in range(5):
        scene = scene_of("categories:one-hot").at(step)
        assert scene.fact("one_hot") < 0.97 * scene.fact("grouped") < scene.fact("integer")


@pytest.mark.parametrize("resamples", range(6))
def test_a_random_label_climbs_to_the_top_as_it_gains_levels(resamples):
    scene = scene_of("categories:many-levels", resamples)
    assert [scene.at(step).fact("levels") for step in (0, 3, 6)] == [2, 20, 200]
    assert scene.fact("beats") <= 4
    assert 3 <= scene.at(3).fact("beats") <= 7
    assert scene.at(6).fact("beats") == scene.fact("predictors") == 10


@pytest.mark.parametrize("resamples", range(6))
@pytest.mark.parametrize(("among", "way"), [("high", "right"), ("low", "left")])
def test_gaps_join_the_side_whose_pay_is_like_theirs(resamples, among, way):
    ways = scene_of("categories:gaps", resamples).changed(
        {"gaps_among": among, "step": "best_step"}
    )
    tree = scene_of("categories:gap-tree", resamples).changed({"gaps_among": among})
    assert ways.fact("way") == tree.fact("gap_way") == way
    assert ways.fact("rss") == pytest.approx(tree.fact("rss"))


@pytest.mark.parametrize("resamples", range(6))
def test_the_split_on_hits_met_no_gap_and_80_hits_is_few(resamples):
    scene = scene_of("categories:gap-tree", resamples).at(2)
    tree = scene.figure.tree.first_splits(2)
    _, hits, leaf = tree.path([float("nan"), 80])
    assert (hits, scene.fact("feature"), leaf) == (tree.right[0], "Hits", tree.left[hits])
    assert not tree.met_missing[hits]
    assert tree.gap_goes_right(hits) == (tree.n[tree.right[hits]] > tree.n[leaf])
