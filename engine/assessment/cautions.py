"""Reasons to distrust a good score, in plain words. Each function gives none, one or more."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices, Vector
from engine.assessment.scores import LIKELIEST, Scores, decide
from engine.assessment.validation import standard_error
from engine.data.dataset import Dataset
from engine.wording import counted

GIVEN_AWAY = 0.02
"""A predictor is suspect if it leaves less than this share of the response's variation."""
_ROWS_LOOKED_AT = 5_000
_FEWEST_ROWS = 30


def about_rows(data: Dataset, folds: Indices | None, test: Dataset | None) -> list[str]:
    """Those that need no model."""
    return [*giveaways(data), *duplicates(data, folds, test)]


def left_unexplained(data: Dataset) -> Vector:
    """For each predictor, how much the response differs between neighbours in its order, as a
    share of how much it differs between any two rows. Near 1 is useless, and 0 is perfect.

    Numbers count by their ranks, so that a few wild ones cannot decide it.
    """
    # Shuffled, so that the file's own order cannot sort the rows whose x is equal.
    data = data.rows(np.random.default_rng(0).permutation(data.n)[:_ROWS_LOOKED_AT])
    order = np.argsort(data.x.T, axis=1, kind="stable")
    if data.classes:
        rows = np.bincount(data.labels)
        if data.n - rows.max() < _FEWEST_ROWS / 3:  # So few could come together by luck.
            return np.ones(data.p)
        # Even a perfect order must pass from each class to the next.
        changes = np.count_nonzero(np.diff(data.y[order]), axis=1) - (np.count_nonzero(rows) - 1)
        return np.asarray(changes / (data.n * (1 - ((rows / data.n) ** 2).sum())))
    ranks = np.sort(data.y).searchsorted(data.y)
    if data.n < _FEWEST_ROWS or not ranks.any():
        return np.ones(data.p)
    return np.asarray((np.diff(ranks[order]) ** 2).mean(axis=1) / (2 * ranks.var()))


def giveaways(data: Dataset) -> list[str]:
    return [
        f"'{data.features[j].name}' alone all but gives '{data.target.name}' away. If it is "
        "worked out from the answer, or known only afterwards, leave it out (--drop)."
        for j in np.flatnonzero(left_unexplained(data) < GIVEN_AWAY)
    ]


def duplicates(data: Dataset, folds: Indices | None, test: Dataset | None) -> list[str]:
    """With no folds, each row counts as its own, as it does out of bag."""
    said, folds = [], np.arange(data.n) if folds is None else folds
    rows, by_luck = _fingerprints(data), _fingerprints(data, np.random.default_rng(0))
    copies = _copied_across(rows, folds)
    if _too_many(copies, _copied_across(by_luck, folds), data.n):
        said.append(f"{copies:,} of {counted(data.n, 'training row')} have an exact copy that "
                    "the model learns from while they are held out.")  # fmt: skip
    if test:
        tested = _fingerprints(test)
        copies, lucky = (int(np.isin(tested, own).sum()) for own in (rows, by_luck))
        if _too_many(copies, lucky, test.n):
            said.append(f"{copies:,} of {counted(test.n, 'test row')} are also training rows.")
    advice = "If they are the same cases twice, the error looks smaller than it is."
    return [" ".join([*said, advice])] if said else []


def no_better_than_guessing(scores: Scores, who: str = "The model") -> list[str]:
    """Better means by more than one standard error of the difference, row by row."""
    gains = scores.data.losses(decide(scores.guesses)) - replace(scores, decision=LIKELIEST).losses
    if gains.mean() > standard_error(gains):
        return _flags_nothing(scores, who)
    usual = "the commonest class" if scores.data.classes else "the mean"
    said = f"{who} is not clearly better on the {scores.rows} rows than always saying {usual}."
    if not (roc := scores.roc) or roc.auc < 0.5 + 3 * roc.auc_se_by_luck:
        return [said]
    if scores.decision.threshold is not None:  # Fewer errors is then not the aim.
        return _flags_nothing(scores, who)
    return [
        f"{said} It does rank them better than chance (AUC {roc.auc:.2f}), so another "
        "threshold may make it useful (--threshold)."
    ]


def _flags_nothing(scores: Scores, who: str) -> list[str]:
    if scores.decision.threshold is None or not scores.counts or scores.counts.flagged:
        return []
    highest = scores.estimates[scores.decision.positive].max()
    return [
        f"{who} flags none of the {scores.rows} rows, since its highest probability is "
        f"{highest:.2g}. Lower the threshold (--threshold)."
    ]


def used_to_choose(models: int) -> list[str]:
    """`models` is how many have been scored on the same test rows."""
    if models < 2:
        return []
    return [
        f"{models:,} models have been scored on the same test rows. Choose by the held-out rows: "
        "the least of several test errors is partly luck, and flatters the model that it picks."
    ]


def _fingerprints(data: Dataset, shuffler: np.random.Generator | None = None) -> NDArray[np.uint64]:
    """A number for each row that only its copies share. A shuffler first mixes up each column,
    which shows how many copies a table of such values has by luck."""
    prints = np.zeros(data.n, np.uint64)
    order = np.arange(data.n) if shuffler is None else shuffler.permutation(data.n)
    for column in (*data.x.T, data.y):
        values = np.where(np.isnan(column), np.nan, column + 0.0)  # One NaN, and one zero.
        if shuffler:
            values = np.roll(values[order], shuffler.integers(data.n))
        prints = (prints ^ values.view(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        prints ^= prints >> np.uint64(29)
    return prints


def _copied_across(prints: NDArray[np.uint64], folds: Indices) -> int:
    """How many rows have a copy in another fold."""
    _, which = np.unique(prints, return_inverse=True)
    one_fold = np.empty(len(prints), np.intp)
    one_fold[which] = folds
    return int((np.bincount(which, folds != one_fold[which]) > 0)[which].sum())


def _too_many(copies: int, by_luck: int, rows: int) -> bool:
    return copies >= max(2, rows / 100) and copies > 3 * by_luck
