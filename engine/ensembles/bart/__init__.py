"""Bayesian additive regression trees: many small trees, each nudged in turn to fit what the others
leave. The model is not the last state of those trees but many states, whose spread is the doubt."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine import work
from engine.arrays import Indices, Matrix, Records, Vector
from engine.compiling import compiled
from engine.cores import run_all, runs
from engine.data.dataset import Dataset, Variable
from engine.ensembles.bart.chain import MIN_LEAF, Chain
from engine.ensembles.rounds import add_tree
from engine.errors import InputError
from engine.trees.growth import EFFORT
from engine.trees.nodes import by_column

TREES, BURN_IN, SWEEPS = 200, 250, 500
MAX_SWEEPS = 100_000
CHAINS = 2
"""Chains from different starts explore more than one of twice the length."""
KEPT = 100
"""The most draws kept from each chain, evenly spaced. Neighbouring sweeps are much alike."""


@dataclass(frozen=True, eq=False)
class Bart:
    nodes: Records
    roots: Indices
    """(draws, trees): where each tree starts in `nodes`."""
    sides: Records
    centre: float
    scale: float
    noise_sds: Vector
    """The standard deviation of ε in each draw."""
    trace: Matrix
    """(chains, sweeps): the training MSE or error rate after every sweep, burn-in included."""
    features: tuple[Variable, ...]
    target: Variable

    def draws(self, x: Matrix) -> Matrix:
        """(draws, rows): each draw's f(x) or, for two classes, its chance of the second."""
        return self._summarise(x, lambda draws: draws)

    def mean(self, x: Matrix) -> Vector:
        return self._summarise(x, lambda draws: draws.mean(axis=0))

    def estimate(self, x: Matrix) -> Matrix:
        """(outputs, rows): the number, or each class's probability."""
        mean = self.mean(x)
        return np.array([1 - mean, mean]) if self.target.qualitative else mean[None]

    def interval(self, x: Matrix, level: float = 0.95) -> Matrix:
        """(2, rows): the ends of the interval that holds f(x), or the chance, in most draws."""
        tails = (1 - level) / 2, (1 + level) / 2
        return self._summarise(x, lambda draws: np.quantile(draws, tails, axis=0, method="weibull"))

    def prediction_interval(self, x: Matrix, level: float = 0.95) -> Matrix:
        """(2, rows): the same for a new row's response, which has the noise too."""
        tails, sds = np.array([[1 - level], [1 + level]]) / 2, self.noise_sds[:, None, None]

        def ends(draws: Matrix) -> Matrix:
            guess = np.repeat(draws.mean(axis=0)[None], 2, axis=0)
            step = 4 * (draws.std(axis=0) + sds.max())
            for _ in range(14):  # Halve the way to where that share of responses lies below.
                below = normal_share((guess - draws[:, None]) / sds).mean(axis=0)
                guess, step = guess + np.where(below < tails, step, -step), step / 2
            return np.asarray(guess)

        return self._summarise(x, ends)

    @cached_property
    def split_shares(self) -> Vector:
        """The share of all the draws' splits that are on each predictor."""
        used = self.nodes["feature"][self.nodes["left"] >= 0]
        return np.bincount(used, minlength=len(self.features)) / max(1, len(used))

    def _summarise(self, x: Matrix, summary: Callable[[Matrix], Matrix]) -> Matrix:
        """`summary` of the draws for a few rows at a time, so that they are never all in memory."""

        def of(rows: range) -> Matrix:
            sums = np.zeros((len(self.roots), len(rows)))
            columns = by_column(x[rows.start : rows.stop], self.features)
            _add_draws(self.nodes, self.roots, self.sides, columns, sums)
            fits = self.centre + self.scale * sums
            return summary(normal_share(fits) if self.target.qualitative else fits)

        parts = runs(len(x), 1 + len(x) * self.roots.size // EFFORT)
        return np.concatenate(run_all(of, parts or [range(0)]), axis=-1)


def sample_bart(
    data: Dataset,
    rng: np.random.Generator,
    trees: int = TREES,
    burn_in: int = BURN_IN,
    sweeps: int = SWEEPS,
    min_leaf: int = MIN_LEAF,
) -> Bart:
    """Each chain makes `burn_in` sweeps that are thrown away, and then `sweeps` more."""
    if not (burn_in >= 0 and sweeps >= 1 and burn_in + sweeps <= MAX_SWEEPS):
        raise InputError(f"BART takes from 1 to {MAX_SWEEPS:,} sweeps, its burn-in included.")
    chains = [Chain(data, own, trees, min_leaf) for own in rng.spawn(CHAINS)]
    keep = {burn_in + some.stop - 1 for some in runs(sweeps, KEPT)}
    trace = np.empty((CHAINS, burn_in + sweeps))

    def run(c: int) -> list[tuple[Records, Indices, float]]:
        chain, kept = chains[c], []
        for sweep in range(burn_in + sweeps):
            with work.part(sweep, burn_in + sweeps):
                chain.sweep()
            fit = chain.fitted
            trace[c, sweep] = data.error(np.heaviside(fit, 0) if data.classes else fit)
            if sweep in keep:
                kept.append((*chain.packed(), chain.noise_sd))
        return kept

    nodes, roots, sds = zip(*(d for kept in run_all(run, range(CHAINS)) for d in kept), strict=True)
    starts, first = np.cumsum([0, *map(len, nodes[:-1])]), chains[0]
    return Bart(
        np.concatenate(nodes, dtype=nodes[0].dtype), np.array(roots) + starts[:, None],
        first.state.sides, first.centre, first.scale, np.array(sds), trace,
        data.features, data.target,
    )  # fmt: skip


def normal_share(z: Matrix) -> Matrix:
    """Φ: the share of a standard normal that lies below each z."""
    shares = np.array(z, order="C")
    _to_shares(shares.reshape(-1))
    return shares


@compiled
def _to_shares(z: Vector) -> None:
    for i in range(len(z)):
        z[i] = math.erfc(-z[i] / math.sqrt(2)) / 2


@compiled
def _add_draws(
    nodes: Records, roots: Indices, sides: Records, columns: Matrix, sums: Matrix
) -> None:
    for draw in range(len(roots)):
        for root in roots[draw]:
            add_tree(nodes[root:], sides, columns, 1.0, sums[draw])
