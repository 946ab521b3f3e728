"""The training rows as a search wants them: equal rows merged into one place, in boxes."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Matrix
from engine.data.dataset import Dataset
from engine.knn.boxes import Boxes, pack
from engine.knn.distance import Metric


@dataclass(frozen=True, eq=False)
class Places:
    """Whole-number predictors can put thousands of rows in one place, all tied."""

    metric: Metric
    boxes: Boxes
    columns: Matrix
    """(p, places), in the boxes' order."""
    rows: Indices
    """How many rows each place has."""
    totals: Matrix
    """(places, classes): its rows of each class. For regression (places, 1): the sum of their y."""

    @classmethod
    def of(cls, train: Dataset, standardise: bool) -> "Places":
        train = train.rows(train.standard_order())
        metric = Metric.of(train, standardise)
        points = metric.points(train.x)
        new = np.append(True, (points[1:] != points[:-1]).any(axis=1))
        points, place = points[new], new.cumsum() - 1
        if train.classes:
            cells = place * train.classes + train.labels
            totals = np.bincount(cells, np.ones(train.n), len(points) * train.classes)
        else:
            totals = np.bincount(place, train.y)
        boxes = pack(points, metric.cap)
        return cls(
            metric,
            boxes,
            np.ascontiguousarray(points.take(boxes.order, axis=0).T),
            np.bincount(place)[boxes.order],
            totals.reshape(len(points), -1).take(boxes.order, axis=0).astype(np.float64),
        )
