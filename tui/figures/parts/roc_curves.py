"""Looking for one of two classes: the ROC and precision-recall curves, and the four counts.

Each picture takes `Scores` that have a `roc`, and marks the threshold of their decision.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from engine.arrays import Vector
from engine.assessment.scores import Scores
from tui.draw import numbers
from tui.draw.axis import Axis
from tui.draw.canvas import Canvas, Line, Pane, Span
from tui.draw.chart import Chart
from tui.draw.panels import Painter, beside, is_wide, with_notes
from tui.draw.roles import Role
from tui.draw.text import columns, sheet

_MOST_CORNERS = 1000
_COUNTS_WIDTH, _COUNTS_HEIGHT = 33, 9
_ROOM_FOR_BOTH = 104


def draw_roc(pane: Pane, scores: Scores) -> Canvas:
    roc, now = scores.roc, scores.counts
    assert roc
    assert now
    names = "false positive rate", "recall"
    chart = _curve(pane, names, roc.false_positive_rate, roc.recall, [0, 1])
    chart.points(now.false_positive_rate or 0, now.recall or 0, Role.FOCUS, label="now")
    chart.aside = f"AUC {roc.auc:.3f}"
    return chart.finish()


def draw_precision(pane: Pane, scores: Scores) -> Canvas:
    roc, now = scores.roc, scores.counts
    assert roc
    assert now
    luck = [now.positives / scores.data.n] * 2
    chart = _curve(pane, ("recall", "precision"), roc.recall, roc.precision, luck)
    if now.precision is not None:
        chart.points(now.recall or 0, now.precision, Role.FOCUS, label="now")
    return chart.finish()


def _curve(pane: Pane, names: Sequence[str], x: Vector, y: Vector, luck: Sequence[float]) -> Chart:
    across, up = (Axis(name, 0, 1, percent=True) for name in names)
    chart = Chart(pane, across, up)
    corners = np.linspace(0, len(x) - 1, min(len(x), _MOST_CORNERS)).round().astype(np.intp)
    chart.line([0, 1], luck, Role.NOISE, "luck")
    chart.line(x[corners], y[corners], Role.FIT)
    return chart


def draw_counts(pane: Pane, scores: Scores) -> Canvas:
    """The confusion matrix with the wanted class first, and the rates that come from it."""
    now, levels, positive = scores.counts, scores.data.target.levels, scores.decision.positive
    assert now
    wanted, other = (pane.shorten(levels[code], 9) for code in (positive, 1 - positive))

    def right(count: int) -> Span:
        return Span(f"[{count:,}]", Role.STRONG, Role.BAND)

    def wrong(count: int) -> Span:
        return Span(f"{count:,} ", Role.BAD if count else Role.DIM)

    def rate(name: str, part: int, whole: int) -> list[str | Span]:
        share = numbers.percent(part / whole) if whole else "n/a"
        return [name, Span(share, Role.STRONG), Span(f"{part:,}/{whole:,}", Role.DIM)]

    matrix: list[list[str | Span]] = [
        [Span("called", Role.DIM), f"{wanted} ", f"{other} "],
        [f"truly {wanted}", right(now.true_positives), wrong(now.false_negatives)],
        [f"truly {other}", wrong(now.false_positives), right(now.true_negatives)],
    ]
    rates = [
        rate("precision", now.true_positives, now.flagged),
        rate("recall", now.true_positives, now.positives),
        rate("false pos.", now.false_positives, scores.data.n - now.positives),
        rate("error", now.false_positives + now.false_negatives, scores.data.n),
    ]
    threshold = scores.decision.threshold
    title = "The likelier class" if threshold is None else f"p({wanted}) ≥ {threshold:g}"
    lines: list[Line] = [[Span(title, Role.STRONG)], *columns(matrix, pane, "<>>")]
    return sheet([*lines, *[[]] * (pane.height > 8), *columns(rates, pane, "<>>")], pane)


def with_counts(pane: Pane, picture: Painter, scores: Scores) -> Canvas:
    """The picture takes whatever room the counts leave."""
    share = max(0.4, 1 - _COUNTS_WIDTH / max(1, pane.width))
    return with_notes(pane, picture, partial(draw_counts, scores=scores), share, _COUNTS_HEIGHT)


def draw_threshold(pane: Pane, scores: Scores, *, precision: bool = False) -> Canvas:
    """The counts with both curves; where only one fits, ROC unless `precision` is asked for."""
    roc, recall = partial(draw_roc, scores=scores), partial(draw_precision, scores=scores)
    if is_wide(pane) and pane.width < _ROOM_FOR_BOTH:
        return with_counts(pane, recall if precision else roc, scores)
    return with_counts(pane, partial(beside, first=roc, second=recall), scores)


def threshold_text(scores: Scores) -> str:
    """What the decision flags, and how much of that is right."""
    now, wanted = scores.counts, scores.wanted
    assert now
    if not now.flagged:
        return f"No row is called {wanted}, so all {now.positives:,} are missed."
    return (
        f"{now.flagged:,} of {scores.data.n:,} rows are called {wanted}, and "
        f"{now.true_positives:,} of those are right. That finds {now.true_positives:,} of the "
        f"{now.positives:,}."
    )
