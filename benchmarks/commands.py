"""What `fit`, `compare` and `summary` do, beside pandas and scikit-learn. Imports are not timed."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn import ensemble, inspection, linear_model, metrics, model_selection, tree

from benchmarks.measure import Result, side_by_side
from benchmarks.tables import in_classes, numeric
from engine.assessment import cautions
from engine.assessment.comparison import compare
from engine.assessment.fitting import Settings, fit, seeded_folds
from engine.assessment.roc import Roc
from engine.assessment.sweeps import sweep
from engine.data.dataset import Dataset
from engine.ensembles.dependence import partial_dependence
from tui.analysis.predicting import predict_table, read_to_predict
from tui.analysis.question import Question
from tui.analysis.rows import prepare
from tui.analysis.summary import summarise

TARGET = 2
Race = tuple[str, Callable[[], object], Callable[[], object]]


def run() -> Iterator[Result]:
    yield from small()
    yield from large()


def small() -> Iterator[Result]:
    return _timed(500, trees=100)


def large() -> Iterator[Result]:
    return _timed(100_000, trees=8)


def _timed(n: int, trees: int) -> Iterator[Result]:
    rng = np.random.default_rng(0)
    x = rng.random((n, 10)).round(4)
    y = 10 * np.sin(np.pi * x[:, 0] * x[:, 1]) + 10 * x[:, 2] + rng.normal(0, 3, n).round(4)
    data = numeric(x, y)
    with TemporaryDirectory() as folder:
        for races in (_linear(data), _trees(data, trees), _files(data, Path(folder))):
            for name, ours, peer in races:
                times = side_by_side(ours, peer, budget=0.3)
                yield Result.speedup(f"{name}, {n:,} rows", *times, TARGET)


def _linear(data: Dataset) -> Iterator[Race]:
    folds = seeded_folds(data.n)
    split, two = model_selection.PredefinedSplit(folds), in_classes(data, 2)
    for name, rows, peer, method in (
        ("Least squares", data, linear_model.LinearRegression(), "predict"),
        ("Logistic", two, linear_model.LogisticRegression(), "predict_proba"),
        ("Three classes", in_classes(data, 3), linear_model.LogisticRegression(), "predict_proba"),
    ):

        def theirs(rows=rows, peer=peer, method=method):
            getattr(peer.fit(rows.x, rows.y), method)(rows.x)
            model_selection.cross_val_predict(peer, rows.x, rows.y, cv=split, method=method)

        yield f"{name} with 10 folds", lambda r=rows: fit(r, Settings("linear"), folds), theirs

    truth, chances = two.y == 1, data.x[:, 2]

    def curves():
        roc = Roc.of(truth, chances)
        return roc.auc, roc.precision, roc.at(0.2)

    def their_curves():
        metrics.auc(*metrics.roc_curve(truth, chances)[:2])
        metrics.precision_recall_curve(truth, chances)
        metrics.confusion_matrix(truth, chances >= 0.2)

    yield "ROC, precision-recall and a threshold", curves, their_curves

    def their_cautions():
        pd.DataFrame(data.x).assign(y=data.y).duplicated(keep=False)
        some = data.rows(slice(5000))
        for j in range(data.p):
            alone = tree.DecisionTreeRegressor(min_samples_leaf=5)
            model_selection.cross_val_score(alone, some.x[:, [j]], some.y, cv=2)

    yield "Leaks and duplicates", lambda: cautions.about_rows(data, folds, None), their_cautions


def _trees(data: Dataset, trees: int) -> Iterator[Race]:
    settings = Settings("forest", trees=trees, min_leaf=5)
    forest = {"n_estimators": trees, "min_samples_leaf": 5, "n_jobs": -1}

    def their_sweep():
        for m in (2, 4):
            peer = ensemble.RandomForestRegressor(max_features=m, oob_score=True, **forest)
            peer.fit(data.x, data.y).predict(data.x)

    values = {"features_per_split": [2, 4]}
    yield "Sweeping m", lambda: sweep(data, settings, values, None), their_sweep

    two = in_classes(data, 2)
    boosted = ensemble.HistGradientBoostingClassifier(max_leaf_nodes=5, early_stopping=False)
    for name, own, peer in (
        ("forest", settings, ensemble.RandomForestClassifier(**forest)),
        ("boosting", Settings("boost", trees=100, splits=4), boosted),
    ):
        model, peer = fit(two, own), peer.fit(two.x, two.y)
        for features in ([0], [0, 1]):

            def ours(model=model, features=features):
                return partial_dependence(model.estimate, two, features)

            found = ours()
            # The same probabilities: scikit-learn's quicker method gives only log-odds.
            asked = {"custom_values": dict(enumerate(found.grids)), "method": "brute"}

            def theirs(peer=peer, features=features, rows=found.rows, asked=asked):
                inspection.partial_dependence(peer, two.x[:rows], features, **asked)

            yield f"Dependence on {len(features)}, {name}", ours, theirs

    folds, methods = seeded_folds(data.n), ["linear", "tree", "forest"]
    turns = 10 if data.n < 10_000 else 1
    splits = list(model_selection.PredefinedSplit(folds).split())[:turns]
    alphas = {"ccp_alpha": [0.003, 0.03, 0.3]}
    pruned = tree.DecisionTreeRegressor(min_samples_split=20, min_samples_leaf=7)
    peers = (
        linear_model.LinearRegression(),
        model_selection.GridSearchCV(pruned, alphas),
        ensemble.RandomForestRegressor(max_features=3, **forest),
    )
    given = {"forest": {"trees": trees, "min_leaf": 5}}
    yield (
        "Comparing a line, a tuned tree and a forest",
        lambda: compare(data, folds, methods, given=given, turns=turns),
        lambda: [model_selection.cross_val_score(p, data.x, data.y, cv=splits) for p in peers],
    )


def _files(data: Dataset, folder: Path) -> Iterator[Race]:
    path, out, names = folder / "rows.csv", folder / "out.csv", [f.name for f in data.features]
    frame = pd.DataFrame(data.x, columns=names).assign(y=data.y.round(4))
    frame.to_csv(path, index=False)
    rows = prepare(question := Question(str(path), "y"))
    yield (
        "Holding rows out",
        lambda: prepare(replace(question, holdout=0.25), rows.whole),
        lambda: model_selection.train_test_split(frame[names], frame["y"]),
    )
    yield "A summary", lambda: summarise(rows.whole), frame.describe
    model = fit(rows.data, Settings("linear"))
    peer = linear_model.LinearRegression().fit(frame[names], data.y)

    def ours():
        out.write_text("".join(predict_table(read_to_predict(str(path), rows), rows, model).parts))

    def theirs():
        new = pd.read_csv(path)
        new.assign(prediction=peer.predict(new[names])).to_csv(out, index=False)

    yield "Predicting a file", ours, theirs
