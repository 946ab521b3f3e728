"""Whether a column holds numbers, dates or labels."""

import re
from dataclasses import replace

import numpy as np

from engine.data.dataset import Variable
from engine.errors import InputError
from tui.tables.columns.date_forms import date_form
from tui.tables.columns.dates import numbers_as_dates, read_dates
from tui.tables.columns.entries import Entries
from tui.tables.columns.levels import read_levels
from tui.tables.columns.magnitudes import in_full
from tui.tables.columns.quantities import Habits, Quantities, read_quantities
from tui.tables.columns.values import means_missing, number
from tui.tables.options import DATE_ORDERS, Kind
from tui.tables.table import Column

_SAMPLE = 24
_FEW_VALUES = 10
_DATE_NAME = re.compile(r"(?<![a-z])(date|datum|fecha)(?![a-z])", re.IGNORECASE)


def read_column(entries: Entries, kind: Kind | None, habits: Habits) -> Column:
    """A column of the given kind, or of the kind that its cells suggest."""
    if kind == "qualitative":
        return read_levels(entries)
    sample = _sample(entries)
    mostly_words = 2 * len(entries.wordy) > np.isfinite(entries.numbers).sum()
    looks_dated = mostly_words and 2 * sum(map(bool, map(date_form, sample))) > len(sample)
    if (
        kind != "quantitative"
        and looks_dated
        and (dates := _date_column(entries, bool(kind), habits))
    ):
        return dates
    only_words = bool(sample) and np.isnan(entries.numbers).all() and not any(map(number, sample))
    if not kind and only_words and not in_full(sample):
        return read_levels(entries)

    found = read_quantities(entries, habits)
    if not kind and len(found.strays) and not _strays_are_slips(entries, found):
        return _labels_among_numbers(entries, found)
    if len(found.strays) and np.isnan(found.values).all() and not entries.like:
        raise InputError(
            f"'{entries.name}' cannot be read as {'dates' if kind == 'date' else 'numbers'}: "
            f"it has none, only cells such as {entries.example(found.strays[0])}."
        )
    notes = [*found.notes, *entries.stray_note(found.strays, "number")]
    column = Column(
        Variable(entries.name),
        found.values,
        notes=tuple(notes),
        convention=found.decimal,
        unit=found.unit,
        shortened=found.shortened,
    )
    if kind == "date" or (not kind and _DATE_NAME.search(entries.name)):
        return _numbered_dates(entries, column, bool(kind))
    return column


def _sample(entries: Entries) -> list[str]:
    """A few of the column's words from top to bottom, without those that mean missing."""
    if not len(entries.wordy):
        return []
    rows = entries.wordy[:: 1 + len(entries.wordy) // _SAMPLE]
    words = set(entries.fields.cells[rows].texts())
    if all(means_missing(word) for word in words):
        words = set(entries.words[0][-_SAMPLE:])
    return [word for word in words if not means_missing(word, entries.options.missing)]


def _strays_are_slips(entries: Entries, found: Quantities) -> bool:
    """Whether words among numbers are mistakes or remarks, and not levels as in 1, 2, 3, 4+."""
    numbers = found.values[np.isfinite(found.values)]
    distinct, strays = len(np.unique(numbers)), len(found.strays)
    words = len(entries.fields.cells[found.strays].coded()[0])
    if distinct > _FEW_VALUES:
        return len(numbers) > strays or (words <= 3 and distinct > 3 * _FEW_VALUES)
    numbers_repeat = len(numbers) >= 2 * distinct
    words_repeat = strays >= 2 * words and 50 * strays >= len(numbers)
    return len(numbers) > strays and not (numbers_repeat and words_repeat)


def _labels_among_numbers(entries: Entries, found: Quantities) -> Column:
    column = read_levels(entries)
    if np.isnan(found.values).all():
        return column
    note = (
        f"'{entries.name}' mixes numbers with words such as {entries.example(found.strays[0])}, "
        "and is read as labels (--quantitative makes the words missing)."
    )
    return replace(column, notes=(note, *column.notes))


def _date_column(entries: Entries, given: bool, habits: Habits) -> Column | None:
    """None if too few of the cells are real dates."""
    order, like = entries.options.dates, entries.like
    dates = read_dates(entries.fields.cells, order, like.convention if like else habits.date_order)
    strays, gap_notes = entries.gaps(dates.days)
    if not (given or order) and np.isfinite(dates.days).sum() < 3 * len(strays):
        return None
    note = f"'{entries.name}' holds dates, which count as days"
    if dates.order and dates.doubtful is not None:
        note += (
            f". Their order is ambiguous: {entries.example(dates.doubtful)} is read "
            f"{DATE_ORDERS[dates.order]}, as {np.datetime64(int(dates.days[dates.doubtful]), 'D')} "
            "(--dates dmy, mdy or ymd sets the order)."
        )
    elif dates.order and not order:
        note += f", written {DATE_ORDERS[dates.order]} (--dates sets the order)."
    else:
        note += "."
    notes = (" ".join([note, *dates.remarks]), *gap_notes, *entries.stray_note(strays, "date"))
    variable = Variable(entries.name, is_date=True)
    return Column(variable, dates.days, notes=notes, convention=dates.order)


def _numbered_dates(entries: Entries, column: Column, given: bool) -> Column:
    """Numbers as dates. Unless asked for, they must all fall between 1950 and 2100."""
    days, form = numbers_as_dates(column.values)
    known = days[np.isfinite(column.values)]
    likely = len(known) and form != "years" and ((known > -7_305) & (known < 47_482)).all()
    if not (given or likely):
        return column
    lost = np.flatnonzero(np.isnan(days) & np.isfinite(column.values))
    note = f"'{entries.name}' holds dates written as {form} (--quantitative keeps the numbers)."
    notes = (note, *column.notes, *entries.stray_note(lost, "date"))
    return Column(Variable(entries.name, is_date=True), days, notes=notes)
