"""The confusion matrix, and what is read from it."""

import numpy as np
import pytest

from engine.assessment.confusion import class_scores, confusion_counts
from tests.engine.trees.examples import table


def test_the_counts_have_a_row_for_each_true_class():
    data, said = table(np.arange(5), [0, 0, 0, 1, 1], classes=2), np.array([0.0, 1, 1, 1, 1])
    assert confusion_counts(data, said).tolist() == [[1, 2], [0, 2]]


def test_class_scores_read_along_rows_and_down_columns():
    missed, precision = class_scores(np.array([[3, 1, 0], [2, 2, 0], [1, 0, 0]]))
    assert missed == pytest.approx([1 / 4, 1 / 2, 1])
    assert precision == pytest.approx([1 / 2, 2 / 3, 0])
