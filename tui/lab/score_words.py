"""Scores and settings in words, for the lab and for the commands' reports."""

from collections.abc import Mapping
from typing import Any

from engine.assessment.comparison import NAMES, Comparison, Score
from engine.assessment.fitting import METHODS, MODELS, Fit
from engine.assessment.scores import Scores, kind_of_error
from engine.data.dataset import Dataset
from engine.wording import listed
from tui.analysis.settings import in_words
from tui.draw.numbers import fixed, number, percent
from tui.figures.parts.values import error_name, error_text, se_text


def written(data: Dataset, error: float, se: float | None = None) -> str:
    """An MSE gets one more digit than it does in a lesson."""
    return error_text(data, error, se, digits=4)


def error_of(scores: Scores) -> str:
    """A training error gets no standard error, which would suggest that it could be trusted."""
    return written(scores.data, scores.error, None if scores.rows == "training" else scores.se)


def settings_text(settings: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{in_words(name)} {('yes' if value else 'no') if name == 'standardise' else value}"
        for name, value in settings.items()
        if value is not None
    )


def titled(model: str, settings: Mapping[str, Any]) -> str:
    return METHODS[model].title + (f" ({text})" if (text := settings_text(settings)) else "")


def model_text(fit: Fit) -> str:
    """With every setting in force, given or chosen."""
    model = fit.settings.model
    used = {**fit.chosen, **fit.settings.given(*MODELS[model]), "threshold": fit.decision.threshold}
    return titled(model, used)


def score_text(scores: Scores) -> str:
    """The error, with what it takes to judge it by."""
    data, kind = scores.data, kind_of_error(scores.rows).capitalize()
    said = f"{kind} {error_name(data)} {error_of(scores)}"
    others = {"RMSE": scores.rmse, "R²": scores.r2, "AUC": scores.auc}
    said += "".join(
        f", {name} {number(value, 4) if name == 'RMSE' else fixed(value, 3)}"
        for name, value in others.items()
        if value is not None
    )
    return f"{said}; the baseline is {written(data, scores.baseline)}."


def measures_text(scores: Scores) -> str:
    where = f"On the {scores.rows} rows"
    if scores.rmse is not None:
        r2 = "" if scores.r2 is None else f", R² {fixed(scores.r2, 3)}"
        return f"{where}: RMSE {number(scores.rmse, 4)}{r2}."
    if not (counts := scores.counts):
        return ""
    threshold = scores.decision.threshold
    sure = "" if threshold is None else f" from probability {threshold:g}"
    found = f"{counts.true_positives:,} of"
    said = [] if scores.auc is None else [f"AUC {fixed(scores.auc, 3)}"]
    if counts.precision is not None:
        said.append(f"precision {percent(counts.precision)} ({found} {counts.flagged:,} flagged)")
    if counts.recall is not None:
        said.append(f"recall {percent(counts.recall)} ({found} {counts.positives:,} found)")
    measures = ", ".join(said) or "none is there or flagged"
    return f"{where}, looking for {scores.wanted}{sure}: {measures}."


def auc_of(score: Score) -> float | None:
    """A guess, like a tree with no split, ranks nothing. Its chances differ only by fold."""
    is_guess = score.method == "guess" or max(score.chosen.get("leaves", [2])) == 1
    return None if is_guess else score.on_folds.auc


def comparison_cells(score: Score, comparison: Comparison) -> dict[str, str]:
    held = score.on_folds
    data, name = comparison.data, error_name(comparison.data)
    cells = {"Method": NAMES[score.method], f"CV {name}": written(data, held.error)}
    cells["±"] = se_text(data, held.se)
    if held.rmse is not None:
        cells["RMSE"] = number(held.rmse, 4)
        cells["R²"] = "" if held.r2 is None else fixed(held.r2, 3)
    if held.counts:
        cells["AUC"] = "" if (auc := auc_of(score)) is None else fixed(auc, 3)
        rates = {"Precision": held.counts.precision, "Recall": held.counts.recall}
        cells |= {name: "" if rate is None else percent(rate) for name, rate in rates.items()}
    if score.on_test:
        cells[f"Test {name}"] = written(data, score.on_test.error)
    return cells


def choices_text(score: Score) -> str:
    spans = {name: sorted({min(own), max(own)}) for name, own in score.chosen.items()}
    return ", ".join(f"{name} {' to '.join(map(str, ends))}" for name, ends in spans.items())


def verdict(comparison: Comparison) -> str:
    """Which method is best, and whether that is clear."""
    ranked = comparison.ranked
    best, *others = (NAMES[score.method] for score in ranked)
    pairs = zip(others, ranked[1:], strict=True)
    if close := [name for name, score in pairs if comparison.is_close(score)]:
        return f"The least error: {best}, but {listed(close, 8)} may be as good."
    return f"Clearly the best: {best}." * bool(others)
