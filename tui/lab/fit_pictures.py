"""The lab's pictures of a model that is already fitted, for `stattutor fit`."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import Vector
from engine.assessment.fitting import Fit, PrunedTree, TunedBoosting, Tuning
from engine.assessment.scores import Scores
from engine.data.dataset import Dataset
from engine.ensembles.bart import Bart
from engine.ensembles.forest import Forest
from engine.ensembles.tuning import Trial, best_of
from engine.linear.model import Coefficient, LinearModel
from engine.linear.powers import power_coefficients
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.bars import Bar, bar_chart
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import View
from tui.figures.parts.cv_chart import cv_chart
from tui.figures.parts.error_chart import Errors, error_chart
from tui.figures.parts.ladder import Ladder
from tui.figures.parts.plane import Plane
from tui.figures.parts.tree_pictures import TreeView
from tui.figures.parts.values import error_name
from tui.lab.mistakes import draw_mistakes, mistakes_text
from tui.lab.outline import Outline
from tui.lab.sections import Section, threshold_section

MOST_RULES, _RULE_CHARACTERS = 40, 4_000
_MOST_BARS = 20
_MANY_COEFFICIENTS, _MOST_COEFFICIENTS = 25, 100
_MOST_LEVELS = 8


def sections(fit: Fit, pane: Pane) -> Iterator[Section]:
    yield from model_sections(fit, pane, 2 * pane.height)
    # A threshold is a choice, so its curves come from the test rows only if there are no others.
    if (held := fit.validation or fit.scores).roc:
        yield threshold_section(held, pane)
    yield _mistakes(fit.scores, pane)


def model_sections(fit: Fit, pane: Pane, tallest: int) -> Iterator[Section]:
    """What the model has learnt. A diagram or a list of bars may be as tall as `tallest`."""
    match fit.details:
        case PrunedTree() as pruned:
            yield from _tree(fit, pruned, pane, tallest)
        case Forest() | TunedBoosting() as model:
            yield _predictions(fit, _map_of(fit.data, model.importance), pane)
            yield _trees_added(fit, model, pane)
            if fit.data.p > 1 and model.importance.any():
                yield _importance(fit, model.importance, pane.sized(height=tallest))
        case Bart() as bart:
            yield _predictions(fit, _map_of(fit.data, bart.split_shares), pane)
            yield _settling(fit, bart, pane)
            if fit.data.p > 1 and bart.split_shares.any():
                title = "Each predictor's share of the splits"
                yield _ranked(fit, title, bart.split_shares, pane.sized(height=tallest))
        case LinearModel() as linear:
            yield _predictions(fit, _map_of(fit.data, linear.influence), pane)
            yield _coefficients(fit, linear.coefficients)
        case tuning:
            is_number = np.array([not f.qualitative for f in fit.data.features], dtype=float)
            yield _predictions(fit, _map_of(fit.data, is_number), pane)
            if isinstance(tuning, Tuning) and len(tuning.curve.error) > 1:
                yield _tuning(fit, tuning, pane)
            if fit.settings.model == "poly":
                powers = power_coefficients(fit.data, fit.settings.degree or 0)
                yield from [_coefficients(fit, powers)] if powers else []


def leading_pair(data: Dataset, importance: Vector) -> tuple[str, ...]:
    """The two most important predictors, or both of two in their own order."""
    ranked = np.argsort(-importance, kind="stable")[:2] if data.p > 2 else range(data.p)
    return tuple(data.features[j].name for j in ranked)


def _map_of(data: Dataset, importance: Vector) -> Plane:
    """An axis cannot name many levels, so such a label gives way to any other that matters."""
    legible = importance * [len(feature.levels) <= _MOST_LEVELS for feature in data.features]
    return Plane(data, leading_pair(data, legible if (legible > 0).sum() > 1 else importance))


def _tree(fit: Fit, pruned: PrunedTree, pane: Pane, tallest: int) -> Iterator[Section]:
    tree, choice = pruned.tree, pruned.choice
    shown = TreeView(tree, fit.data, ~tree.is_leaf)
    yield Section("", shown.diagram(pane.sized(height=tallest)))
    yield Section("Rules", None, _rules(Outline(tree, "")))
    plane = Plane(fit.data, leading_pair(fit.data, tree.split_importance))
    held = plane.held() if np.count_nonzero(tree.split_importance) > 2 else ()
    yield Section("Its boxes", shown.partition(pane, plane, View()), held)
    if choice and fit.chosen:
        yield Section("Choosing its size", cv_chart(pane, choice, choice.one_se).finish())


def _rules(outline: Outline) -> tuple[str, ...]:
    """Fewer if they are long, as they are where labels have many levels."""
    lengths = np.cumsum([len(rule) for rule in outline.rules(MOST_RULES)[:MOST_RULES]])
    return tuple(outline.rules(max(1, int((lengths <= _RULE_CHARACTERS).sum()))))


def _predictions(fit: Fit, plane: Plane, pane: Pane) -> Section:
    chart = plane.chart(pane)
    with np.errstate(over="ignore", invalid="ignore"):
        predictions = fit.predict(plane.places(chart))
    plane.predicted(chart, fit.data, predictions, "fit")
    return Section("What it predicts", chart.finish(), plane.held())


def _errors(fit: Fit, pane: Pane, x: Axis, curve: Errors, at: int, top: float) -> Canvas:
    """The curve's values are for 1, 2, 3 and so on, and the marker is at the value `at`."""
    y = Axis(error_name(fit.data), 0, 1.1 * top or 1, percent=bool(fit.data.classes))
    values = np.arange(1.0, len(curve.values) + 1)
    return error_chart(pane, x, y, values, [curve], View(at - 1))


