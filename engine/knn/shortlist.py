"""For a large table: ruling out most rows before any exact distance is worked out.

|a − b|² = |a|² − 2a·b + |b|² is one fast matrix product, but it loses digits. So it only draws up a
shortlist, with a margin wide enough for its rounding, and never decides who is a neighbour. With
few predictors, tiles rule out most rows before even that.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Indices, Matrix, Vector
from engine.knn.distance import Axis, OneHot, Term
from engine.knn.tiles import Tiles

FEW_LEVELS = 16
"""Up to here a predictor's 0/1 columns join the product. With more, comparing codes is cheaper."""
FAR = 1e15
"""Beyond this, squares overflow in 32 bits."""
BLOCK = 1_000_000
"""Rough distances worked out at once."""
FEW_PREDICTORS = 5
"""With more, nearly every tile is near every query."""
TILE, GROUP = 64, 48
"""The most training rows in a tile, and the most queries that look among the same tiles."""


@dataclass(frozen=True, eq=False)
class _Queries:
    x: Matrix
    points: Matrix
    """(coordinates, queries)"""
    squared_lengths: Vector

    def __getitem__(self, which: Indices) -> "_Queries":
        return _Queries(self.x[which], self.points[:, which], self.squared_lengths[which])


@dataclass(frozen=True, eq=False)
class _Pool:
    """Training rows to look among."""

    rows: Indices
    product: NDArray[np.float32]
    """(coordinates + 1, rows): a query [a, 1] times this is |a − b|² − |a|²."""
    codes: list[NDArray[np.int32]]
    """The levels of each predictor that is compared."""

    def __getitem__(self, which: Indices) -> "_Pool":
        codes = [each.take(which) for each in self.codes]
        return _Pool(self.rows.take(which), self.product.take(which, axis=1), codes)


class Shortlist:
    """Lengths are in `unit`s, so that the training rows lie within 1 of the origin."""

    def __init__(self, x: Matrix, metric: Sequence[Term], k: int) -> None:
        self.k = k
        self.axes = [(t, np.median(t.values)) for t in metric if isinstance(t, Axis)]
        labelled = [t for t in metric if isinstance(t, OneHot)]
        self.coded = [t for t in labelled if len(t.weights) <= FEW_LEVELS]
        self.compared = [t for t in labelled if t not in self.coded]
        rows = _first_copies(x, k)
        b, b2 = self._points(x[rows])
        self.unit = float(np.sqrt(b2.max())) or 1.0
        b /= self.unit
        self.points = b if len(b) and len(metric) <= FEW_PREDICTORS else None
        product = np.vstack([-2 * b, b2 / self.unit**2], dtype=np.float32)
        self.pool = _Pool(rows, product, [t.values[rows].astype(np.int32) for t in self.compared])
        self.rounding = 8 * (len(product) + len(self.compared) + 4) * 2.0**-24

    def candidates(self, x: Matrix) -> Iterator[tuple[Indices, Indices]]:
        """Blocks of x, each with rows (queries, most) that include the k nearest, or are −1."""
        for group, pool in self._groups(x):
            # Each block reads the whole pool, so a wide table needs more queries to a block.
            size = max(BLOCK // len(pool.rows), min(2 * x.shape[1], 32))
            for start in range(0, len(group), size):
                block = group[start : start + size]
                rough, reach = self._rough(self._queries(x[block]), pool)
                close = np.flatnonzero(rough <= reach.astype(np.float32)[:, None])
                query, place = np.divmod(close, len(pool.rows))
                counts = np.bincount(query, minlength=len(block))
                padded = np.full((len(block), counts.max()), -1)
                padded[np.arange(counts.max()) < counts[:, None]] = pool.rows[place]
                yield block, padded

    def _groups(self, x: Matrix) -> Iterator[tuple[Indices, _Pool]]:
        """Queries that lie together, and a pool that holds all their neighbours."""
        if self.points is None or len(x) < 8 * GROUP or len(self.pool.rows) < 128 * TILE:
            yield np.arange(len(x)), self.pool
            return
        queries = self._queries(x)
        tiles, groups = Tiles(self.points, TILE), Tiles(queries.points, GROUP)
        for group in filter(len, map(groups.points_in, range(len(groups)))):
            yield group, self._near(queries[group], tiles)

    def _near(self, queries: _Queries, tiles: Tiles) -> _Pool:
        gaps = tiles.squared_gaps(queries.points)
        enough = min(len(tiles) - 1, 4 * self.k // TILE)
        first = tiles.points_in(gaps <= np.partition(gaps, enough)[enough])
        if not self.k <= len(first) <= tiles.n // 8:
            return self.pool
        # The k nearest of all the rows are no further off than the k nearest of these.
        reach = self._rough(queries, self.pool[first])[1]
        near = gaps <= (reach + queries.squared_lengths).max()
        return self.pool[tiles.points_in(near)] if near.mean() < 0.5 else self.pool

    def _rough(self, queries: _Queries, pool: _Pool) -> tuple[NDArray[np.float32], Vector]:
        """|a − b|² − |a|² (queries, pool), and a value that none of a query's k nearest passes."""
        a = np.vstack([queries.points, np.ones(len(queries.x))])
        rough = a.T.astype(np.float32) @ pool.product
        for term, codes in zip(self.compared, pool.codes, strict=True):
            own = queries.x[:, term.column, None].astype(np.int32)
            shared = (2 * term.weights[own] / self.unit**2).astype(np.float32)
            np.subtract(rough, shared, out=rough, where=own == codes)
        # The k-th least of some sets' minima is at least the k-th least of all, and cheaper.
        n = len(pool.rows)
        sets = min(n, max(8 * self.k, 512))
        minima = rough[:, : n - n % sets].reshape(len(rough), -1, sets).min(axis=1)
        kth = np.partition(minima, self.k - 1, axis=1)[:, self.k - 1]
        return rough, kth + self.rounding * (3 * queries.squared_lengths + np.abs(kth)) + 1e-30

    def _queries(self, x: Matrix) -> _Queries:
        a, a2 = self._points(x)
        a2 /= self.unit**2
        a2[a2 >= FAR**2] = np.inf
        return _Queries(x, np.clip(a / self.unit, -FAR, FAR), a2)

    def _points(self, x: Matrix) -> tuple[Matrix, Matrix]:
        """(coordinates, rows) and each row's squared length, which counts `compared` too."""
        axes = x.take([t.column for t, _ in self.axes], axis=1) - [c for _, c in self.axes]
        axes *= [t.scale for t, _ in self.axes]
        parts = [axes.T]
        for term in self.coded:
            levels = np.arange(len(term.weights))[:, None]
            parts.append((levels == x[:, term.column]) * np.sqrt(term.weights)[:, None])
        points = np.ascontiguousarray(np.vstack(parts))
        lengths = np.einsum("cr,cr->r", points, points)
        for term in self.compared:
            lengths += term.weights[x[:, term.column].astype(np.intp)]
        return points, lengths


def _first_copies(x: Matrix, k: int) -> Indices:
    """Among identical rows only the first k can ever be neighbours."""
    first = np.sort(x[:, 0])
    if (first[k:] != first[:-k]).all():  # One column can show that no row has that many copies.
        return np.arange(len(x))
    whole_rows = np.ascontiguousarray(x).view(f"V{x.itemsize * x.shape[1]}").ravel()
    order = np.argsort(whole_rows, kind="stable")
    surplus = np.zeros(len(x), dtype=np.bool_)
    surplus[order[k:]] = whole_rows[order[k:]] == whole_rows[order[:-k]]
    return np.flatnonzero(~surplus)
