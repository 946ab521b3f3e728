"""Looking for one class, the positive one. A row is flagged if its chance reaches a threshold."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Mask, Vector


@dataclass(frozen=True)
class Counts:
    """The confusion matrix. A rate with no rows to be a share of is None."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @classmethod
    def of(cls, is_positive: Mask, flagged: Mask) -> "Counts":
        neither, missed, false_alarms, found = np.bincount(2 * flagged + is_positive, minlength=4)
        return cls(int(found), int(false_alarms), int(missed), int(neither))

    @property
    def flagged(self) -> int:
        return self.true_positives + self.false_positives

    @property
    def positives(self) -> int:
        return self.true_positives + self.false_negatives

    @property
    def precision(self) -> float | None:
        """The share of the flagged rows that are positive."""
        return self.true_positives / self.flagged if self.flagged else None

    @property
    def recall(self) -> float | None:
        """The share of the positive rows that are flagged: the true positive rate."""
        return self.true_positives / self.positives if self.positives else None

    @property
    def false_positive_rate(self) -> float | None:
        negatives = self.false_positives + self.true_negatives
        return self.false_positives / negatives if negatives else None


@dataclass(frozen=True, eq=False)
class Roc:
    """The counts at every threshold, from infinity, which flags nothing, down to the least chance.

    The ROC curve is `recall` against `false_positive_rate`, and the precision-recall curve is
    `precision` against `recall`. Both classes must be present.
    """

    thresholds: Vector
    true_positives: Indices
    false_positives: Indices

    @classmethod
    def of(cls, is_positive: Mask, chances: Vector) -> "Roc":
        # Rows of equal chance are flagged together, so only the distinct chances are thresholds.
        distinct, rows = np.unique(chances, return_counts=True)
        positives = np.sort(chances[is_positive])
        flagged = np.append(0, rows[::-1].cumsum())
        found = np.append(0, len(positives) - positives.searchsorted(distinct)[::-1])
        return cls(np.append(np.inf, distinct[::-1]), found, flagged - found)

    @property
    def recall(self) -> Vector:
        return np.asarray(self.true_positives / self.true_positives[-1])

    @property
    def false_positive_rate(self) -> Vector:
        return np.asarray(self.false_positives / self.false_positives[-1])

    @property
    def precision(self) -> Vector:
        """NaN at the first threshold, where nothing is flagged."""
        found = self.true_positives[1:]
        return np.append(np.nan, found / (found + self.false_positives[1:]))

    @property
    def auc(self) -> float:
        """The area under the ROC curve: the chance that a random positive row outranks a random
        negative one, with a tie counting a half."""
        return float(np.trapezoid(self.recall, self.false_positive_rate))

    @property
    def auc_se_by_luck(self) -> float:
        """The standard deviation of the AUC when the chances are in random order, with no ties."""
        positives, negatives = float(self.true_positives[-1]), float(self.false_positives[-1])
        return float(np.sqrt((positives + negatives + 1) / (12 * positives * negatives)))

    def place(self, threshold: float) -> int:
        """The point of the curves that any threshold is at."""
        return int(np.count_nonzero(self.thresholds >= threshold)) - 1

    def at(self, threshold: float) -> Counts:
        i = self.place(threshold)
        found, false_alarms = int(self.true_positives[i]), int(self.false_positives[i])
        positives, negatives = int(self.true_positives[-1]), int(self.false_positives[-1])
        return Counts(found, false_alarms, positives - found, negatives - false_alarms)
