"""Trees, the choice of α, forests and boosting, against scikit-learn, R and LightGBM.

Each side gets the data in the form it likes best, outside the timing. Those that take no gaps
(GradientBoosting and ranger) get medians in their place. rpart and gbm use one core.
"""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import lightgbm
import numpy as np
from sklearn import ensemble, tree
from sklearn.base import BaseEstimator
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_validate

from benchmarks.measure import Result, side_by_side
from benchmarks.tables import Table, one_hot, write
from engine.assessment.fitting import Settings, fit
from engine.assessment.validation import make_folds
from engine.data.dataset import Dataset
from engine.ensembles.boosting import boost
from engine.ensembles.forest import default_features_per_split, grow_forest
from engine.trees.choosing import choose_alpha
from engine.trees.growth import grow
from engine.trees.rules import Rules

R_SCRIPT = Path(__file__).with_suffix(".R")
R_PACKAGES = {"tree": "rpart", "alpha": "rpart", "forest": "ranger", "boost": "gbm"}
R_LACKS_PACKAGE = 3


def run() -> Iterator[Result]:
    for part in (single, forests, boosting, tuning):
        yield from part()


def single() -> Iterator[Result]:
    for table in (*_kinds(300), *_kinds(10_000), Table(200_000)):
        name, data = f"One tree, {table}", table.data
        peer = partial(_single_tree(data).fit, one_hot(data), data.y)
        ours, theirs = side_by_side(partial(grow, data), peer, budget=0.5)
        yield Result.speedup(f"{name}: scikit-learn", ours, theirs, target=6)
        yield _against_r(name, ours, "tree", data)
    for table in (*_kinds(300), *_kinds(10_000)):
        name, data, folds = f"A tree and ten folds, {table}", table.data, make_folds(table.n, 10)
        # It scores one α, where we score them all.
        peer = partial(
            cross_validate, _single_tree(data), one_hot(data), data.y, cv=PredefinedSplit(folds)
        )
        ours, theirs = side_by_side(partial(choose_alpha, data, Rules(), folds), peer, budget=0.5)
        yield Result.speedup(f"{name}: scikit-learn", ours, theirs, target=6)
        yield _against_r(name, ours, "alpha", data)


def forests() -> Iterator[Result]:
    sizes = {**dict.fromkeys(_kinds(300), 500), **dict.fromkeys(_kinds(10_000), 50)}
    for table, trees in (sizes | {Table(500, 300): 100, Table(200_000): 6}).items():
        name, data = f"Forest of {trees}, {table}", table.data
        m, x = default_features_per_split(data), one_hot(data)
        kind = ensemble.RandomForestClassifier if data.classes else ensemble.RandomForestRegressor
        peer = kind(trees, max_features=m / data.p, n_jobs=-1 if data.n * data.p > 10_000 else 1)
        ours = partial(grow_forest, data, np.random.default_rng(0), trees)
        ours, theirs = side_by_side(ours, partial(peer.fit, x, data.y), budget=1.5)
        yield Result.speedup(f"{name}: scikit-learn", ours, theirs, target=3)
        yield _against_r(name, ours, "forest", _filled(data), trees, m)


def boosting() -> Iterator[Result]:
    sizes = [(table, 500, splits) for table in _kinds(300) for splits in (1, 4)]
    sizes += [*((table, 50, 4) for table in _kinds(10_000)), (Table(200_000), 10, 4)]
    for table, trees, splits in sizes:
        name, data = f"Boosting, {trees} trees of {splits + 1} leaves, {table}", table.data
        kind = lightgbm.LGBMClassifier if data.classes else lightgbm.LGBMRegressor
        light = kind(n_estimators=trees, num_leaves=splits + 1, min_child_samples=10, verbose=-1)
        labels = [j for j, feature in enumerate(data.features) if feature.qualitative]
        ours, theirs, binned = side_by_side(
            partial(boost, data, np.random.default_rng(0), trees, splits),
            partial(_booster(data, trees, splits).fit, one_hot(_filled(data)), data.y),
            partial(light.fit, data.x, data.y, categorical_feature=labels),
            budget=1,
        )
        yield Result.speedup(f"{name}: GradientBoosting", ours, theirs, target=15)
        yield Result.speedup(f"{name}: LightGBM", ours, binned)
        if data.classes <= 2:  # gbm's own documentation calls its multinomial fit broken.
            yield _against_r(name, ours, "boost", data, trees, splits)


def tuning() -> Iterator[Result]:
    """The search is told which sizes we tried, and for how many rounds."""
    table = Table(1000, mixed=True)
    data, folds = table.data, make_folds(table.n, 10)
    ours = partial(fit, data, Settings("boost"), folds)
    grid = [
        {name: [value] for name, value in _size(len(trial.losses) - 1, trial.splits).items()}
        for trial in ours().details.trials
    ]
    search = GridSearchCV(_booster(data, 1, 1), grid, cv=PredefinedSplit(folds), n_jobs=-1)
    times = side_by_side(ours, partial(search.fit, one_hot(data), data.y), budget=20)
    yield Result.speedup(f"Boosting with its tuning, {table}: GridSearchCV", *times, target=15)


def _kinds(n: int) -> list[Table]:
    return [Table(n), Table(n, classes=3, mixed=True), Table(n, classes=2, mixed=True, gappy=True)]


def _filled(data: Dataset) -> Dataset:
    return replace(data, x=data.filled(data.x))


def _single_tree(data: Dataset) -> BaseEstimator:
    kind = tree.DecisionTreeClassifier if data.classes else tree.DecisionTreeRegressor
    return kind(min_samples_split=20, min_samples_leaf=7, random_state=0)


def _booster(data: Dataset, trees: int, splits: int) -> BaseEstimator:
    kind = ensemble.GradientBoostingRegressor
    if data.classes:
        kind = ensemble.GradientBoostingClassifier
    return kind(min_samples_leaf=10, **_size(trees, splits))


def _size(trees: int, splits: int) -> dict[str, int | None]:
    """For a stump, a depth limit alone saves it from searching the two leaves."""
    leaves = splits + 1 if splits > 1 else None
    return {"n_estimators": trees, "max_depth": splits, "max_leaf_nodes": leaves}


def _against_r(
    name: str, ours: float, model: str, data: Dataset, trees: int = 1, size: int = 1
) -> Result:
    name = f"{name}: {R_PACKAGES[model]}"
    if not shutil.which("Rscript"):
        return Result(name, ours, note="R is not installed")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        write(data, file)
        command = ["Rscript", str(R_SCRIPT), model, str(file), str(trees), str(size)]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode == R_LACKS_PACKAGE:
        return Result(name, ours, note=f"R's {R_PACKAGES[model]} is not installed")
    done.check_returncode()
    return Result.speedup(name, ours, float(done.stdout), target=2)
