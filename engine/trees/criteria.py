"""How much a split lowers the growth criterion, from sums over its left side.

A criterion gives each slot one or more tallies: whole numbers that add up to 0 within each node.
Their sums are therefore exact, and one running total serves all the nodes of a layer.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Vector
from engine.trees.impurity import x_log_x
from engine.trees.layer import Layer


class Criterion(ABC):
    def __init__(self, layer: Layer) -> None:
        self.layer = layer

    @abstractmethod
    def tallies(self) -> Iterator[Indices]:
        """Each tally, (slots,)."""

    @abstractmethod
    def gains(self, sums: Iterable[Indices], n_left: Vector, n: Vector, node: Indices) -> Matrix:
        """The drop from each candidate split, given the sums of each tally over its left side.

        `n_left`, the rows `n` in the node and the `node` itself broadcast against the sums.
        """

    @property
    def whole(self) -> Vector:
        """Each node's impurity, in the units of its gains."""
        return self.layer.impurity


class Rss(Criterion):
    """With S the left side's sum of y − mean, the RSS drops by n S² / (n_left n_right)."""

    SCALE = 2.0**52
    """|S| ≤ √(n RSS) / 2, so in steps of √(n RSS) / SCALE every sum fits a float exactly."""

    def tallies(self) -> Iterator[Indices]:
        layer = self.layer
        scale = self.SCALE / np.sqrt(layer.n * layer.impurity)
        tally = layer.response * scale.repeat(layer.sizes)
        if layer.weights is not None:
            tally *= layer.weights
        whole_numbers = np.rint(tally).astype(np.intp)
        whole_numbers[layer.starts] -= np.add.reduceat(whole_numbers, layer.starts)
        yield whole_numbers

    def gains(self, sums: Iterable[Indices], n_left: Vector, n: Vector, node: Indices) -> Matrix:
        return _squares(sums, n_left, n)

    @property
    def whole(self) -> Vector:
        return (self.SCALE / self.layer.n) ** 2


class ClassCriterion(Criterion):
    """Class k's tally is n (1[y = k] − p_k). The last class's follows from the others."""

    def __init__(self, layer: Layer, counts: Indices) -> None:
        super().__init__(layer)
        self.counts = counts

    def tallies(self) -> Iterator[Indices]:
        layer = self.layer
        n = layer.n.repeat(layer.sizes)
        for k in range(self.counts.shape[1] - 1):
            tally = n * (layer.response == k) - self.counts[:, k].repeat(layer.sizes)
            yield tally if layer.weights is None else tally * layer.weights

    def sides(
        self, sums: Iterable[Indices], n_left: Vector, n: Vector, node: Indices
    ) -> Iterator[tuple[Matrix, Matrix]]:
        """Each class's rows on the left and on the right."""
        rest = n_left
        for k, left_sum in enumerate(sums):
            count = self.counts[node, k].astype(np.float64)
            left = (left_sum + n_left * count) / n
            rest = rest - left
            yield left, count - left
        yield rest, self.counts[node, -1] - rest


class Gini(ClassCriterion):
    """Rows times the Gini index is the RSS of the classes' 0-1 indicators, added up."""

    def gains(self, sums: Iterable[Indices], n_left: Vector, n: Vector, node: Indices) -> Matrix:
        # Two classes have equal and opposite sums, so one stands for both.
        return _squares(sums if self.counts.shape[1] == 2 else _with_last(sums), n_left, n)

    @property
    def whole(self) -> Vector:
        return self.layer.impurity * self.layer.n / (2 if self.counts.shape[1] == 2 else 1)


class Entropy(ClassCriterion):
    """Rows times entropy is n ln n − Σ c ln c, over the class counts c."""

    def gains(self, sums: Iterable[Indices], n_left: Vector, n: Vector, node: Indices) -> Matrix:
        gains = self.layer.impurity[node] - x_log_x(n_left) - x_log_x(n - n_left)
        for left, right in self.sides(sums, n_left, n, node):
            gains = x_log_x(left) + x_log_x(right) + gains
        return gains


class ErrorRate(ClassCriterion):
    """Each side gets the rows of its commonest class right."""

    def gains(self, sums: Iterable[Indices], n_left: Vector, n: Vector, node: Indices) -> Matrix:
        most_left = most_right = np.zeros(1)
        for left, right in self.sides(sums, n_left, n, node):
            most_left, most_right = np.maximum(most_left, left), np.maximum(most_right, right)
        return np.asarray(most_left + most_right - self.counts.max(axis=1)[node])


def criterion_for(layer: Layer, name: str) -> Criterion:
    if layer.counts is None:
        return Rss(layer)
    kinds: dict[str, type[Gini | Entropy | ErrorRate]]
    kinds = {"gini": Gini, "entropy": Entropy, "error": ErrorRate}
    return kinds[name](layer, layer.counts)


def too_small(n_left: Vector, n: Vector, min_leaf: int) -> Mask:
    """Which splits leave a side with fewer than `min_leaf` rows."""
    return (n_left < min_leaf) | (n_left > n - min_leaf)


def _squares(sums: Iterable[Indices], n_left: Vector, n: Vector) -> Matrix:
    """Σ S² / (n_left n_right)."""
    squares = (np.square(left_sum, dtype=np.float64) for left_sum in sums)
    total: Matrix = next(squares)
    for square in squares:
        total += square
    total /= np.maximum(n_left * (n - n_left), 1)
    return total


def _with_last(sums: Iterable[Indices]) -> Iterator[Indices]:
    """The sums, then the last class's, up to its sign."""
    total = np.zeros(1, dtype=np.intp)
    for left_sum in sums:
        total = total + left_sum
        yield left_sum
    yield total
