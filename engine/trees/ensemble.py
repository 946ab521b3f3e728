"""What forests and boosting share: many trees' predictions, a batch at a time."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix, Vector
from engine.errors import InputError
from engine.trees.batches import batches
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
    for batch in batches(len(trees), len(x)):
        work.report(batch.start / len(trees))
        which, rows = np.indices((len(batch), len(x))).reshape(2, -1)
        predictions = predict_pairs(trees[batch.start : batch.stop], x, which, rows)
        yield from predictions.reshape(len(batch), len(x))
