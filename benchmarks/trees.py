"""Trees, the choice of α, forests and boosting, against scikit-learn and R.

Each side gets the data in the form it likes best, outside the timing: scikit-learn has 32-bit
columns with qualitative predictors one-hot coded. R's packages use one core.
"""

import csv
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from sklearn import ensemble, tree
from sklearn.base import BaseEstimator
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_predict

from benchmarks.measure import Result, best_time, side_by_side
from engine.assessment.fitting import Settings, fit
from engine.assessment.validation import make_folds
from engine.data.dataset import Dataset, Variable
from engine.ensembles.boosting import boost
from engine.ensembles.forest import default_features_per_split, grow_forest
from engine.trees.choosing import choose_alpha
from engine.trees.growth import Rules, grow
from engine.trees.pruning import prune

R_SCRIPT = Path(__file__).with_suffix(".R")
R_PACKAGES = {"tree": "rpart", "alpha": "rpart", "forest": "randomForest", "boost": "gbm"}
R_LACKS_PACKAGE = 3
LEVELS = (2, 5, 15)
"""The qualitative predictors of a mixed table."""


@dataclass(frozen=True)
class Table:
    """Correlated predictors, a third of them rounded, and a noisy response with interactions."""

    n: int
    p: int = 12
    classes: int = 0
    mixed: bool = False

    def __str__(self) -> str:
        task = f", {self.classes} classes" if self.classes else ""
        return f"{self.n:,} x {self.p}{task}{', mixed' if self.mixed else ''}"

    @cached_property
    def data(self) -> Dataset:
        rng = np.random.default_rng(self.n)
        x = rng.normal(size=(self.n, self.p)) + rng.normal(size=(self.n, 1)) / 2
        x[:, 2::3] = (10 * x[:, 2::3]).round() / 10
        y = np.tanh(x[:, 0] * x[:, 1]) + np.abs(x[:, 1]) + x[:, ::2].mean(axis=1)
        levels = [0] * self.p
        for j, count in enumerate(LEVELS if self.mixed else (), start=self.p - len(LEVELS)):
            codes = rng.integers(count, size=self.n)
            x[:, j], levels[j] = codes, count
            y += rng.normal(size=count)[codes] / 2
        y += rng.normal(size=self.n) / 2
        if self.classes:
            y = (y.argsort().argsort() * self.classes // self.n).astype(np.float64)
        features = tuple(_variable(f"x{j}", count) for j, count in enumerate(levels))
        return Dataset(x, y, features, _variable("y", self.classes))

    @cached_property
    def one_hot(self) -> np.ndarray:
        columns = [
            column[:, None] == np.arange(len(feature.levels)) if len(feature.levels) > 2 else column
            for column, feature in zip(self.data.x.T, self.data.features, strict=True)
        ]
        return np.asfortranarray(np.column_stack(columns), dtype=np.float32)

    def single_tree(self) -> tree.BaseDecisionTree:
        kind = tree.DecisionTreeClassifier if self.classes else tree.DecisionTreeRegressor
        return kind(min_samples_split=20, min_samples_leaf=7, random_state=0)


def run() -> Iterator[Result]:
    yield Result("One tree, lesson size (263 x 2)", best_time(partial(grow, Table(263, 2).data)))
    for n in (3_000, 40_000):
        for classes, mixed in ((0, False), (2, False), (0, True), (3, True)):
            yield from _one_tree(Table(n, classes=classes, mixed=mixed))
    yield from _one_tree(Table(200_000))
    yield from _one_tree(Table(200_000, classes=2, mixed=True))
    yield from _scaling()
    for table in (Table(263, 19), Table(400, classes=2, mixed=True), Table(1_000, mixed=True)):
        yield from _alpha(table)
    for n, trees in ((300, 500), (2_000, 100), (10_000, 50)):
        for classes, mixed in ((0, False), (0, True), (3, True)):
            yield from _forest(Table(n, classes=classes, mixed=mixed), trees)
    for splits in (1, 4):
        yield from _boosting(Table(263, 19), 500, splits)
        yield from _boosting(Table(400, classes=2, mixed=True), 500, splits)
        yield from _boosting(Table(8_000, mixed=True), 100, splits)
        yield _boosting_folds(Table(400, classes=2, mixed=True), 100, splits)


def _one_tree(table: Table) -> Iterator[Result]:
    name = f"One tree, {table}"
    peer = partial(table.single_tree().fit, table.one_hot, table.data.y)
    ours, theirs = side_by_side(partial(grow, table.data), peer, budget=1.5)
    yield Result.speedup(f"{name}: scikit-learn", ours, theirs, target=2)
    yield _against_r(name, ours, "tree", table.data)


def _scaling() -> Iterator[Result]:
    for n in (2_000, 20_000):
        small, large = (partial(grow, Table(rows).data) for rows in (n, 10 * n))
        before, after = side_by_side(small, large, budget=3)
        yield Result.cost(f"One tree, {10 * n:,} rows against {n:,}", after, before, target=15)
    deep = grow(Table(50_000).data, Rules(min_split=2, min_leaf=1))
    yield Result(f"Pruning {deep.leaves:,} leaves", best_time(partial(prune, deep)))


def _alpha(table: Table) -> Iterator[Result]:
    """The grid has as many values of α as we test."""
    name, data, folds = f"Choosing α, {table}", table.data, make_folds(table.n, 10)
    choose = partial(choose_alpha, data, Rules(), folds)
    search = GridSearchCV(
        table.single_tree(),
        {"ccp_alpha": choose().tested / data.n},
        cv=PredefinedSplit(folds),
        scoring="accuracy" if data.classes else "neg_mean_squared_error",
        n_jobs=-1,
    )
    peer = partial(search.fit, table.one_hot, data.y)
    peer()  # Starts its worker processes.
    ours, theirs = best_time(choose), best_time(peer)
    yield Result.speedup(f"{name}: GridSearchCV", ours, theirs, target=50)
    yield _against_r(name, ours, "alpha", data, target=1)


def _forest(table: Table, trees: int) -> Iterator[Result]:
    name, data = f"Forest of {trees}, {table}", table.data
    m = default_features_per_split(data)
    kind = ensemble.RandomForestClassifier if data.classes else ensemble.RandomForestRegressor
    ours, *theirs = side_by_side(
        lambda: grow_forest(data, np.random.default_rng(0), trees),
        # Its threads can slow a small forest down, so it gets the better of one core and all.
        *(
            partial(kind(trees, max_features=m / data.p, n_jobs=jobs).fit, table.one_hot, data.y)
            for jobs in (1, -1)
        ),
        budget=3,
    )
    yield Result.speedup(f"{name}: scikit-learn", ours, min(theirs), target=2)
    yield _against_r(name, ours, "forest", data, trees, m)


def _boosting(table: Table, trees: int, splits: int) -> Iterator[Result]:
    name, data = f"Boosting, {trees} trees of {splits + 1} leaves, {table}", table.data
    peer = partial(_booster(table, trees, splits).fit, table.one_hot, data.y)
    ours, theirs = side_by_side(partial(boost, data, trees, splits), peer)
    yield Result.speedup(f"{name}: scikit-learn", ours, theirs, target=2)
    yield _against_r(name, ours, "boost", data, trees, splits)


def _boosting_folds(table: Table, trees: int, splits: int) -> Result:
    """What `fit boost` does: the model, and its predictions over ten folds."""
    data, folds, model = table.data, make_folds(table.n, 10), _booster(table, trees, splits)

    def peer() -> None:
        model.fit(table.one_hot, data.y)
        cross_val_predict(model, table.one_hot, data.y, cv=PredefinedSplit(folds), n_jobs=-1)

    peer()  # Starts its worker processes.
    ours = partial(fit, data, Settings("boost", trees=trees, splits=splits), folds)
    name = f"Boosting and ten folds, {trees} trees of {splits + 1} leaves, {table}: scikit-learn"
    return Result.speedup(name, *side_by_side(ours, peer), target=2)


def _booster(table: Table, trees: int, splits: int) -> BaseEstimator:
    kind = (
        ensemble.GradientBoostingClassifier if table.classes else ensemble.GradientBoostingRegressor
    )
    # For a stump, a depth limit saves it from searching the two leaves.
    size = {"max_depth": 1} if splits == 1 else {"max_depth": splits, "max_leaf_nodes": splits + 1}
    return kind(n_estimators=trees, min_samples_leaf=10, **size)


def _against_r(
    name: str,
    ours: float,
    model: str,
    data: Dataset,
    trees: int = 1,
    size: int = 1,
    target: float | None = None,
) -> Result:
    name = f"{name}: {R_PACKAGES[model]}"
    if not shutil.which("Rscript"):
        return Result(name, ours, note="R is not installed")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        _write(data, file)
        command = ["Rscript", str(R_SCRIPT), model, str(file), str(trees), str(size)]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode == R_LACKS_PACKAGE:
        return Result(name, ours, note=f"R's {R_PACKAGES[model]} is not installed")
    done.check_returncode()
    return Result.speedup(name, ours, float(done.stdout), target)


def _write(data: Dataset, file: Path) -> None:
    variables = [*data.features, data.target]
    columns = [
        np.take(variable.levels, values.astype(int)) if variable.qualitative else values
        for variable, values in zip(variables, [*data.x.T, data.y], strict=True)
    ]
    with file.open("w", newline="", encoding="utf-8") as out:
        writer = csv.writer(out)
        writer.writerow(variable.name for variable in variables)
        writer.writerows(zip(*(column.tolist() for column in columns), strict=True))


def _variable(name: str, levels: int) -> Variable:
    return Variable(name, tuple(f"level{code:02}" for code in range(levels)))
