"""What the lesson on boosting says about its figures."""

from dataclasses import replace

import numpy as np
import pytest

from engine.ensembles.boosting import DEFAULT_RATE
from engine.ensembles.tuning import ALWAYS_TRIED, SPLITS
from engine.trees.growth import grow
from engine.trees.rules import Rules
from tests.claims.stepping import samples
from tests.driving import scene_of

RESAMPLES = range(4)


@pytest.mark.parametrize("resamples", RESAMPLES)
def test_each_stump_shrinks_the_residuals_and_their_sum_beats_any_one(resamples):
    scene = scene_of("boosting:residuals", resamples)
    steps = [scene.at(step) for step in range(scene.figure.steps)]
    assert (np.diff([step.fact("train_error") for step in steps]) < 0).all()
    assert steps[-1].fact("test_error") < steps[1].fact("test_error")


@pytest.mark.parametrize("rate", [1.0, 0.1])
def test_starting_from_zero_makes_the_same_splits_but_has_to_climb_to_the_mean(rate):
    figure = scene_of("boosting:residuals").changed({"rate": rate}).figure
    rows, ours = figure.train, figure.boosted
    fit = np.zeros(rows.n)
    for b in range(ours.rounds):
        stump = grow(replace(rows, y=rows.y - fit), Rules(min_split=2, min_leaf=3, max_leaves=2))
        assert stump.threshold[0] == ours.tree(b).threshold[0]
        fit += rate * stump.predict(rows.x)
    still_to_climb = rows.y.mean() * (1 - rate) ** ours.rounds
    assert fit + still_to_climb == pytest.approx(ours.estimate(rows.x)[0])


def test_a_smaller_rate_usually_ends_a_little_better_and_needs_more_trees():
    gains, ratios = [], []
    for scene in samples("boosting:shrinkage", 30):
        fast, slow, slower = (
            scene.changed({"rate": rate, "step": "best_step"}) for rate in (1.0, 0.1, 0.05)
        )
        gains.append(fast.fact("test_error") - slow.fact("test_error"))
        ratios.append(slower.fact("count") / slow.fact("count"))
        assert slow.fact("count") > 2 * fast.fact("count")
    assert gains[0] > 0.05
    assert np.mean(np.array(gains) > 0) > 0.6
    assert np.median(ratios) == pytest.approx(2, abs=0.35)


@pytest.mark.parametrize("resamples", RESAMPLES)
def test_too_many_trees_overfit(resamples):
    ten = scene_of("boosting:overfit", resamples)
    last = ten.changed({"step": "last"})
    assert (ten.fact("count"), last.fact("count")) == (10, 200)
    assert last.fact("train_error") < 0.6 * ten.fact("train_error")
    assert last.fact("test_error") > 1.05 * ten.fact("test_error")


@pytest.mark.parametrize("resamples", RESAMPLES)
def test_stumps_cannot_learn_an_interaction_and_two_splits_can(resamples):
    stumps = scene_of("boosting:depth", resamples).changed({"step": "last"})
    assert stumps.fact("test_error") > 0.35
    assert stumps.pressed("j").fact("test_error") < 0.2


def test_a_sum_of_stumps_is_additive():
    model = scene_of("boosting:depth").figure.boosted
    a, b, c, d = model.scores(np.array([[2.0, 2], [8, 2], [2, 8], [8, 8]]))[0]
    assert b - a == pytest.approx(d - c)


def test_a_score_becomes_a_chance_and_each_of_three_classes_has_its_own_trees():
    scene = scene_of("boosting:classes")
    rows, model = scene.figure.train, scene.figure.boosted
    scores = model.staged_scores(rows.x)
    chances = model.chances(scores)[:, 1]
    assert chances == pytest.approx(1 / (1 + np.exp(-scores[:, 0])))
    assert chances[0] == pytest.approx(rows.y.mean())
    assert model.staged_residuals(rows) == pytest.approx(rows.y - chances)
    three = scene.changed({"data": "three"}).figure.boosted
    assert three.nodes.shape[:2] == (3, three.rounds)


@pytest.mark.parametrize("resamples", range(3))
def test_on_car_seats_stumps_do_better_and_need_more_trees(resamples):
    scene = scene_of("boosting:tuning", resamples)
    big, stumps = (scene.changed({"splits": d, "step": "best_step"}) for d in (8, 1))
    assert stumps.fact("test_error") < big.fact("test_error")
    assert stumps.fact("count") > 2 * big.fact("count")


def test_the_sizes_and_rate_that_fit_tries():
    assert [size for size in SPLITS if size <= ALWAYS_TRIED] == [1, 2, 4, 8]
    assert DEFAULT_RATE == scene_of("boosting:compare").figure.rate == 0.1


def test_no_method_wins_on_both_tables():
    scene = scene_of("boosting:compare")
    seats, salaries = (
        {score.method: score.error for score in shown.figure.comparison.scores}
        for shown in (scene, scene.pressed("d"))
    )
    assert sorted(seats, key=seats.get)[:2] == ["linear", "boost"]
    assert salaries["forest"] < salaries["boost"]
    chosen = scene.figure.comparison.scores[5].chosen
    assert min(chosen["trees"]) >= 100
    assert max(chosen["splits"]) <= 2
    for ensemble in ("bagging", "forest", "boost"):
        assert seats[ensemble] < seats["tree"]
        assert salaries[ensemble] < salaries["linear"]
