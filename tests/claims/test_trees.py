"""What the lesson on reading a tree says of its figures."""

import math

import pytest

from tests.driving import scene_of
from tui.figures.parts.tree_words import rule_text


def test_the_hitters_tree_is_the_well_known_one():
    scene = scene_of("trees:parts")
    tree, visits = scene.figure.tree, [scene.at(step) for step in range(5)]
    assert [rule_text(tree, node) for node in tree.splits] == ["Years < 4.5", "Hits < 117.5"]
    assert [at.fact("node") for at in visits] == ["root", "leaf", "internal", "leaf", "leaf"]
    means = [at.fact("prediction") for at in visits if at.fact("node") == "leaf"]
    assert means == pytest.approx([5.107, 5.998, 6.740], abs=5e-4)


def test_the_first_leaf_is_about_165_thousand_dollars_and_the_last_five_times_that():
    scene = scene_of("trees:parts")
    low, high = (math.exp(scene.at(step).fact("prediction")) for step in (1, 4))
    assert (round(low), round(high / low)) == (165, 5)
    assert scene.pressed("r") == scene


def test_other_players_go_down_the_same_tree_and_some_arrive_sooner():
    scenes = [scene_of("trees:drop", resamples) for resamples in range(12)]
    assert len({scene.figure.tree.threshold.tobytes() for scene in scenes}) == 1
    assert len({scene.fact("questions") for scene in scenes}) > 1


def test_the_best_paid_box_has_to_be_pointed_at():
    scene = scene_of("trees:drop")
    assert math.isnan(scene.fact("pointed"))
    assert scene.pointed(0.8, 0.8).fact("pointed") == scene.fact("highest")
    assert scene.pointed(0.8, 0.2).fact("pointed") < scene.fact("highest")


@pytest.mark.parametrize("resamples", range(4))
@pytest.mark.parametrize("box", [1, 2, 3])
def test_the_bowl_is_lowest_at_the_mean(resamples, box):
    best = scene_of("trees:mean", resamples).changed({"box": box, "step": "best_step"})
    assert best.fact("guess") == pytest.approx(best.fact("mean"))


@pytest.mark.parametrize("resamples", range(12))
def test_the_four_maps_differ_and_checking_accepts_only_one(resamples):
    maps = [scene_of("trees:match", resamples).at(step).pressed("c") for step in range(4)]
    assert len({frozenset(map(str, at.figure._boxes(at.view))) for at in maps}) == 4
    accepted = [at.figure.caption(at.view).startswith("Yes") for at in maps]
    assert accepted == [step == maps[0].fact("right_step") for step in range(4)]


def test_the_pinwheel_has_no_first_cut_and_the_bricks_have_one():
    pinwheel = scene_of("trees:pinwheel")
    assert (pinwheel.fact("clean_cuts"), pinwheel.fact("drawable")) == (0, 0)
    assert pinwheel.pressed("d").fact("clean_cuts") == 1
    assert pinwheel.pressed("d").fact("drawable")
