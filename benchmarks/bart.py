"""BART against stochtree on Friedman's function: the same trees and sweeps, to predictions."""

from collections.abc import Iterator

import numpy as np
from stochtree import BARTModel

from benchmarks.measure import Result, side_by_side
from benchmarks.tables import numeric
from engine.assessment.scores import decide
from engine.data.dataset import Dataset
from engine.ensembles.bart import BURN_IN, CHAINS, KEPT, SWEEPS, TREES, sample_bart
from engine.ensembles.forest import grow_forest


def run() -> Iterator[Result]:
    for n in (200, 1000, 10_000):
        yield from _on(n)


def _on(n: int) -> Iterator[Result]:
    rng, name, said = np.random.default_rng(n), f"BART, {n:,} x 10", {}
    (train, _), (test, f) = _friedman(n, rng), _friedman(1000, rng)

    def ours() -> None:
        said["model"] = sample_bart(train, rng)
        said["ours"] = decide(said["model"].estimate(test.x))

    def theirs() -> None:
        peer, general = BARTModel(), {"num_chains": CHAINS, "keep_every": SWEEPS // KEPT}
        peer.sample(
            train.x, train.y, num_gfr=0, num_burnin=BURN_IN, num_mcmc=KEPT,
            general_params=general | {"random_seed": 0}, mean_forest_params={"num_trees": TREES},
        )  # fmt: skip
        said["theirs"] = peer.predict(test.x, type="mean", terms="y_hat")

    yield Result.speedup(f"{name}: stochtree", *side_by_side(ours, theirs), target=2)
    error, forest = test.error(said["ours"]), grow_forest(train, rng).predict(test.x)
    for peer, predictions in (("stochtree", said["theirs"]), ("our forest", forest)):
        other = test.error(predictions)
        yield Result.cost(f"{name}: test MSE against {peer}", error, other, unit="")
    low, high = said["model"].interval(test.x)
    held = (low <= f) & (f <= high)
    yield Result(f"{name}: 95% intervals that hold f", 100 * held.mean(), unit="%")


def _friedman(n: int, rng: np.random.Generator) -> tuple[Dataset, np.ndarray]:
    x = rng.random((n, 10))
    f = 10 * np.sin(np.pi * x[:, 0] * x[:, 1]) + 20 * (x[:, 2] - 0.5) ** 2 + x[:, 3:5] @ [10, 5]
    return numeric(x, f + rng.normal(size=n)), f
