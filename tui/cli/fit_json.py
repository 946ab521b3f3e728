"""What `stattutor fit --json` prints. docs/fit.md describes each field."""

import json
import math
import sys
from typing import Any

from engine.assessment.fitting import MODELS, Fit, PrunedTree, TunedBoosting, Tuning
from engine.assessment.validation import CvCurve
from engine.data.dataset import Variable
from engine.ensembles.forest import Forest
from engine.trees.tree import Tree

Json = dict[str, Any]


def fit_json(fit: Fit, rows_dropped: int) -> str:
    """Strict JSON in ASCII. A field that does not apply is absent."""
    data, settings = fit.data, fit.settings
    fields = {
        "model": settings.model,
        "task": "classification" if data.classes else "regression",
        "target": data.target.name,
        "classes": data.target.levels or None,
        "rows_used": data.n,
        "rows_dropped": rows_dropped,
        "features": {
            f.name: "qualitative" if f.qualitative else "quantitative" for f in data.features
        },
        "notes": fit.notes,
        "seed": settings.seed,
        **settings.given(*MODELS[settings.model]),
        "train_error": fit.train_error,
        "folds": None if fit.folds is None else int(fit.folds.max()) + 1,
        "cv_error": fit.cv_error,
        "cv_se": fit.cv_se,
        "test_rows": fit.test.n if fit.test else None,
        "test_error": fit.test_error,
        "oob_error": fit.oob_error,
        **_details(fit),
    }
    present = {name: value for name, value in fields.items() if value is not None}
    return json.dumps(present, indent=2, allow_nan=False)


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
        case Forest() as forest:
            return _importances(fit, forest)
        case TunedBoosting(trials=trials) as boosting:
            sizes = [{"splits": t.splits, "trees": t.trees, "cv_loss": t.loss} for t in trials]
            return {"candidates": sizes or None} | _importances(fit, boosting)
    return {}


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
