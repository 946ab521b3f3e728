"""What forests and boosting share: many trees' predictions, a batch at a time."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.arrays import Indices, Matrix, Vector
from engine.errors import InputError
from engine.trees.batches import batches, run_each
from engine.trees.routes import joined
from engine.trees.tree import Tree

MAX_TREES = 100_000


def check_tree_count(trees: int) -> None:
    if not 1 <= trees <= MAX_TREES:
        raise InputError(f"The number of trees must be from 1 to {MAX_TREES:,}, not {trees:,}.")


def predict_pairs(trees: Sequence[Tree], x: Matrix, which: Indices, rows: Indices) -> Vector:
    """The prediction of tree `which[i]` for row `rows[i]` of `x`."""
    routes, roots = joined(trees)
    predictions = np.concatenate([tree.prediction for tree in trees])
    return np.asarray(predictions[routes.descend(x, rows, roots[which])])


def each_prediction(trees: Sequence[Tree], x: Matrix) -> Iterator[Vector]:
    """Each tree's predictions for `x`, in turn."""
    x = np.ascontiguousarray(x)

    def predict(batch: range) -> Matrix:
        which, rows = np.indices((len(batch), len(x))).reshape(2, -1)
        predictions = predict_pairs(trees[batch.start : batch.stop], x, which, rows)
        return predictions.reshape(len(batch), len(x))

    for predictions in run_each(predict, batches(len(trees), len(x))):
        yield from predictions
