"""What the KNN lesson says of its figures."""

import re
from dataclasses import replace

import numpy as np
import pytest

from engine import knn
from engine.data.dataset import Dataset, Variable
from engine.errors import InputError
from engine.knn.distance import Metric
from engine.knn.votes import Voters
from tests.claims.stepping import each_step, samples
from tests.driving import scene_of
from tests.engine.making import dataset


def pressed(scene, keys):
    for key in keys.split():
        scene = scene.pressed(key)
    return scene


def test_one_voter_is_always_certain_and_many_estimate_the_chances_better():
    def gap(k):
        gaps = []
        for scene in samples("knn:vote", k=k, n=60, strip=False):
            for up in np.linspace(0.1, 0.9, 9):
                here, figure = scene.pointed(0.42, up), scene.figure
                true = figure.world.probabilities(figure.plane.row_at(here.view.cursor)[None])[0]
                winner = figure.train.target.levels.index(here.fact("winner"))
                gaps.append((here.fact("share") - true[winner]) ** 2)
                assert k > 1 or here.fact("share") == 1
        return np.mean(gaps)

    assert gap(5) < gap(1) / 2


@pytest.mark.parametrize("data", ["bends", "line", "xor", "three"])
def test_k_of_one_has_no_training_error_and_test_error_is_usually_a_u(data):
    turned = []
    for scene in samples("knn:boundary", 6, data=data):
        test = each_step(scene, "test_error")
        assert each_step(scene, "k")[-1] == 1
        assert each_step(scene, "train_error")[-1] == 0
        assert test[-1] > scene.fact("bayes_error")
        turned.append(0 < test.argmin() < len(test) - 1)
    assert np.mean(turned) > 0.6


def test_a_stray_point_wins_an_island_with_one_voter_and_is_outvoted_by_many():
    for scene in samples("knn:edit"):
        added = scene.pressed("a")
        place = added.figure.plane.row_at(added.view.cursor)[None]
        assert added.figure._predict(place) == 0
        assert added.refitted(k=15).figure._predict(place) == 1


def test_knn_changes_only_where_the_new_point_votes_but_a_tree_may_change_anywhere():
    def changes_elsewhere(scene):
        figure, grid = scene.figure, scene.figure.plane.grid(30, 20)
        rows = figure._edited.rows
        votes = np.array([rows.n - 1 in Voters.of(rows, at, 5, False).rows for at in grid])
        return (figure._predict(grid) != figure._predict(grid, edited=False))[~votes].any()

    assert not any(changes_elsewhere(s.pressed("a")) for s in samples("knn:edit", k=5))
    assert any(changes_elsewhere(s.pressed("a")) for s in samples("knn:edit", method="tree"))


def test_two_equal_points_that_disagree_give_k_of_one_a_training_error():
    for scene in samples("knn:edit", 3):
        assert pressed(scene, "a right v a y").fact("train_error") == 0
        assert pressed(scene, "a v a").fact("train_error") == pytest.approx(1 / 62)


def test_taking_out_or_undoing_an_added_point_restores_the_map():
    scene = scene_of("knn:edit")
    assert scene.pressed("a").fact("changed") > 0
    assert pressed(scene, "a y").fact("changed") == 0
    assert pressed(scene, "a u").figure == scene.figure


@pytest.mark.parametrize(
    "edit", ["", "0.5 0.5 add", "0.5 0.5 add pink", "nan 0 remove", "2 0 remove"]
)
def test_an_unreadable_edit_is_named(edit):
    with pytest.raises(InputError, match="Write the edit"):
        scene_of("knn:edit").refitted(edits=(edit,)).fact("changed")


def test_an_odd_k_prevents_ties_only_with_two_classes():
    for scene in samples("knn:ties"):
        assert scene.fact("tied_share") > 0
        two = scene.refitted(data="bends")
        assert [two.refitted(k=k).fact("tied_share") > 0 for k in (3, 4, 5)] == [False, True, False]


