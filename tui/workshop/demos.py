"""For each exercise: calls on its lesson's data, and the picture that their answers make."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from engine import knn
from engine.arrays import Matrix
from engine.data.dataset import Dataset
from engine.data.worlds import CURVES, MIXTURES
from engine.experiments.bias_variance import simulate
from engine.smoothers import fit_curves
from engine.trees.growth import grow
from engine.trees.rules import Rules
from engine.trees.tree import Tree
from tui.draw.axis import Axis
from tui.figures.parts.ladder import Ladder
from tui.figures.parts.plane import Plane
from tui.tables import bundled
from tui.workshop.comparison import GRID, Answers, Curves, Links, Map, Picture, SideBySide
from tui.workshop.exercises import Exercise
from tui.workshop.marking import TASKS, Verdict
from tui.workshop.models import branch, walk
from tui.workshop.running import run_calls
from tui.workshop.task import is_number


@dataclass(frozen=True)
class Demo:
    about: str
    calls: list[Any]
    picture: Picture
    read: Callable[[list[Any]], Any] = lambda answers: answers
    """From the calls' answers to the picture's numbers."""


def _rng() -> np.random.Generator:
    return np.random.default_rng(0)


def _hitters_tree() -> tuple[Dataset, Tree]:
    data = bundled.load("hitters")
    return data, grow(data, Rules(max_leaves=6))


def _mse() -> Demo:
    train, ladder = CURVES["curved"].sample(50, _rng()), Ladder.of("spline", 50)
    fits = fit_curves("spline", train, ladder.values, train.x[:, 0])
    calls = [[train.y.tolist(), fit] for fit in fits.tolist()]
    picture = Curves(ladder.axis, np.array(ladder.values), "training MSE")
    return Demo("Training MSE as a spline bends more", calls, picture)


def _error_rate() -> Demo:
    train, ladder = MIXTURES["bends"].sample(100, _rng()), Ladder.of("knn", 100, odd=True)
    ks = np.array(ladder.values, dtype=np.intp)
    names = np.array(train.target.levels)
    said = names[knn.predict_every_k(train, train.x, ks[0])[ks - 1].astype(int)]
    calls = [[names[train.labels].tolist(), row] for row in said.tolist()]
    return Demo("KNN's training error", calls, Curves(ladder.axis, ks.astype(float), "error"))


def _knn_vote() -> Demo:
    world = MIXTURES["bends"]
    train = world.sample(60, _rng())
    plane, names = Plane(train, (), world), train.target.levels
    given = train.x.tolist(), [names[code] for code in train.labels]
    calls = [[*given, query, 5] for query in plane.grid(*GRID).tolist()]
    return Demo("KNN's regions for k = 5", calls, Map(plane), lambda a: [*map(names.index, a)])


def _bias_variance() -> Demo:
    ladder = Ladder.of("spline", 30)
    run = simulate(CURVES["curved"], "spline", ladder.values, 30, 100, np.array([0.25]), _rng())
    calls = [[refits, float(run.truth[0])] for refits in run.predictions[:, :, 0].tolist()]
    picture = Curves(ladder.axis, np.array(ladder.values), "error", ("bias²", "variance"))
    return Demo("Bias² and variance at one x₀, over 100 refits", calls, picture)


def _sides(x: Matrix, values: Any, cuts: Matrix) -> list[Any]:
    return [[values[x < s].tolist(), values[x >= s].tolist()] for s in cuts]


def _rss() -> Demo:
    data, cuts = bundled.load("hitters"), np.arange(1.5, 20)
    calls = [[side] for pair in _sides(data.x[:, 0], data.y, cuts) for side in pair]
    picture = Curves(Axis.around("cut on Years", cuts), cuts, "RSS")
    about = "The RSS left by each cut of Hitters"
    return Demo(about, calls, picture, lambda a: np.array(a, float).reshape(-1, 2).sum(axis=1))


def _best_cut() -> Demo:
    data = bundled.load("hitters")
    plane, years = Plane(data), data.x[:, 0]
    call = [years.tolist(), data.y.tolist()]

    def means(answers: list[Any]) -> Any:
        (s,) = filter(is_number, answers)
        left, right = (data.y[side].sum() / max(1, side.sum()) for side in (years < s, years >= s))
        return np.where(plane.grid(*GRID)[:, 0] < s, left, right)

    return Demo("Hitters, cut once on Years", [call], Map(plane), means)


def _grow() -> Demo:
    data = bundled.load("hitters")
    plane, call = Plane(data), [data.x.tolist(), data.y.tolist(), 80]
    grid = plane.grid(*GRID).tolist()
    return Demo("A tree for Hitters", [call], Map(plane), lambda a: [walk(a[0], r) for r in grid])


def _predict() -> Demo:
    data, tree = _hitters_tree()
    plane, root = Plane(data), branch(tree)
    calls = [[root, row] for row in plane.grid(*GRID).tolist()]
    return Demo("A tree's prediction for every kind of player", calls, Map(plane))


def _impurity(name: str) -> Demo:
    calls = [[["a"] * count + ["b"] * (40 - count)] for count in range(41)]
    picture = Curves(Axis("share of one class", 0, 1), np.linspace(0, 1, 41), name)
    return Demo(f"{name} as the mix of two classes changes", calls, picture)


def _split_gini() -> Demo:
    data, cuts = bundled.load("penguins"), np.arange(33.5, 58)
    calls = _sides(data.x[:, 0], np.array(data.target.levels)[data.labels], cuts)
    picture = Curves(Axis.around("cut on bill length", cuts), cuts, "Gini")
    return Demo("The Gini index left by each cut of the penguins", calls, picture)


def _link_strength() -> Demo:
    data, tree = _hitters_tree()
    calls = [[branch(tree, node)] for node in tree.splits.tolist()]
    return Demo("Each link's strength", calls, Links(tree, data))


def _pruning_sequence() -> Demo:
    alphas = np.geomspace(0.2, 150, 150)

    def sizes(answers: list[Any]) -> Any:
        return [[leaves for start, leaves in answers[0] if start <= a][-1] for a in alphas]

    picture = Curves(Axis("α", alphas[0], alphas[-1], log=True), alphas, "leaves")
    root = branch(grow(bundled.load("hitters")))
    return Demo("The best size of tree for each α", [[root]], picture, sizes)


def _cross_validate() -> Demo:
    data, sizes = bundled.load("hitters"), np.array([200, 120, 80, 50, 30, 20, 10, 5, 2])
    given = data.x.tolist(), data.y.tolist(), [row % 5 for row in range(data.n)]
    calls = [[{"min_split": size}, *given] for size in sizes.tolist()]
    picture = Curves(Axis("min_split", 220, 1.8, log=True), sizes.astype(float), "CV MSE")
    return Demo("Five-fold CV of ever deeper trees for Hitters", calls, picture)


def _bag() -> Demo:
    rng, x = _rng(), np.linspace(0, 1, 60)
    train = CURVES["curved"].sample(50, rng)
    samples = rng.integers(50, size=(20, 50)).tolist()
    call = [{"min_split": 8}, train.x.tolist(), train.y.tolist(), samples, x[:, None].tolist()]
    return Demo("The mean of 20 trees", [call], Curves(Axis("X", 0, 1), x, "Y"), lambda a: a[0])


_DEMOS: dict[str, Callable[[], Demo]] = {
    "mse": _mse,
    "error_rate": _error_rate,
    "knn_vote": _knn_vote,
    "bias_variance": _bias_variance,
    "rss": _rss,
    "best_cut": _best_cut,
    "grow": _grow,
    "predict": _predict,
    "gini": lambda: _impurity("Gini"),
    "entropy": lambda: _impurity("Entropy"),
    "split_gini": _split_gini,
    "link_strength": _link_strength,
    "pruning_sequence": _pruning_sequence,
    "cross_validate": _cross_validate,
    "bag": _bag,
}


@cache
def _by_the_engine(function: str) -> tuple[Demo, Matrix]:
    demo = _DEMOS[function]()
    answers = [TASKS[function].expected(*call) for call in demo.calls]
    return demo, np.array(demo.read(answers), float)


def compared(folder: Path, exercise: Exercise, verdict: Verdict) -> SideBySide:
    """The engine's picture, with the learner's beside it if their answers make one."""
    (demo, engine), yours = _by_the_engine(exercise.function), None
    if verdict.ran:
        # On this many rows, a print in a loop that was harmless in the check would pass any limit.
        outcomes = run_calls(folder, exercise, demo.calls, verdict.arrays, math.inf)
        if not outcomes[-1].error and any(one.value is not None for one in outcomes):
            with suppress(TypeError, ValueError, LookupError):  # They may have the wrong shape.
                numbers = np.array(demo.read([one.value for one in outcomes]), float)
                yours = numbers if numbers.shape == engine.shape else None
    return SideBySide(Answers(demo.about, demo.picture, engine, yours, verdict.passed))
