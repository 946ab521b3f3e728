"""BART's sampler on one predictor, written down a turn at a time.

On one predictor a tree is a staircase. Its cuts are midway between neighbouring rows.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix, Vector
from engine.data.dataset import Dataset
from engine.ensembles.bart.chain import Chain
from engine.ensembles.bart.nudging import GROW, PRUNE

MOVES = ("grow", "prune", "change")


@dataclass(frozen=True, eq=False)
class Stairs:
    cuts: Vector
    heights: Vector

    @classmethod
    def of_tree(cls, chain: Chain, b: int) -> "Stairs":
        tree = chain.tree(b)
        cuts = np.sort(tree.threshold[~tree.is_leaf])
        return cls(cuts, tree.predict(np.append(-np.inf, cuts)[:, None]))

    @classmethod
    def of_means(cls, cuts: Vector, x: Vector, y: Vector) -> "Stairs":
        leaf = np.searchsorted(cuts, x, side="right")
        return cls(cuts, np.bincount(leaf, y) / np.bincount(leaf))

    def leaf(self, x: Vector) -> Indices:
        return np.searchsorted(self.cuts, x, side="right")

    def __call__(self, x: Vector) -> Vector:
        return self.heights[self.leaf(x)]


@dataclass(frozen=True, eq=False)
class Sum:
    """The state of the chain: the mean of the response, plus every tree."""

    data: Dataset
    trees: tuple[Stairs, ...]

    def fit(self, x: Vector, without: int | None = None) -> Vector:
        parts = [tree(x) for b, tree in enumerate(self.trees) if b != without]
        return np.asarray(self.data.y.mean() + np.sum([np.zeros_like(x), *parts], axis=0))

    def residuals(self, without: int | None = None) -> Vector:
        """Without one tree, they are its partial residuals."""
        return np.asarray(self.data.y - self.fit(self.data.x[:, 0], without))

    def mse(self, without: int | None = None) -> float:
        return float(np.mean(self.residuals(without) ** 2))


@dataclass(frozen=True, eq=False)
class Turn:
    sweep: int
    b: int
    before: Sum
    after: Sum
    move: str
    span: tuple[float, float]
    """The ends of the leaf, or pair of leaves, that the move is about."""
    old_cut: float | None
    new_cut: float | None
    chance: float
    taken: bool

    @cached_property
    def partial(self) -> Vector:
        return self.before.residuals(self.b)

    @cached_property
    def proposal(self) -> Stairs | None:
        """The proposed tree with each leaf at its mean; None if the move could not be made."""
        if not self.chance:
            return None
        cuts = {*self.before.trees[self.b].cuts.tolist()} - {self.old_cut} | {self.new_cut}
        return self._means(np.array(sorted(cut for cut in cuts if cut is not None)))

    @cached_property
    def rss(self) -> tuple[float, float]:
        """Of the partial residuals about their leaves' means, now and as proposed."""
        x, now = self.before.data.x[:, 0], self._means(self.before.trees[self.b].cuts)
        old, new = (np.sum((self.partial - tree(x)) ** 2) for tree in (now, self.proposal or now))
        return float(old), float(new)

    @property
    def rise(self) -> float:
        """The share by which the proposal would raise that RSS."""
        return self.rss[1] / self.rss[0] - 1

    def _means(self, cuts: Vector) -> Stairs:
        return Stairs.of_means(cuts, self.before.data.x[:, 0], self.partial)


def take_turns(data: Dataset, rng: np.random.Generator, trees: int, sweeps: int) -> list[Turn]:
    chain, x = Chain(data, rng, trees), data.x[:, 0]
    now, turns = Sum(data, tuple(Stairs.of_tree(chain, b) for b in range(trees))), []
    for sweep in range(sweeps):
        work.report(sweep / sweeps)
        for b in range(trees):
            nodes, leaf_of = chain.state.trees[b].copy(), chain.state.leaf_of[b].astype(np.intp)
            chain.nudge(b, b + 1)
            kind, node, chance, taken = chain.state.moves[b].item()
            # The rule that was tried is not kept, but the side that it gave each row is.
            right = chain.state.cell_of % 2 == 1
            new_cut = None if kind == PRUNE else float(x[~right].max() / 2 + x[right].min() / 2)
            old_cut = float(nodes[node]["threshold"]) if nodes[node]["left"] >= 0 else None
            rows = (leaf_of if kind == GROW or old_cut is None else (leaf_of - 1) // 2) == node
            edges = np.concatenate([[-np.inf], now.trees[b].cuts, [np.inf]])
            leaves = now.trees[b].leaf(x[rows])
            span = float(edges[leaves.min()]), float(edges[leaves.max() + 1])
            after = Sum(data, (*now.trees[:b], Stairs.of_tree(chain, b), *now.trees[b + 1 :]))
            turns.append(
                Turn(sweep + 1, b, now, after, MOVES[kind], span, old_cut, new_cut, chance, taken)
            )
            now = after
        chain.draw_noise()
    return turns


@dataclass(frozen=True, eq=False)
class Walk:
    """A chain's fit to the training rows, (sweeps + 1, n), from before its first sweep."""

    data: Dataset
    fitted: Matrix

    @classmethod
    def of(cls, data: Dataset, rng: np.random.Generator, trees: int, sweeps: int) -> "Walk":
        chain = Chain(data, rng, trees)
        fitted = [chain.fitted]
        for sweep in range(sweeps):
            with work.part(sweep, sweeps):
                chain.sweep()
            fitted.append(chain.fitted)
        return cls(data, np.array(fitted))

    @cached_property
    def errors(self) -> Vector:
        return np.asarray(np.mean((self.fitted - self.data.y) ** 2, axis=1))

    @property
    def level(self) -> float:
        """The mean training MSE over the second half of the walk."""
        return float(self.errors[len(self.errors) // 2 :].mean())

    @property
    def settled(self) -> int:
        """The first sweep whose training MSE is down to that level."""
        return int(np.argmax(self.errors <= self.level))

    def fit(self, sweep: int, x: Vector) -> Vector:
        """No cut comes between a place and its nearest row, so they have the same fit."""
        return np.asarray(self.fitted[sweep, np.abs(x[:, None] - self.data.x[:, 0]).argmin(axis=1)])
