"""From a question to its training rows, test rows and folds."""

from dataclasses import dataclass, replace

import numpy as np

from engine import work
from engine.arrays import Indices
from engine.assessment.fitting import seeded_folds
from engine.assessment.scores import LIKELIEST, Decision
from engine.data.dataset import Dataset
from engine.errors import InputError, suggest
from engine.wording import counted, quoted
from tui.analysis.opening import STANDARD_INPUT, read
from tui.analysis.question import Question
from tui.tables.conditions import Condition, condition_named, rows_where
from tui.tables.selecting import Selection, select
from tui.tables.table import Table, find

HOLDOUT_STREAM = 2
"""With the seed, it makes draws apart from those of the folds and the models."""


@dataclass(frozen=True, eq=False)
class Rows:
    question: Question
    whole: Table
    """FILE as it was read."""
    whole_test: Table | None
    where: tuple[Condition, ...]
    derived: Condition | None
    """What the response is made by, if it is not a column."""
    usable: Indices
    """The rows of `whole` that are wanted and have a response."""
    set_aside: Indices
    """Those of them that are held out for testing."""
    table: Table
    """The rest of the rows that are wanted. `train.rows` counts in this."""
    train: Selection
    test: Selection | None
    notes: tuple[str, ...]

    @property
    def data(self) -> Dataset:
        return self.train.data

    @property
    def test_data(self) -> Dataset | None:
        return self.test.data if self.test else None

    @property
    def sealed(self) -> "Rows":
        """Without the test rows, so that nothing can come from them by mistake."""
        return replace(self, test=None)

    def folds(self, usual: int) -> Indices | None:
        """Each training row's fold. `usual` is how many, if the question does not say."""
        asked, rows = self.question, self.train.rows
        if asked.fold_column is None:
            count = usual if asked.folds is None else asked.folds
            return seeded_folds(len(rows), count, asked.seed)
        column = self.table.column(asked.fold_column)
        if (missing := np.isnan(column.values[rows])).any():
            place = self.table.place(rows[missing.argmax()])
            raise InputError(f"'{column.name}' gives no fold for {place}.")
        names, folds = np.unique(column.values[rows], return_inverse=True)
        if len(names) < 2:
            raise InputError(
                f"'{column.name}' names one fold, and cross-validation needs two or more."
            )
        return folds

    @property
    def decision(self) -> Decision:
        positive, threshold = self.question.positive, self.question.threshold
        target = self.data.target
        if positive is None and threshold is None:
            return LIKELIEST
        if len(target.levels) != 2:
            flag = "--threshold" if positive is None else "--positive"
            holds = f"has {len(target.levels):,}" if target.levels else "is a number"
            raise InputError(f"{flag} needs two classes, and '{target.name}' {holds}.")
        if positive is None:
            return Decision(threshold=threshold)
        if (code := find(positive, target.levels)) is None:
            hint = suggest(positive, target.levels)
            raise InputError(f"'{target.name}' has no class {quoted(positive)}. {hint}")
        return Decision(code, threshold)


def prepare(question: Question, whole: Table | None = None, *, one_number: bool = False) -> Rows:
    """`whole` is FILE, if it has been read. `one_number` chooses columns for a polynomial."""
    _check(question)
    with work.stage(0, 0.5):
        whole = whole or read(question.file, question.options)
    where = tuple(Condition.parse(text, whole) for text in question.where)
    derived = condition_named(question.target, whole)
    wanted, notes = rows_where(where, whole), []
    if where:
        names = " and ".join(condition.name for condition in where)
        notes.append(f"Only the {len(wanted):,} of {whole.n:,} rows with {names} are used.")
    response = derived.answers(whole) if derived else whole.column(question.target)
    usable = wanted[~np.isnan(response.values[wanted])]
    if len(aside := _set_aside(question, usable)):
        which = " that have a response" * (len(usable) < len(wanted))
        notes.append(f"Set {len(aside):,} of the {len(usable):,} rows{which} aside to test on.")
    whole_test = test_table = None
    with work.stage(0.5, 0.9):
        if len(aside):
            # Even the reader's guesses must not rest on the test rows.
            table = whole.read_again(np.setdiff1d(wanted, aside, assume_unique=True))
            test_table = replace(whole.read_again(aside, like=table), name="Test rows", notes=())
        else:
            table = whole.rows(wanted) if where else whole
        if question.test is not None:
            whole_test = test_table = read(question.test, question.options, like=table)
            if where:
                test_table = whole_test.rows(rows_where(where, whole_test))
    with work.stage(0.9, 1):
        train, test = _select(question, table, derived, one_number, len(aside)), None
        if test_table:
            test = train.apply(derived.added_to(test_table) if derived else test_table)
    notes += [*train.notes, *(test.notes if test else ())]
    return Rows(
        question, whole, whole_test, where, derived, usable, aside, table, train, test, tuple(notes)
    )


