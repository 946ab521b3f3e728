"""Points cut into tiles of near neighbours, so that a far tile is ruled out all at once."""

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Vector


class Tiles:
    """The points (coordinates, n), halved along their widest spread until `size` fill a tile."""

    def __init__(self, points: Matrix, size: int) -> None:
        self.n = points.shape[1]
        halvings = ((self.n - 1) // size).bit_length()
        # Copies, numbered from n on, make the halves equal.
        points = np.hstack([points, points[:, : -self.n % 2**halvings]])
        members = np.arange(points.shape[1])[None]
        for _ in range(halvings):
            sample = points.take(members[:, :: 1 + members.shape[1] // 64], axis=1)
            widest = np.ptp(sample, axis=2).argmax(axis=0)
            values = points.take(members + points.shape[1] * widest[:, None])
            halves = values.argpartition(members.shape[1] // 2, axis=1)
            members = np.take_along_axis(members, halves, axis=1).reshape(2 * len(members), -1)
        inside = points.take(members.T, axis=1)
        self.low, self.high = inside.min(axis=1), inside.max(axis=1)
        self.members = members

    def __len__(self) -> int:
        return len(self.members)

    def points_in(self, tiles: Mask | int) -> Indices:
        members = self.members[tiles]
        return np.asarray(members[members < self.n])

    def squared_gaps(self, points: Matrix) -> Vector:
        """The least squared distance from the box around these points to each tile's box."""
        low, high = points.min(axis=1, keepdims=True), points.max(axis=1, keepdims=True)
        apart = np.maximum(self.low - high, low - self.high)
        np.maximum(apart, 0, out=apart)
        return np.asarray(np.einsum("ct,ct->t", apart, apart))