def test_equally_near_rows_share_the_last_vote():
    for scene in samples("knn:edit", 3):
        figure = pressed(scene, "a v a").figure
        rows = figure._edited.rows
        assert knn.class_shares(rows, rows.x[-1:], 1).tolist() == [[0.5, 0.5]]


def test_a_change_of_units_hurts_knn_unless_it_standardises():
    for scene in samples("knn:units"):
        raw = each_step(scene, "test_error")
        assert raw[-1] > 1.4 * raw[0]
        assert np.ptp(each_step(scene.refitted(standardise=True), "test_error")) == 0


def test_useless_predictors_scatter_the_voters_and_raise_the_error():
    for scene in samples("knn:dimensions"):
        error, kept = each_step(scene, "test_error"), each_step(scene, "kept")
        assert error[-1] > 1.4 * error[0]
        assert kept[0] == 7 and kept[-1] <= 3


def test_a_tie_goes_to_the_class_that_the_bars_list_first():
    scene = scene_of("knn:ties").refitted(k=4)
    figure, winners = scene.figure, set()
    for cursor in np.random.default_rng(0).random((300, 2)).tolist():
        here = scene.pointed(*cursor)
        shares = knn.class_shares(figure.train, figure.plane.row_at(here.view.cursor)[None], 4)[0]
        if shares.tolist() == [0, 0.5, 0.5]:
            winners.add(here.fact("winner"))
    assert figure.train.target.levels == ("blue", "orange", "green")
    assert winners == {"orange"}


@pytest.mark.parametrize("page", ["knn:vote", "knn:boundary"])
def test_a_caption_says_when_rows_share_votes(page):
    scene = scene_of(page)
    rows = dataset([[0, 0], [0, 2], [2, 0], [2, 2]] * 10, [0, 0, 0, 1] * 10, classes=2)
    caption = replace(scene.figure, data=rows, **{"k": 5} if page == "knn:vote" else {}).caption(
        replace(scene.view, cursor=(0.1, 0.9))
    )
    assert re.search(r"[123]0 equally near rows share the last \d+ votes", caption)


def test_more_voters_come_from_further_away():
    for scene in samples("knn:vote", 3):
        figure, at = scene.figure, np.array([5.0, 5.0])
        reach = [Voters.of(figure.train, at, k, False).distances[-1] for k in (1, 5, 15)]
        assert reach == sorted(set(reach))


def test_whole_numbers_often_tie_for_the_last_vote_and_the_votes_still_make_k():
    settings = {"data": "bends", "ties": False, "strip": True, "whole": True, "n": 24, "k": 3}
    scenes = [scene.pointed(0.5, 0.5) for scene in samples("knn:ties", 20, seed=37, **settings)]
    assert scenes[0].fact("sharing") == 3
    assert np.mean([scene.fact("sharing") > 0 for scene in scenes]) > 0.25
    for scene in scenes:
        votes = Voters.of(scene.figure.train, np.array([5.0, 5.0]), 3, False).votes
        assert votes.sum() == pytest.approx(3)


def test_a_different_label_adds_what_a_standardised_number_adds_on_average():
    x = np.random.default_rng(0).exponential(50, size=(40, 1))
    metric = Metric.of(dataset(x, np.zeros(40)), standardise=True)
    assert np.mean([metric.distances(row, x) ** 2 for row in x]) == pytest.approx(2)


def test_a_gap_takes_the_median_a_label_adds_two_and_a_zero_or_one_adds_one():
    features = (Variable("age"), Variable("town", ("Hull", "Leeds", "York")), Variable("member"))
    x = np.array([[-1.0, 0, 0], [0, 1, 0], [50, 2, 1]])
    train, ann = Dataset(x, np.zeros(3), features, Variable("y")), np.array([3.0, 1, 0])
    others = np.array([[np.nan, 2, 0], [np.nan, 0, 0], [3, 1, 1]])
    assert Metric.of(train, False).distances(ann, others) ** 2 == pytest.approx([11, 11, 1])
    assert Metric.of(train, True).distances(ann, others)[2] == 1
