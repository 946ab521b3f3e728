"""What a fitted model has learnt, as sections for the lab and for `stattutor fit`."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from engine.arrays import Vector
from engine.assessment.fitting import Fit, PrunedTree, TunedBoosting, Tuning
from engine.data.dataset import Dataset
from engine.ensembles.bart import Bart
from engine.ensembles.forest import Forest
from engine.ensembles.tuning import best_of
from engine.linear.model import Coefficient, LinearModel
from engine.linear.powers import power_coefficients
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.bars import Bar, bar_chart
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import Painter
from tui.draw.roles import Role
from tui.figures.core.figure import View
from tui.figures.parts.cv_chart import cv_chart
from tui.figures.parts.error_chart import Errors, error_chart
from tui.figures.parts.ladder import Ladder
from tui.figures.parts.plane import Plane
from tui.figures.parts.tree_pictures import TreeView
from tui.figures.parts.values import error_name
from tui.lab.importance import own_importance, reliance, rise_text
from tui.lab.outline import Outline
from tui.lab.sections import Section

_MOST_RULES, _RULE_CHARACTERS = 40, 4_000
_MOST_BARS = 20
_MANY_COEFFICIENTS, _MOST_COEFFICIENTS = 25, 100
_MOST_LEVELS = 8
_DIAGRAM_ROWS = 36


def model_sections(fit: Fit) -> Iterator[Section]:
    if not isinstance(fit.details, PrunedTree):
        yield _predictions(fit)
    match fit.details:
        case PrunedTree() as pruned:
            yield from _tree(fit, pruned)
        case Forest() | TunedBoosting() as model:
            yield _trees_added(fit, model)
            loss, rises = own_importance(fit, model)
            title = f"Importance: rise in {loss} when shuffled"
            yield from _ranked(fit.data, title, rises, partial(rise_text, loss))
        case Bart() as bart:
            yield _settling(fit, bart)
            title = "Each predictor's share of the splits"
            yield from _ranked(fit.data, title, bart.split_shares, numbers.number)
        case LinearModel() as linear:
            yield _coefficients(fit, linear.coefficients)
        case Tuning() as tuning if len(tuning.curve.error) > 1:
            yield _tuning(fit, tuning)
    is_poly = fit.settings.model == "poly"
    if is_poly and (powers := power_coefficients(fit.data, fit.settings.degree or 0)):
        yield _coefficients(fit, powers)


def _plane(data: Dataset, sizes: Vector) -> Plane:
    """The two predictors with the largest sizes, or both of two in their own order."""
    ranked = np.argsort(-sizes, kind="stable")[:2] if data.p > 2 else range(data.p)
    return Plane(data, tuple(data.features[j].name for j in ranked))


def _tree(fit: Fit, pruned: PrunedTree) -> Iterator[Section]:
    tree, choice = pruned.tree, pruned.choice
    shown = TreeView(tree, fit.data, ~tree.is_leaf)
    yield Section("", shown.diagram, height=_DIAGRAM_ROWS)
    yield Section("Rules", None, _rules(Outline(tree, "")))
    plane = _plane(fit.data, tree.split_importance)
    held = plane.held() if np.count_nonzero(tree.split_importance) > 2 else ()
    yield Section("Its boxes", lambda pane: shown.partition(pane, plane, View()), held)
    if choice and fit.chosen:
        yield Section("Choosing its size", lambda p: cv_chart(p, choice, choice.one_se).finish())


def _rules(outline: Outline) -> list[str]:
    """Fewer if they are long, as they are where labels have many levels."""
    lengths = np.cumsum([len(rule) for rule in outline.rules(_MOST_RULES)[:_MOST_RULES]])
    return outline.rules(max(1, int((lengths <= _RULE_CHARACTERS).sum())))


def _predictions(fit: Fit) -> Section:
    data = fit.data
    if (sizes := reliance(fit)) is None:
        sizes = np.array([not feature.qualitative for feature in data.features], dtype=float)
    # An axis cannot name many levels, so such a label gives way to any other that matters.
    legible = sizes * [len(feature.levels) <= _MOST_LEVELS for feature in data.features]
    plane = _plane(data, legible if (legible > 0).sum() > 1 else sizes)

    def draw(pane: Pane) -> Canvas:
        chart = plane.chart(pane)
        with np.errstate(over="ignore", invalid="ignore"):
            plane.predicted(chart, data, fit.predict(plane.places(chart)), "fit")
        return chart.finish()

    return Section("What it predicts", draw, plane.held())


def _curve(x: Axis, y: Axis, errors: Errors, at: int) -> Painter:
    """The errors are for the values 1, 2, 3 and so on, and the marker is at the value `at`."""
    values = np.arange(1.0, len(errors.values) + 1)
    return lambda pane: error_chart(pane, x, y, values, [errors], View(max(0, at - 1)))


def _error_axis(fit: Fit, top: float) -> Axis:
    return Axis(error_name(fit.data), 0, 1.1 * top or 1, percent=bool(fit.data.classes))


def _tuning(fit: Fit, tuning: Tuning) -> Section:
    error, is_knn = tuning.curve.error, tuning.setting == "k"
    tried = tuple(range(1, len(error) + 1))
    x = Ladder(fit.settings.model, tried[::-1] if is_knn else tried).axis
    # An overfitted polynomial's error can be huge, and would flatten everything else.
    y = _error_axis(fit, error.max() if is_knn else max(error[0], 2 * error.min()))
    draw = _curve(x, y, Errors("CV", error, Role.CV), getattr(fit.settings, tuning.setting))
    return Section(f"Choosing {'k' if is_knn else 'the degree'}", draw)


def _trees_added(fit: Fit, model: Forest | TunedBoosting) -> Section:
    if isinstance(model, TunedBoosting) and "trees" in model.free:
        trial = best_of(model.trials)
        errors = Errors("cross-validated", trial.losses[1:], Role.CV)
        ends = [errors.values.min(), trial.losses[0]]
        y = Axis.around("log loss" if fit.data.classes else "MSE", ends)
        title, at = "Choosing the number of trees", trial.trees
    else:
        if isinstance(model, Forest):
            errors = Errors("out-of-bag", model.oob_errors, Role.CV)
        else:
            errors = Errors("training", model.model.staged_errors(fit.data)[1:], Role.TRAIN)
        y = _error_axis(fit, float(np.nan_to_num(errors.values).max()))
        title, at = "As trees are added", len(errors.values)
    x = Axis("trees", 0.93, max(2, len(errors.values)) * 1.07, log=True, whole=True)
    return Section(title, _curve(x, y, errors, at))


def _settling(fit: Fit, model: Bart) -> Section:
    errors = model.trace[0]
    x = Axis("sweeps", 0, len(errors) + 1, whole=True)
    y = _error_axis(fit, 2.5 * float(np.median(errors)))  # The first sweeps would flatten the rest.
    draw = _curve(x, y, Errors("training", errors, Role.TRAIN), fit.settings.burn_in or 0)
    advice = "The marker ends the burn-in. If the error is still falling there, make it longer."
    return Section("As the first chain settles", draw, [advice])


def _ranked(
    data: Dataset, title: str, sizes: Vector, written: Callable[[float], str]
) -> Iterator[Section]:
    if data.p > 1 and sizes.any():
        bars = [
            Bar(data.features[j].name, [(max(sizes[j], 0), Role.FIT)], written(sizes[j]))
            for j in np.argsort(-sizes, kind="stable")
        ]
        yield Section("", partial(bar_chart, title, bars), height=min(data.p, _MOST_BARS) + 1)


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
    return Section("Coefficients" + f", the largest {ratio} first" * is_sorted, None, words, table)
