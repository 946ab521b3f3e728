"""Parts of a report that do not depend on the kind of model: curves, sweeps and dependence."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.assessment.fitting import Fit
from engine.assessment.scores import Scores, kind_of_error
from engine.assessment.sweeps import Sweep
from engine.ensembles.dependence import Dependence
from engine.wording import counted
from tui.draw import numbers
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import beside
from tui.figures.parts.dependence_curves import dependence_curves, draw_dependence
from tui.figures.parts.roc_curves import draw_precision, draw_roc
from tui.figures.parts.sweep_curves import draw_sweep

_THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)


class Section(NamedTuple):
    title: str
    picture: Canvas | None
    words: tuple[str, ...] = ()
    table: Sequence[Sequence[str]] = ()
    """Rows of cells, headings first. It goes between the picture and the words."""


def threshold_section(scores: Scores, pane: Pane) -> Section:
    """The ROC and precision-recall curves, for scores that have them."""
    roc = scores.roc
    assert roc

    table = [["Threshold", "Flagged", "Precision", "Recall"]]
    for threshold in sorted({*_THRESHOLDS, scores.decision.threshold or 0.5}):
        at = roc.at(threshold)
        rates = (
            "" if rate is None else numbers.percent(rate) for rate in (at.precision, at.recall)
        )
        table.append([f"{threshold:g}", f"{at.flagged:,}", *rates])
    wanted = scores.data.target.levels[scores.decision.positive]
    curves = partial(draw_roc, scores=scores), partial(draw_precision, scores=scores)
    picture = beside(pane.sized(height=14), *curves)
    title = f"Looking for {wanted} at every threshold: {scores.rows} rows"
    # A table of the test rows by threshold would be an invitation to choose by them.
    return Section(title, picture, table=() if scores.rows == "test" else table)


def sweep_section(sweep: Sweep, pane: Pane) -> Section:
    data, names = sweep.best.data, [name.replace("_", " ") for name in sweep.values]
    written = numbers.percent if data.classes else lambda value: numbers.number(value, 4)
    held = kind_of_error(sweep.rows).capitalize()
    columns = {"Training": sweep.train_error, held: sweep.error, "±": sweep.se}
    columns |= {} if sweep.test_error is None else {"Test": sweep.test_error}
    table = [[*names, *columns, ""]] + [
        [
            *map(str, sweep.at(place).values()),
            *(written(float(own[place])) for own in columns.values()),
        ]
        + ["best"] * (place == sweep.best_place)
        for place in np.ndindex(sweep.error.shape)
    ]
    title = f"Sweeping {' and '.join(names)}"
    picture = draw_sweep(pane, sweep, training=True)
    return Section(title, picture, ("± is one standard error.",), table)


def dependence_section(dependence: Dependence, fit: Fit, pane: Pane) -> Section:
    data, positive = fit.data, fit.decision.positive
    words = (
        f"Each point is the mean prediction for {counted(dependence.rows, 'training row')}, "
        "with all of them given that value. It shows what the model does, not what causes what."
    )
    name, _ = dependence_curves(dependence, data, positive)
    varied = " and ".join(data.features[j].name for j in dependence.features)
    picture = draw_dependence(pane, dependence, data, positive)
    return Section(f"How {name} depends on {varied}", picture, (words,))
