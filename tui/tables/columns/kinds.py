"""Whether a column holds numbers, dates or labels."""

import re
from dataclasses import replace

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.dataset import Variable
from engine.errors import InputError
from tui.tables.columns.date_forms import date_form
from tui.tables.columns.dates import numbers_as_dates, read_dates
from tui.tables.columns.entries import Entries
from tui.tables.columns.levels import read_levels
from tui.tables.columns.quantities import read_quantities
from tui.tables.columns.values import means_missing, number
from tui.tables.options import DATE_ORDERS, Kind
from tui.tables.table import Column

_SAMPLE = 24
_FEW_VALUES = 10
_EARLY_DIGIT = re.compile(r".{0,4}\d")
_CODE = re.compile(r"[A-Za-z]+[0-9]+|[0-9]+[A-Za-z]+")
_DATE_NAME = re.compile(r"(?<![a-z])(date|datum|fecha)(?![a-z])", re.IGNORECASE)


def read_column(entries: Entries, kind: Kind | None) -> Column:
    """A column of the given kind, or of the kind that its cells suggest."""
    if kind == "qualitative":
        return read_levels(entries)
    sample = _sample(entries)
    mostly_words = 2 * len(entries.wordy) > np.isfinite(entries.cells.numbers).sum()
    looks_dated = mostly_words and 2 * sum(map(bool, map(date_form, sample))) > len(sample)
    if kind != "quantitative" and looks_dated and (dates := _date_column(entries, bool(kind))):
        return dates
    may_be_numbers = any(number(word) or _EARLY_DIGIT.match(word) for word in sample)
    if not kind and sample and not may_be_numbers and np.isnan(entries.cells.numbers).all():
        return read_levels(entries)
    if not kind and (row := _padded_code(entries)) is not None:
        note = f"holds codes with leading zeros, such as {entries.example(row)}"
        return _as_labels(entries, note, "reads them as numbers")

    column, strays = read_quantities(entries)
    has_numbers = column.missing < len(column.values)
    if not kind and len(strays) and not _strays_are_slips(entries, column.values, strays):
        note = f"mixes numbers with words such as {entries.example(strays[0])}"
        if has_numbers:
            return _as_labels(entries, note, "makes the words missing")
        return read_levels(entries)
    if len(strays) and not has_numbers and not entries.like:
        raise InputError(
            f"'{entries.name}' cannot be read as {'dates' if kind == 'date' else 'numbers'}: "
            f"it has none, only cells such as {entries.example(strays[0])}."
        )
    if kind == "date" or (not kind and _DATE_NAME.search(entries.name)):
        return _numbered_dates(entries, column, bool(kind))
    return column


def _sample(entries: Entries) -> list[str]:
    """A few of the column's words from top to bottom, without those that mean missing."""
    rows = entries.wordy[:: 1 + len(entries.wordy) // _SAMPLE]
    words = set(entries.cells[rows].texts())
    if all(means_missing(word) for word in words):
        words = set(entries.words[0][-_SAMPLE:])
    return [word for word in words if not means_missing(word, entries.options.missing)]


def _padded_code(entries: Entries) -> int | None:
    """A row with a leading zero, if all the numbers are codes of one width, as postcodes are."""
    rows = np.flatnonzero(np.isfinite(entries.cells.numbers))
    if not len(rows):
        return None
    row = int(rows[entries.cells.numbers[rows].argmin()])
    least = entries.text(row)
    # Two digits are more often a month, a day or an hour.
    if len(least) < 3 or not (least.isdecimal() and least.startswith("0")):
        return None
    texts = map(str.strip, entries.cells[rows].raw)
    return row if all(text.isdecimal() and len(text) == len(least) for text in texts) else None


def _strays_are_slips(entries: Entries, values: Vector, rows: Indices) -> bool:
    """Whether words among numbers are mistakes or remarks, and not labels like the rest."""
    numbers = values[np.isfinite(values)]
    distinct, strays = len(np.unique(numbers)), len(rows)
    words = entries.cells[rows].coded()[0]
    if len(numbers) <= strays:
        return len(words) <= 3 and distinct > 3 * _FEW_VALUES
    # Remarks recur or are rare. Words about as varied as the numbers are codes, as they are.
    if len(words) > max(3, distinct / 10) and 20 * strays > len(numbers):
        return False
    if 50 * strays < len(numbers):
        return True
    codes = [word for word in words if _CODE.fullmatch(word) and not number(word)]
    if len(codes) >= 3 and (numbers % 1 == 0).all():  # Subjects 206, 207a and 207b.
        return False
    # A few numbers that recur may be levels, as in 1, 2, 3+ or 2H, 4H, 2B.
    could_be_levels = distinct <= _FEW_VALUES and len(numbers) >= 2 * distinct
    look_like_levels = strays >= 2 * len(words) or any(word[:1].isdigit() for word in words)
    return not (could_be_levels and look_like_levels)


def _as_labels(entries: Entries, reason: str, otherwise: str) -> Column:
    column = read_levels(entries)
    note = f"'{entries.name}' {reason}, and is read as labels (--quantitative {otherwise})."
    return replace(column, notes=(note, *column.notes))


def _date_column(entries: Entries, given: bool) -> Column | None:
    """None if too few of the cells are real dates."""
    order, like = entries.options.dates, entries.like
    dates = read_dates(entries.cells, order, like.convention if like else entries.habits.date_order)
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