def _check(question: Question) -> None:
    if question.folds == 1:
        raise InputError("--folds 1 leaves no rows to train on. Use 2 or more, or 0 for none.")
    if question.folds is not None and question.fold_column is not None:
        raise InputError("Give --folds or --fold-column, not both.")
    ways = {"--test": question.test, "--holdout": question.holdout}
    ways["--holdout-after"] = question.holdout_after
    if len(given := [flag for flag, value in ways.items() if value is not None]) > 1:
        raise InputError(f"Give {given[0]} or {given[1]}, not both.")
    if question.file == question.test == STANDARD_INPUT:
        raise InputError("Standard input can hold the training rows or the test rows, not both.")


def held_out_count(share: float, usable: int) -> int:
    return round(share * usable)


def _set_aside(question: Question, usable: Indices) -> Indices:
    """By the seed and the count alone, so that nothing in a row decides which side it is on."""
    if question.holdout is not None:
        count = held_out_count(question.holdout, len(usable))
        shuffled = np.random.default_rng([question.seed, HOLDOUT_STREAM]).permutation(usable)
        aside, flag = np.sort(shuffled[:count]), f"--holdout {question.holdout:g}"
    elif question.holdout_after is not None:
        aside, flag = usable[question.holdout_after :], f"--holdout-after {question.holdout_after}"
    else:
        return usable[:0]
    if len(usable) and not 0 < len(aside) < len(usable):
        raise InputError(
            f"{flag} leaves no rows to {'train' if len(aside) else 'test'} on: the table has "
            f"{counted(len(usable), 'row')} with a response."
        )
    return aside


def _select(
    question: Question, table: Table, derived: Condition | None, poly: bool, aside: int
) -> Selection:
    table = derived.added_to(table) if derived else table
    target = table.column(derived.name if derived else question.target).name
    features = [table.column(name).name for name in question.features]
    exclude = [table.column(name).name for name in question.drop]
    if both := [name for name in exclude if name in (target, *features)]:
        flag = "--target" if both[0] == target else "--feature"
        raise InputError(f"'{both[0]}' is named by both {flag} and --drop.")
    if question.fold_column is not None:
        exclude.append(table.column(question.fold_column).name)
        if exclude[-1] in (target, *features):
            raise InputError(f"'{exclude[-1]}' names the folds, so the model cannot use it too.")
    notes = []
    if derived and not features:
        exclude.append(derived.column)
        notes.append(f"'{derived.column}' is left out: the response is made from it.")
    if poly and not features:
        others = [c for c in table.columns if not c.left_out and c.name not in (*exclude, target)]
        if len(labels := [c.name for c in others if c.variable.qualitative]) < len(others):
            exclude += labels
            notes += [f"'{name}' is left out: a polynomial cannot use labels." for name in labels]
    chosen = select(
        table,
        target,
        features,
        task=question.task,
        log=question.log,
        exclude=exclude,
        complete_rows=question.complete_rows or poly,
        set_aside=aside,
    )
    if unused := sorted(chosen.logged - set(chosen.sources)):
        raise InputError(f"--log names '{unused[0]}', which this fit does not use.")
    # A polynomial drops training rows that lack its predictor, but still predicts such test rows.
    return replace(chosen, notes=(*chosen.notes, *notes), complete_rows=question.complete_rows)
