"""One model fitted to a question's rows, with all that was asked about it."""

from dataclasses import dataclass, replace

import numpy as np

from engine import work
from engine.assessment import cautions
from engine.assessment.fitting import METHODS, Fit, fit
from engine.assessment.scores import kind_of_error
from engine.assessment.sweeps import Sweep, sweep
from engine.ensembles.dependence import Dependence, partial_dependence
from engine.errors import InputError, suggest
from engine.wording import listed, quoted
from tui.analysis.question import FitPlan
from tui.analysis.rows import Rows
from tui.tables.table import find


@dataclass(frozen=True, eq=False)
class Analysis:
    rows: Rows
    plan: FitPlan
    fit: Fit
    sweep: Sweep | None
    dependence: Dependence | None
    cautions: tuple[str, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        """The cautions come last, beside the scores."""
        return (*self.rows.notes, *self.fit.notes, *self.cautions)


def analyse(rows: Rows, plan: FitPlan) -> Analysis:
    data, test, decision = rows.data, rows.test_data, rows.decision
    settings = replace(plan.settings, seed=rows.question.seed)
    folds = rows.folds(METHODS[settings.model].usual_folds)
    varied = [_predictor_named(name, rows) for name in plan.dependence]
    fitted_by, swept, dependence = 0.85 if varied else 0.99, None, None
    with work.stage(0, fitted_by):
        if plan.sweep:
            swept = sweep(data, settings, plan.sweep, folds, test, decision)
            fitted = replace(swept.best, notes=(*swept.best.notes, _sweep_note(swept)))
        else:
            fitted = fit(data, settings, folds, test, decision)
    if varied:
        with work.stage(fitted_by, 0.99), np.errstate(over="ignore", invalid="ignore"):
            dependence = partial_dependence(fitted.estimate, data, varied)
    said = cautions.about_rows(data, folds, test)
    if fitted.scores is not fitted.on_training:
        said += cautions.no_better_than_guessing(fitted.validation or fitted.scores)
    if swept and test:
        said += cautions.used_to_choose(swept.error.size)
    return Analysis(rows, plan, fitted, swept, dependence, tuple(said))


def _predictor_named(name: str, rows: Rows) -> int:
    """A logged predictor answers to its column's name as well."""
    columns = rows.train.sources[:-1]
    for names in ([feature.name for feature in rows.data.features], columns):
        if (place := find(name, names)) is not None:
            return place
    raise InputError(f"The model has no predictor {quoted(name)}. {suggest(name, columns)}")


def _sweep_note(swept: Sweep) -> str:
    best = swept.at(swept.best_place)
    chosen = listed([f"{name.replace('_', ' ')} {value}" for name, value in best.items()])
    return (
        f"The sweep chose {chosen} for the least {kind_of_error(swept.rows)} error, "
        "so that error may be a little optimistic."
    )
