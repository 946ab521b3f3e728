"""Held-out scores and tampered predictors, against their definitions."""

import numpy as np
import pytest

from engine import knn
from engine.assessment.validation import CvCurve, FoldScores, make_folds
from engine.data.worlds import CURVES, MIXTURES
from engine.data.worlds.normals import misnamed
from engine.experiments.knn_trials import errors_by_k, padded, stretched
from engine.experiments.scores import disagreement
from engine.experiments.splits import Splits, split_in_halves
from engine.knn.votes import Voters

ROWS = MIXTURES["three"].sample(40, np.random.default_rng(0))


def test_unequal_folds_count_by_their_rows():
    scores = FoldScores.of(np.array([1.0, 8, 3]), np.array([0, 1, 0]))
    assert (scores.each.tolist(), scores.running.tolist()) == ([2, 8], [2, 4])


def test_a_row_on_the_threshold_is_called_class_one():
    wrong = misnamed(np.array([0.0, 1.0]), np.array([False, True]), np.array([0.0, 1.0, 2.0]))
    assert wrong.tolist() == [[True, False], [False, False], [False, True]]


def test_each_split_fits_one_half_and_scores_the_other():
    rows = CURVES["curved"].sample(30, np.random.default_rng(0))
    splits, x = split_in_halves(rows, (1, 3), 4, np.random.default_rng(1)), rows.x[:, 0]
    for held, mse in zip(splits.held_out, splits.mse, strict=True):
        fits = [np.polyfit(x[~held], rows.y[~held], degree) for degree in (1, 3)]
        assert held.sum() == 15
        assert mse == pytest.approx([np.mean((np.polyval(f, x) - rows.y)[held] ** 2) for f in fits])


def test_errors_by_k_are_those_of_one_k_at_a_time():
    ks, folds = np.array([9, 4, 1]), make_folds(ROWS.n, 2)
    halves = ROWS.rows(folds == 0), ROWS.rows(folds == 1)
    each = [[b.error(knn.predict(a, b.x, k)) for k in ks] for a, b in (halves, halves[::-1])]
    assert errors_by_k(*halves, ks, True) == pytest.approx(each[0])
    assert errors_by_k(ROWS, folds, ks, True) == pytest.approx(np.mean(each, axis=0))


def test_tampering_leaves_the_other_predictors_alone():
    assert (stretched(ROWS, 1, 100).x == ROWS.x * [1, 100]).all()
    few, many = (padded(ROWS, extra, np.random.default_rng(0)) for extra in (2, 5))
    assert many.p == 7
    assert (many.x[:, :4] == few.x).all() and (few.x[:, :2] == ROWS.x).all()


def test_a_fold_on_the_level_is_not_below_it():
    scores = FoldScores.of(np.array([1.0, 2, 0, 3]), np.arange(4))
    assert scores.below(2).tolist() == [1, 1, 2, 2]


def test_the_one_se_limit_adds_the_best_candidates_own_standard_error():
    curve = CvCurve(np.array([9.0, 6, 5, 7]), np.array([4.0, 3, 1, 2]))
    assert (curve.one_se_limit(simplest_first=True), curve.one_se(simplest_first=True)) == (6, 1)


def test_each_split_has_its_own_winner():
    splits = Splits(np.zeros((2, 4), dtype=bool), np.array([[3.0, 1, 2], [5, 6, 4]]))
    assert (splits.winners.tolist(), splits.least.tolist()) == ([1, 2], [1, 4])


def test_disagreement_is_the_share_of_different_answers():
    assert disagreement(np.array([0.0, 1, 2, 1]), np.array([0.0, 2, 2, 1])) == 0.25


def test_the_nearest_three_are_among_the_nearest_seven():
    few, many = (Voters.of(ROWS, np.array([5.0, 5.0]), k) for k in (3, 7))
    assert few.in_common(many) == many.in_common(few) == 3
