"""For a large table: ruling out most rows before any exact distance is worked out.

|a − b|² = |a|² − 2a·b + |b|² is one fast matrix product, but it loses digits. So it only draws up a
shortlist, with a margin wide enough for its rounding, and never decides who is a neighbour.
"""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Indices, Matrix
from engine.knn.distance import Axis, OneHot, Term

FEW_LEVELS = 16
"""Up to here a predictor's 0/1 columns join the product. With more, comparing codes is cheaper."""
FAR = 1e15
"""Beyond this, squares overflow in 32 bits."""


class Shortlist:
    def __init__(self, x: Matrix, metric: Sequence[Term], k: int) -> None:
        self.k = k
        self.rows = _first_copies(x, k)
        self.axes = [(t, np.median(t.values)) for t in metric if isinstance(t, Axis)]
        labelled = [t for t in metric if isinstance(t, OneHot)]
        self.coded = [t for t in labelled if len(t.weights) <= FEW_LEVELS]
        self.compared = [
            (t, t.values[self.rows].astype(np.int32)) for t in labelled if t not in self.coded
        ]
        b, b2 = self._points(x[self.rows])
        self.unit = float(np.sqrt(b2.max())) or 1.0
        # (coordinates + 1, rows): a query [a, 1] times this is |a − b|² − |a|², in `unit`s.
        self.product = np.vstack([-2 * b / self.unit, b2 / self.unit**2]).astype(np.float32)
        self.rounding = 8 * (len(self.product) + len(self.compared) + 4) * 2.0**-24

    def candidates(self, x: Matrix) -> Indices:
        """(queries, most): rows that include each query's k nearest, padded with −1."""
        a, a2 = self._points(x)
        a2 = np.where(a2 < (FAR * self.unit) ** 2, a2 / self.unit**2, np.inf)
        a = np.vstack([np.clip(a / self.unit, -FAR, FAR), np.ones(len(x))])
        rough = a.T.astype(np.float32) @ self.product
        for term, codes in self.compared:
            own = x[:, term.column, None].astype(np.int32)
            shared = (2 * term.weights[own] / self.unit**2).astype(np.float32)
            np.subtract(rough, shared, out=rough, where=own == codes)
        # The k-th least of some groups' minima is at least the k-th least of all, and cheaper.
        n = len(self.rows)
        groups = min(n, max(8 * self.k, 512))
        minima = rough[:, : n - n % groups].reshape(len(x), -1, groups).min(axis=1)
        kth = np.partition(minima, self.k - 1, axis=1)[:, self.k - 1]
        reach = kth + self.rounding * (3 * a2 + np.abs(kth)) + 1e-30
        query, place = np.divmod(np.flatnonzero(rough <= reach.astype(np.float32)[:, None]), n)
        counts = np.bincount(query, minlength=len(x))
        padded = np.full((len(x), counts.max()), -1)
        padded[np.arange(counts.max()) < counts[:, None]] = self.rows[place]
        return padded

    def _points(self, x: Matrix) -> tuple[Matrix, Matrix]:
        """(coordinates, rows) and each row's squared length, which counts `compared` too."""
        parts = [np.zeros((0, len(x)))]
        parts += [(x[None, :, t.column] - centre) * t.scale for t, centre in self.axes]
        for term in self.coded:
            levels = np.arange(len(term.weights))[:, None]
            parts.append((levels == x[:, term.column]) * np.sqrt(term.weights)[:, None])
        points = np.vstack(parts)
        lengths = np.einsum("cr,cr->r", points, points)
        for term, _ in self.compared:
            lengths += term.weights[x[:, term.column].astype(np.intp)]
        return points, lengths


def _first_copies(x: Matrix, k: int) -> Indices:
    """Among identical rows only the first k can ever be neighbours."""
    whole_rows = np.ascontiguousarray(x).view(f"V{x.itemsize * x.shape[1]}").ravel()
    order = np.argsort(whole_rows, kind="stable")
    surplus = np.zeros(len(x), dtype=np.bool_)
    surplus[order[k:]] = whole_rows[order[k:]] == whole_rows[order[:-k]]
    return np.flatnonzero(~surplus)
