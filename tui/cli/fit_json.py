"""What `stattutor fit --json` prints. docs/json.md describes each field."""

import math
import sys
from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from engine.assessment.fitting import MODELS, Fit, PrunedTree, TunedBoosting, Tuning
from engine.assessment.scores import Scores
from engine.assessment.sweeps import Sweep
from engine.assessment.validation import CvCurve
from engine.data.dataset import Dataset, Variable
from engine.ensembles.bart import Bart
from engine.ensembles.dependence import Dependence
from engine.ensembles.forest import Forest
from engine.linear.model import Coefficient, LinearModel
from engine.linear.powers import power_coefficients
from engine.trees.tree import Tree
from tui.analysis.fitting import Analysis
from tui.analysis.rows import Rows
from tui.cli.printing import Json, dumped, present


def fit_json(analysis: Analysis, notes: Sequence[str]) -> str:
    fit, settings, scores = analysis.fit, analysis.fit.settings, analysis.fit.scores
    fields = {
        "model": settings.model,
        **about_rows(analysis.rows, notes),
        **settings.given(*MODELS[settings.model]),
        "train_error": fit.train_error,
        "folds": None if fit.folds is None else int(fit.folds.max()) + 1,
        "cv_error": fit.cv_error,
        "cv_se": fit.cv_se,
        "test_error": fit.test_error,
        "oob_error": fit.oob_error,
    }
    if scores is not fit.on_training:
        fields |= {"scored_on": scores.rows, "baseline_error": scores.baseline} | measures(scores)
    fields["sweep"] = analysis.sweep and _sweep(analysis.sweep)
    fields["dependence"] = analysis.dependence and _dependence(analysis.dependence, fit.data)
    if settings.model == "poly":
        fields["coefficients"] = _terms(power_coefficients(fit.data, settings.degree or 0)) or None
    return dumped(fields | _details(fit))


def about_rows(rows: Rows, notes: Sequence[str]) -> Json:
    data, decision = rows.data, rows.decision
    return {
        "task": "classification" if data.classes else "regression",
        "target": data.target.name,
        "classes": data.target.levels or None,
        "positive": data.target.levels[decision.positive] if data.classes == 2 else None,
        "threshold": decision.threshold,
        "rows_used": data.n,
        "rows_dropped": rows.train.rows_dropped,
        "test_rows": rows.test.data.n if rows.test else None,
        "features": {
            f.name: "qualitative" if f.qualitative else "quantitative" for f in data.features
        },
        "notes": notes,
        "seed": rows.question.seed,
    }


def measures(scores: Scores) -> Json:
    fields: Json = {"rmse": scores.rmse, "r2": scores.r2, "auc": scores.auc}
    if counts := scores.counts:
        # As in scikit-learn, a share of no rows is 0. The confusion matrix tells the two apart.
        fields |= {"precision": counts.precision or 0.0, "recall": counts.recall or 0.0}
        fields["confusion"] = asdict(counts)
    return present(fields)


def _sweep(sweep: Sweep) -> list[Json]:
    held = "oob" if sweep.rows == "out-of-bag" else "cv"
    arrays = {
        f"{held}_error": sweep.error,
        f"{held}_se": sweep.se,
        "train_error": sweep.train_error,
    }
    arrays |= {} if sweep.test_error is None else {"test_error": sweep.test_error}
    return [
        sweep.at(place) | {name: float(own[place]) for name, own in arrays.items()}
        for place in np.ndindex(sweep.error.shape)
    ]


def _dependence(dependence: Dependence, data: Dataset) -> Json:
    features = [data.features[j] for j in dependence.features]
    grids = zip(features, (grid.tolist() for grid in dependence.grids), strict=True)
    names = [f"p({level})" for level in data.target.levels] or ["prediction"]
    return {
        "features": [feature.name for feature in features],
        "values": [_labels(f, grid) if f.qualitative else grid for f, grid in grids],
        "rows": dependence.rows,
        **dict(zip(names, dependence.means.tolist(), strict=True)),
    }


def _details(fit: Fit) -> Json:
    match fit.details:
        case PrunedTree(tree, pruning, choice):
            columns = {"alpha": pruning.alpha, "leaves": pruning.leaves, "loss": pruning.loss}
            listed = {name: values.tolist() for name, values in columns.items()}
            steps = _records(listed | (_scores(choice.curve) if choice else {}))
            return {"leaves": tree.leaves, "nodes": _nodes(tree), "pruning": steps}
        case Tuning(setting, curve):
            tried = list(range(1, len(curve.error) + 1))
            return {"candidates": _records({setting: tried} | _scores(curve))}
        case LinearModel() as linear:
            return {"coefficients": _terms(linear.coefficients)}
        case Bart() as bart:
            names = (feature.name for feature in fit.data.features)
            shares = dict(zip(names, bart.split_shares.tolist(), strict=True))
            noise = None if fit.data.classes else float(bart.noise_sds.mean())
            return {"split_shares": shares, "noise_sd": noise}
        case Forest() as forest:
            return _importances(fit, forest)
        case TunedBoosting(trials=trials) as boosting:
            sizes = [{"splits": t.splits, "trees": t.trees, "cv_loss": t.loss} for t in trials]
            return {"candidates": sizes or None} | _importances(fit, boosting)
    return {}


def _terms(coefficients: Sequence[Coefficient]) -> list[Json]:
    return [present({"term": own.term} | own._asdict()) for own in coefficients]


def _importances(fit: Fit, model: Forest | TunedBoosting) -> Json:
    names = [feature.name for feature in fit.data.features]
    both = {"importance": model.importance, "split_importance": model.split_importance}
    return {kind: dict(zip(names, each.tolist(), strict=True)) for kind, each in both.items()}


def _scores(curve: CvCurve) -> Json:
    """A score that overflowed, as a wild polynomial's can, is null."""
    return {
        name: [value if math.isfinite(value) else None for value in values.tolist()]
        for name, values in (("cv_error", curve.error), ("cv_se", curve.se))
    }


def _records(columns: Json) -> list[Json]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _nodes(tree: Tree) -> list[Json]:
    predictions = tree.prediction.tolist()
    if tree.target.qualitative:
        predictions = _labels(tree.target, predictions)
    columns = {"n": tree.n.tolist(), "loss": tree.loss.tolist(), "prediction": predictions}
    nodes = _records(columns | ({} if tree.counts is None else {"counts": tree.counts.tolist()}))
    for i in tree.splits.tolist():
        feature = tree.features[tree.feature[i]]
        nodes[i] |= {"feature": feature.name, "step": int(tree.step[i])}
        nodes[i] |= {"left": int(tree.left[i]), "right": int(tree.right[i])}
        if feature.qualitative:
            left, right = (_labels(feature, codes.tolist()) for codes in tree.levels(i))
            nodes[i] |= {"left_levels": left, "right_levels": right}
        else:
            # JSON has no infinity, and every number is below the largest.
            nodes[i]["threshold"] = min(float(tree.threshold[i]), sys.float_info.max)
        nodes[i]["missing"] = "right" if tree.gap_goes_right(i) else "left"
    return nodes


def _labels(variable: Variable, codes: list[float]) -> list[str]:
    return [variable.levels[int(code)] for code in codes]
