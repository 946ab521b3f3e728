"""Every method on a question's rows, with the work kept within bounds on a large table."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices
from engine.assessment import cautions
from engine.assessment.comparison import CANDIDATES, Comparison, compare
from engine.assessment.fitting import DEFAULT_FOLDS, MODELS
from engine.data.dataset import Dataset
from engine.errors import InputError
from tui.analysis.question import ComparePlan
from tui.analysis.rows import Rows

ENOUGH_HELD_OUT = 10_000
"""This many rows put an error rate's standard error at half a point or less."""
MOST_FOR_BART = 2_000
"""Training rows. Beyond them it takes longer than all the other methods together."""
FOREST_TREES = 500
_FEWEST_TREES = 100
_FOREST_CELLS = 10_000_000
"""Trees times rows times predictors."""


@dataclass(frozen=True, eq=False)
class Compared:
    rows: Rows
    plan: ComparePlan
    folds: Indices
    comparison: Comparison
    remarks: tuple[str, ...]
    cautions: tuple[str, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        return (*self.rows.notes, *self.remarks, *self.cautions)


def forest_trees(data: Dataset) -> int:
    """Fewer on a large table."""
    return int(np.clip(round(_FOREST_CELLS / data.x.size, -2), _FEWEST_TREES, FOREST_TREES))


def compare_methods(rows: Rows, plan: ComparePlan) -> Compared:
    data, test, asked = rows.data, rows.test_data, rows.question
    if (folds := rows.folds(DEFAULT_FOLDS)) is None:
        raise InputError("Comparing methods needs at least two folds, and so two rows.")
    count, turns, remarks = int(folds.max()) + 1, None, []
    enough = int(np.bincount(folds).cumsum().searchsorted(ENOUGH_HELD_OUT)) + 1
    if enough < count and asked.folds is None and asked.fold_column is None:
        turns = enough
        remarks.append(
            f"To save time, only {turns} of the {count} folds {'is' if turns == 1 else 'are'} held "
            f"out, which scores {(folds < turns).sum():,} rows (--folds {count} holds out each)."
        )
    methods = list(plan.methods or CANDIDATES)
    if not plan.methods and data.n > MOST_FOR_BART and data.classes <= 2:
        methods.remove("bart")
        remarks.append("To save time, BART is left out (--model bart scores it on the same folds).")
    trees = plan.trees or forest_trees(data)
    given = {own.model: own.given(*MODELS[own.model]) for own in plan.given}
    is_usual = not plan.trees and "trees" not in given.get("forest", {})
    if is_usual and trees < FOREST_TREES and {"bagging", "forest"} & set(methods):
        remarks.append(f"To save time, each forest has {trees} trees (--trees changes that).")
    given["bagging"] = given["forest"] = {"trees": trees} | given.get("forest", {})
    comparison = compare(
        data, folds, methods, asked.seed, given, test=test, decision=rows.decision, turns=turns
    )
    said = cautions.about_rows(data, folds, test)
    if models := [score for score in comparison.scores if score.method != "guess"]:
        best = min(models, key=lambda score: (score.error, -(score.on_folds.auc or 0)))
        said += cautions.no_better_than_guessing(best.on_folds, f"The best model ({best.method})")
    if test:
        said += cautions.used_to_choose(len(models))
    return Compared(rows, plan, folds, comparison, tuple(remarks), tuple(said))