def _tuning(fit: Fit, tuning: Tuning, pane: Pane) -> Section:
    error, is_knn = tuning.curve.error, tuning.setting == "k"
    tried = tuple(range(1, len(error) + 1))
    axis = Ladder(fit.settings.model, tried[::-1] if is_knn else tried).axis
    chosen = getattr(fit.settings, tuning.setting)
    # An overfitted polynomial's error can be huge, and would flatten everything else.
    top = error.max() if is_knn else max(error[0], 2 * error.min())
    picture = _errors(fit, pane, axis, Errors("CV", error, Role.CV), chosen, top)
    return Section(f"Choosing {'k' if is_knn else 'the degree'}", picture)


def _trees_added(fit: Fit, model: Forest | TunedBoosting, pane: Pane) -> Section:
    if isinstance(model, TunedBoosting) and "trees" in model.free:
        return _choosing_trees(fit, best_of(model.trials), pane)
    if isinstance(model, Forest):
        curve = Errors("out-of-bag", model.oob_errors, Role.CV)
    else:
        curve = Errors("training", model.model.staged_errors(fit.data)[1:], Role.TRAIN)
    trees = len(curve.values)
    x = Axis("trees", 0.93, max(2, trees) * 1.07, log=True, whole=True)
    top = float(np.nan_to_num(curve.values).max())
    return Section("As trees are added", _errors(fit, pane, x, curve, trees, top))


def _choosing_trees(fit: Fit, trial: Trial, pane: Pane) -> Section:
    losses = trial.losses[1:]
    x = Axis("trees", 0.93, max(2, len(losses)) * 1.07, log=True, whole=True)
    y = Axis.around("log loss" if fit.data.classes else "MSE", [losses.min(), trial.losses[0]])
    at, curve = np.arange(1.0, len(losses) + 1), Errors("cross-validated", losses, Role.CV)
    picture = error_chart(pane, x, y, at, [curve], View(max(0, trial.trees - 1)))
    return Section("Choosing the number of trees", picture)


def _settling(fit: Fit, model: Bart, pane: Pane) -> Section:
    errors, burn_in = model.trace[0], max(1, fit.settings.burn_in or 0)
    x = Axis("sweeps", 0, len(errors) + 1, whole=True)
    top = 2.5 * float(np.median(errors))  # The first sweeps would flatten the rest.
    picture = _errors(fit, pane, x, Errors("training", errors, Role.TRAIN), burn_in, top)
    advice = "The marker ends the burn-in. If the error is still falling there, make it longer."
    return Section("As the first chain settles", picture, (advice,))


def _importance(fit: Fit, rises: Vector, pane: Pane) -> Section:
    is_log_loss = fit.data.classes and isinstance(fit.details, TunedBoosting)
    loss = "log loss" if is_log_loss else error_name(fit.data)
    rows = "out-of-bag" if isinstance(fit.details, Forest) else "held-out"
    return _ranked(fit, f"Importance: rise in {rows} {loss} when shuffled", rises, pane)


def _ranked(fit: Fit, title: str, sizes: Vector, pane: Pane) -> Section:
    bars = [
        Bar(fit.data.features[j].name, [(max(sizes[j], 0), Role.FIT)], numbers.number(sizes[j]))
        for j in np.argsort(-sizes, kind="stable")
    ]
    room = pane.sized(height=min(len(bars), _MOST_BARS, pane.height - 1) + 1)
    return Section("", bar_chart(title, bars, room))


def _coefficients(fit: Fit, coefficients: list[Coefficient]) -> Section:
    levels = fit.data.target.levels
    ratio = "z" if levels else "t"
    table = [["Term", "Estimate", "±", ratio]]
    if is_sorted := len(coefficients) > _MANY_COEFFICIENTS:
        coefficients = sorted(coefficients, key=lambda c: -abs(c.estimate / (c.se or np.inf)))
    for own in coefficients[:_MOST_COEFFICIENTS]:
        name = f"{own.outcome}: {own.term}" if len(levels) > 2 else own.term
        se = "" if own.se is None else numbers.number(own.se)
        times = numbers.fixed(own.estimate / own.se, 1) if own.se else ""
        table.append([name, numbers.number(own.estimate, 4), se, times])
    effect = fit.data.target.name
    if levels:
        effect = (
            f"the log-odds of {levels[1] if len(levels) == 2 else 'its class'} against {levels[0]}"
        )
    words = [f"Each is the change in {effect} for one unit more, with the other predictors fixed."]
    words = words * (fit.settings.model != "poly") + [
        f"± is one standard error, and {ratio} is the estimate divided by it. "
        "Between −2 and 2, the term could well be 0."
    ]
    if any(own.level for own in coefficients):
        words.append("A level is set against its predictor's first level, which is not listed.")
    if len(coefficients) > _MOST_COEFFICIENTS:
        words.append(f"--json has all {len(coefficients):,}.")
    return Section(
        "Coefficients" + f", the largest {ratio} first" * is_sorted, None, tuple(words), table
    )


def _mistakes(scores: Scores, pane: Pane) -> Section:
    data, predictions = scores.data, scores.predictions
    room = pane.sized(height=min(data.classes, 20) + 4) if data.classes else pane
    picture = draw_mistakes(room, data, predictions, f"{scores.rows} rows")
    return Section("", picture, (mistakes_text(data, predictions),))
