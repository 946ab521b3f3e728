"""Scores, ROC and precision-recall, against their definitions and scikit-learn."""

import numpy as np
import pytest
from sklearn import metrics

from engine.assessment.roc import Counts, Roc
from engine.assessment.scores import Decision, Scores, guess, held_out_guess
from engine.assessment.validation import held_out_predictions
from tests.engine.making import dataset


def ranked(seed):
    rng = np.random.default_rng(seed)
    chances = rng.integers(0, 8, size=40) / 7  # Ties on purpose.
    return rng.random(40) < 0.2 + 0.6 * chances, chances


@pytest.mark.parametrize("seed", range(10))
def test_the_auc_is_the_share_of_pairs_in_the_right_order_and_a_tie_is_a_half(seed):
    is_positive, chances = ranked(seed)
    gaps = chances[is_positive][:, None] - chances[~is_positive]
    assert Roc.of(is_positive, chances).auc == pytest.approx(
        (gaps > 0).mean() + (gaps == 0).mean() / 2
    )


@pytest.mark.parametrize("seed", range(10))
def test_the_curves_are_scikit_learns(seed):
    truth, chances = ranked(seed)
    roc = Roc.of(truth, chances)
    ours = np.array([roc.false_positive_rate, roc.recall, roc.thresholds])
    assert ours == pytest.approx(
        np.array(metrics.roc_curve(truth, chances, drop_intermediate=False))
    )
    assert roc.precision[:0:-1] == pytest.approx(
        metrics.precision_recall_curve(truth, chances)[0][:-1]
    )
    average_precision = np.diff(roc.recall) @ roc.precision[1:]
    assert average_precision == pytest.approx(metrics.average_precision_score(truth, chances))


@pytest.mark.parametrize("threshold", [0, 0.2, 3 / 7, 1, 1.5])
@pytest.mark.parametrize("positive", [0, 1])
def test_a_row_is_flagged_when_its_chance_reaches_the_threshold(threshold, positive):
    truth, chances = ranked(0)
    estimates = np.array([1 - chances, chances])[:: 1 if positive else -1]
    data = dataset(chances, truth == positive, 2)
    scores = Scores("test", data, estimates, guess(data, data.x), Decision(positive, threshold))
    tn, fp, fn, tp = metrics.confusion_matrix(truth, chances >= threshold).ravel()
    assert scores.counts == Roc.of(truth, chances).at(threshold) == Counts(tp, fp, fn, tn)
    assert scores.error == pytest.approx((fp + fn) / 40)
    assert scores.counts.recall == pytest.approx(tp / truth.sum())
    assert scores.counts.precision == (pytest.approx(tp / (tp + fp)) if tp + fp else None)


def test_rmse_and_r2_are_scikit_learns_and_the_baseline_is_the_training_mean():
    y, said = np.random.default_rng(0).normal(size=(2, 30))
    train, test = dataset([0, 0], [1, 3]), dataset(y, y)
    scores = Scores("test", test, said[None], guess(train, test.x))
    assert scores.rmse == pytest.approx(metrics.root_mean_squared_error(y, said))
    assert scores.r2 == pytest.approx(metrics.r2_score(y, said))
    assert scores.baseline == pytest.approx(((y - 2) ** 2).mean())


def test_a_score_that_the_rows_cannot_give_is_none():
    level, one_class = dataset([1, 2, 3], [0.1] * 3), dataset([1, 2], [1, 1], 2)
    assert Scores("test", level, np.zeros((1, 3)), np.zeros((1, 3))).r2 is None
    assert Scores("test", one_class, np.eye(2), np.eye(2)).auc is None


@pytest.mark.parametrize("classes", [0, 3])
def test_a_held_out_guess_comes_from_the_other_folds(classes):
    data, folds = dataset(range(20), np.arange(20) ** 2 % 7 % 3, classes), np.arange(20) % 3
    assert held_out_guess(data, folds) == pytest.approx(held_out_predictions(data, folds, guess))
