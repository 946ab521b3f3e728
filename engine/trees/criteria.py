"""How much a split lowers the growth criterion, from sums over its left side.

A criterion gives each slot one or more tallies: whole numbers that add up to 0 within each node.
Their sums are therefore exact, and one running total serves all the nodes of a layer.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import TypeAlias

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Vector
from engine.trees.impurity import x_log_x
from engine.trees.layer import Layer

Sums: TypeAlias = Iterable[Indices | Matrix]
"""For each tally, its sum over the left side of each candidate split."""


class Sides:
    """Candidate splits: their `node`, its rows `n`, and `n_left`. The three broadcast together."""

    def __init__(self, node: Indices, n: Vector, n_left: Matrix) -> None:
        self.node, self.n, self.n_left = node, n, n_left
        self.product = n - n_left
        """n_left n_right, kept above 0 so that it can divide."""
        self.product *= n_left
        np.maximum(self.product, 0.5, out=self.product)

    def keep(self, min_leaf: int) -> Mask:
        """Which have `min_leaf` rows on each side, given n ≥ 2 `min_leaf`."""
        return self.product >= min_leaf * (self.n - min_leaf)


class Criterion(ABC):
    layer: Layer
    whole: Vector
    """Each node's impurity, in the units of its gains."""
    largest: Vector
    """In each node, a bound on the size of one row's tally."""

    @abstractmethod
    def tallies(self) -> Iterator[Indices]:
        """Each tally, (slots,)."""

    @abstractmethod
    def gains(self, sums: Sums, sides: Sides) -> Matrix:
        """The drop in impurity from each candidate split."""


class Rss(Criterion):
    """With S the left side's sum of y − mean, the RSS drops by n S² / (n_left n_right)."""

    STEPS = 2.0**52
    """|S| ≤ √(n RSS) / 2, so in steps of √(n RSS) / STEPS every sum fits a float exactly."""

    def __init__(self, layer: Layer) -> None:
        self.layer = layer
        self.largest = self.STEPS / np.sqrt(layer.n)
        self.whole = (self.STEPS / layer.n) ** 2
        steps = layer.response * layer.nodes.spread(self.largest / np.sqrt(layer.impurity))
        self._tally = np.rint(steps, out=steps).astype(np.intp)
        if layer.weights is not None:
            self._tally *= layer.weights
        self._tally[layer.nodes.starts] -= layer.nodes.sum(self._tally)

    def tallies(self) -> Iterator[Indices]:
        yield self._tally

    def gains(self, sums: Sums, sides: Sides) -> Matrix:
        return _squares(sums, sides)


class ClassCriterion(Criterion):
    """Class k's tally is n (1[y = k] − p_k). The last class's follows from the others."""

    def __init__(self, layer: Layer, counts: Indices) -> None:
        self.layer, self.counts = layer, counts
        self.largest = layer.n.astype(np.float64)
        self.whole = layer.impurity

    def tallies(self) -> Iterator[Indices]:
        layer = self.layer
        n = layer.nodes.spread(layer.n)
        for k in range(self.counts.shape[1] - 1):
            tally = n * (layer.response == k) - layer.nodes.spread(self.counts[:, k])
            yield tally if layer.weights is None else tally * layer.weights

    def class_counts(self, sums: Sums, sides: Sides) -> Iterator[tuple[Matrix, Matrix]]:
        """Each class's rows on the left and on the right."""
        rest = sides.n_left
        for k, left_sum in enumerate(sums):
            count = self.counts[:, k].astype(np.float64)[sides.node]
            left = (left_sum + sides.n_left * count) / sides.n
            rest = rest - left
            yield left, count - left
        yield rest, self.counts[:, -1].astype(np.float64)[sides.node] - rest


class Gini(ClassCriterion):
    """Rows times the Gini index is the RSS of the classes' 0-1 indicators, added up."""

    def __init__(self, layer: Layer, counts: Indices) -> None:
        super().__init__(layer, counts)
        # Two classes have equal and opposite sums, so one stands for both.
        self.is_pair = counts.shape[1] == 2
        self.whole = layer.impurity * layer.n / (2 if self.is_pair else 1)

    def gains(self, sums: Sums, sides: Sides) -> Matrix:
        return _squares(sums if self.is_pair else _with_last(sums), sides)


class Entropy(ClassCriterion):
    """Rows times entropy is n ln n − Σ c ln c, over the class counts c."""

    def gains(self, sums: Sums, sides: Sides) -> Matrix:
        gains = self.whole[sides.node] - x_log_x(sides.n_left) - x_log_x(sides.n - sides.n_left)
        for left, right in self.class_counts(sums, sides):
            gains = x_log_x(left) + x_log_x(right) + gains
        return gains


class ErrorRate(ClassCriterion):
    """Each side gets the rows of its commonest class right."""

    def gains(self, sums: Sums, sides: Sides) -> Matrix:
        most_left = most_right = np.zeros(1)
        for left, right in self.class_counts(sums, sides):
            most_left, most_right = np.maximum(most_left, left), np.maximum(most_right, right)
        return np.asarray(most_left + most_right - self.counts.max(axis=1)[sides.node])


_FOR_CLASSES: dict[str, type[Gini | Entropy | ErrorRate]] = {
    "gini": Gini,
    "entropy": Entropy,
    "error": ErrorRate,
}


def criterion_for(layer: Layer, name: str) -> Criterion:
    return Rss(layer) if layer.counts is None else _FOR_CLASSES[name](layer, layer.counts)


def _squares(sums: Sums, sides: Sides) -> Matrix:
    """Σ S² / (n_left n_right)."""
    squares = (np.square(left_sum, dtype=np.float64) for left_sum in sums)
    total: Matrix = next(squares)
    for square in squares:
        total += square
    total /= sides.product
    return total


def _with_last(sums: Sums) -> Iterator[Indices | Matrix]:
    """The sums, then the last class's, up to its sign."""
    each = iter(sums)
    yield (total := next(each))
    for left_sum in each:
        total = total + left_sum
        yield left_sum
    yield total
