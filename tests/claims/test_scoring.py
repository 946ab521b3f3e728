"""What the lesson on scoring says about its figures."""

import numpy as np
import pytest
from sklearn import metrics

from tests.claims.stepping import each_step, samples
from tests.driving import scene_of
from tui.figures.applied.find_buyers import THRESHOLDS
from tui.tables import bundled

SPLITS = 8
TENTH = 5


def test_the_steps_that_the_lesson_names():
    assert THRESHOLDS[[0, 2, TENTH, 10, -1]].tolist() == [0, 0.04, 0.1, 0.2, 0.5]


def test_the_model_is_about_as_accurate_as_the_baseline_and_finds_hardly_anyone():
    for scene in samples("scoring:baseline", SPLITS):
        assert bundled.load("caravan").n - scene.figure.held_out.data.n == 4822
        assert (scene.fact("buyers"), scene.fact("baseline")) == (60, pytest.approx(0.94))
        assert scene.fact("accuracy") == pytest.approx(0.94, abs=0.005)
        assert scene.fact("found") <= 3


def test_finding_half_the_buyers_beats_random_letters_but_lowers_the_accuracy():
    for scene in samples("scoring:threshold", SPLITS):
        half = scene.changed({"step": "half_step"})
        assert half.fact("found") >= 30 > half.at(half.view.step + 1).fact("found")
        assert half.fact("precision") > 2 * 0.06
        assert half.fact("accuracy") < scene.fact("accuracy") - 0.05


def test_a_lower_threshold_gains_recall_and_loses_precision():
    for scene in samples("scoring:rates", SPLITS):
        recall, precision = (each_step(scene, fact) for fact in ("recall", "precision"))
        assert (recall[0], precision[0]) == (1, 0.06)
        assert (np.diff(recall) <= 0).all()
        assert recall[2] > recall[TENTH]
        assert precision[2] < precision[TENTH]


def test_every_rate_agrees_with_a_peer():
    scene = scene_of("scoring:roc").at(TENTH)
    scores = scene.figure.held_out
    bought, chances = scores.is_positive, scores.estimates[1]
    for fact, score in [("precision", metrics.precision_score), ("recall", metrics.recall_score)]:
        assert scene.fact(fact) == pytest.approx(score(bought, chances >= 0.1))
    assert scene.fact("false_rate") == pytest.approx(np.mean(chances[~bought] >= 0.1))
    assert scene.fact("auc") == pytest.approx(metrics.roc_auc_score(bought, chances))
    pairs = np.sign(chances[bought][:, None] - chances[~bought])
    assert scene.fact("auc") == pytest.approx((1 + pairs.mean()) / 2)


@pytest.mark.parametrize("cost", [5, 10])
def test_the_cost_over_the_gain_is_a_threshold_that_earns_nearly_the_most(cost):
    profits = np.array(
        [each_step(s, "profit") for s in samples("scoring:costs", SPLITS, cost=cost)]
    )
    usual = dict(zip(THRESHOLDS.tolist(), profits.mean(axis=0), strict=True))
    assert usual[cost / 50] > max(usual.values()) - 100  # Within two buyers of the peak.
    assert usual[cost / 50] > usual[0.2 if cost == 5 else 0.1] + 100
    assert (profits[:, 0] < -1.5 * profits.max(axis=1)).all()
    assert np.abs(profits[:, -1]).max() < 150
    if cost == 5:
        assert (profits[:, TENTH] > 200).all()


def test_a_lottery_is_near_a_half_and_halving_the_chances_keeps_the_auc():
    scenes = [scene.at(TENTH) for scene in samples("scoring:roc", SPLITS)]
    lotteries = [scene.refitted(method="lottery").fact("auc") for scene in scenes]
    assert np.mean(lotteries) == pytest.approx(0.5, abs=0.04)
    for scene in scenes:
        half = scene.refitted(method="halved")
        assert 0.68 < scene.fact("auc") == pytest.approx(half.fact("auc"))
        assert half.fact("recall") < scene.fact("recall")
        assert half.fact("recall") == scene.at(10).fact("recall")
        assert half.fact("flagged") < scene.fact("flagged")
        assert scene.fact("precision") < 0.3
