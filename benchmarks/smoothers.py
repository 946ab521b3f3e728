"""KNN for every k, bias and variance, and `stattutor fit` from file to answer."""

import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor, NearestNeighbors
from threadpoolctl import threadpool_limits

import engine.data
from benchmarks.measure import Result, best_time, side_by_side
from engine import knn
from engine.arrays import Matrix
from engine.data.dataset import Dataset, Variable
from engine.data.worlds import CURVES, MIXTURES
from engine.data.worlds.curves import evenly_spaced
from engine.experiments.bias_variance import simulate
from tests.terminal.terminal import TUTOR
from tui.tables import bundled

REFITS = 200


def run() -> Iterator[Result]:
    rng = np.random.default_rng(11)
    with threadpool_limits(1, "blas"):  # As in every command. The peer has threads of its own.
        yield from _knn(rng)
    yield from _bias_variance(rng)
    yield from _file_to_answer(rng)


def _knn(rng: np.random.Generator) -> Iterator[Result]:
    yield _every_k("two classes", MIXTURES["bends"].sample(100, rng), 75, rng)
    yield _every_k("three classes", MIXTURES["three"].sample(200, rng), 100, rng)
    yield _every_k("Carseats", bundled.load("carseats"), 100, rng)
    for n, p in ((300, 4), (5_000, 200), (50_000, 2), (50_000, 4), (50_000, 12), (200_000, 4)):
        yield _large_search("numeric", n, p, rng)
    for kind in ("mixed", "gappy", "whole numbers"):
        for n, p in ((300, 6), (5_000, 40), (50_000, 6)):
            yield _large_search(kind, n, p, rng)


def _coded(train: Dataset, x: Matrix) -> Matrix:
    """The training rows and then x, filled, standardised and with a 0/1 column for each level."""
    columns = zip(train.features, train.filled(np.vstack([train.x, x])).T[:, :, None], strict=True)
    return np.hstack(
        [v == np.arange(len(f.levels)) if f.levels else v / v[: train.n].std() for f, v in columns]
    )


def _every_k(name: str, train: Dataset, k: int, rng: np.random.Generator) -> Result:
    """The peer only finds the neighbours, in data that is already coded and standardised."""
    x = np.column_stack([rng.choice(column, 3000) for column in train.x.T])
    coded = _coded(train, x)
    peers = [NearestNeighbors(n_neighbors=k, algorithm=a) for a in ("brute", "kd_tree")]
    ours, *theirs = side_by_side(
        partial(knn.predict_every_k, train, x, k),
        *(partial(peer.fit(coded[: train.n]).kneighbors, coded[train.n :]) for peer in peers),
    )
    return Result.speedup(f"KNN, every k to {k}, {name}, {train.n} rows", ours, min(theirs), 2)


def _large_search(kind: str, n: int, p: int, rng: np.random.Generator) -> Result:
    """One fold of ten, with correlated predictors. The peer's time includes building its index."""
    x = rng.normal(size=(n + n // 9, p)) + rng.normal(size=(n + n // 9, 1)) / 2
    y, features = x[:n, 0].copy(), [Variable(f"x{j}") for j in range(p)]
    if kind == "mixed":
        for j in range(0, p, 3):
            x[:, j], features[j] = rng.integers(5, size=len(x)), Variable(f"x{j}", tuple("abcde"))
    elif kind == "gappy":
        x[rng.random(x.shape) < 0.05] = np.nan
    elif kind == "whole numbers":
        x = x.round()
    train = Dataset(x[:n], y, tuple(features), Variable("y"))
    coded = _coded(train, x[n:])

    def peer() -> object:
        # Its best settings: threads slow it on a small table, and its tree on a wide one.
        algorithm = "kd_tree" if n > 1000 and coded.shape[1] < 10 else "brute"
        index = NearestNeighbors(algorithm=algorithm, n_jobs=-1 if n > 1000 else 1)
        return index.fit(coded[:n]).kneighbors(coded[n:], 100)

    times = side_by_side(partial(knn.predict_every_k, train, x[n:], 100), peer)
    return Result.speedup(f"KNN, every k to 100, {kind}, {n:,} x {p}", *times, 2)


def _bias_variance(rng: np.random.Generator) -> Iterator[Result]:
    """One flexibility, the case that suits a loop best. Ours also simulates the test MSE."""
    world, x, x0s = CURVES["curved"], evenly_spaced(50), evenly_spaced(100)
    powers = partial(np.polynomial.legendre.legvander, deg=5)
    peers = {
        "knn": (KNeighborsRegressor(5), x[:, None], x0s[:, None]),
        "poly": (LinearRegression(), powers(2 * x - 1), powers(2 * x0s - 1)),
    }

    def loop(method: str) -> object:
        model, train, queries = peers[method]
        fits = [model.fit(train, world.observe(x, rng)).predict(queries) for _ in range(REFITS)]
        return np.mean(fits, axis=0), np.var(fits, axis=0)

    for method in peers:
        ours = partial(simulate, world, method, [5], len(x), REFITS, x0s, rng)
        times = side_by_side(ours, partial(loop, method))
        yield Result.speedup(f"Bias and variance, {REFITS} refits, {method}", *times, 10)


def _file_to_answer(rng: np.random.Generator) -> Iterator[Result]:
    """A new process each time, with every default."""
    sets = Path(engine.data.__file__).with_name("sets")
    for model in ("tree", "knn", "forest", "boost"):
        yield _fit(model, sets / "hitters.csv", "Hitters", "--target", "Salary")
    yield _fit("poly", sets / "auto.csv", "Auto", "--target", "mpg", "--feature", "horsepower")
    with tempfile.TemporaryDirectory() as folder:
        file, x = Path(folder) / "large.csv", rng.normal(size=(100_000, 20))
        x[:, 0] += np.sin(x[:, 1]) + x[:, 2] * x[:, 3]
        np.savetxt(file, x, "%.4f", ",", header=",".join(f"x{j}" for j in range(20)), comments="")
        yield _fit("tree", file, "100,000 x 20", "--target", "x0")
        yield _fit("knn", file, "100,000 x 2", "--target", "x0", "--feature=x1", "--feature=x2")


def _fit(model: str, file: Path, name: str, *flags: str) -> Result:
    command = [*TUTOR, "fit", model, str(file), "--json", *flags]
    job = partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)
    return Result(f"fit {model}, {name}, file to answer", best_time(job))
