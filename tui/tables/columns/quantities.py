"""A column of numbers: its decimal mark, its unit, and the values that a model can take."""

from dataclasses import replace

import numpy as np

from engine.arrays import Indices, Vector
from engine.data.dataset import Variable
from engine.errors import InputError
from engine.wording import counted, quoted, spell
from tui.tables.columns.entries import Entries
from tui.tables.columns.magnitudes import in_full
from tui.tables.columns.trimmings import read_trimmed
from tui.tables.columns.values import Number, number
from tui.tables.formats.cells import COMMA, DOUBTFUL, POINT, Flags
from tui.tables.table import Column

_FLAGS = {".": POINT, ",": COMMA}


def shown_mark(flags: Flags) -> str | None:
    """The decimal mark of most of the numbers that leave no doubt."""
    points, commas = np.count_nonzero(flags == POINT), np.count_nonzero(flags == COMMA)
    return "," if commas > points else "." if points else None


def read_quantities(entries: Entries) -> tuple[Column, Indices]:
    """The column, and its stray rows: those with a word that is neither a number nor a gap."""
    values, flags = entries.cells.numbers.copy(), entries.cells.flags.copy()
    short = in_full(entries.words[0], len(entries.wordy), entries.like)
    unit, notes = read_trimmed(entries, short, values, flags)
    decimal = _settle_marks(entries, values, flags, notes)
    notes += _shortened_note(entries, short, values)
    strays, gap_notes = entries.gaps(values)
    for code in filter(None, map(number, entries.options.missing or ())):
        values[values == code.value] = np.nan
    infinite = np.flatnonzero(np.isinf(values))
    values[infinite] = np.nan
    if len(infinite):
        notes.append(
            f"In '{entries.name}', infinite values count as missing, in "
            f"{counted(len(infinite), 'row')}: the first is {entries.example(infinite[0])}."
        )
    if entries.like and unit != entries.like.unit:
        notes += _match_unit(entries.like, values, unit)
    said = (*notes, *gap_notes, *entries.stray_note(strays, "number"))
    column = Column(Variable(entries.name), values, notes=said)
    return replace(column, convention=decimal, unit=unit, shortened=bool(short)), strays


def _shortened_note(entries: Entries, short: dict[str, Number], values: Vector) -> list[str]:
    if not short:
        return []
    words, codes = entries.words
    row = entries.wordy[np.array([word in short for word in words])[codes].argmax()]
    return [
        f"'{entries.name}' has shortened numbers: {entries.example(row)} is read as "
        f"{spell(values[row])} (--qualitative reads the column as labels)."
    ]


def _match_unit(like: Column, values: Vector, unit: str) -> list[str]:
    """Put a test file's numbers on the training file's scale."""
    if unit and like.unit:
        raise InputError(
            f"'{like.name}' is in {quoted(unit)}, but in {quoted(like.unit)} in the training file. "
            "Give both the same unit."
        )
    own, usual = (np.abs(each[np.isfinite(each)]) for each in (values, like.values))
    if "%" not in (unit, like.unit) or not own.any() or not usual.any():
        return []
    # A workbook holds 72% as 0.72, and its CSV says 72%. A bare number could be either.
    larger, smaller = (own, usual) if unit else (usual, own)
    if larger.mean() < 10 * smaller.mean():
        return []
    values[:] = values / 100 if unit else values * 100
    how = "divided" if unit else "multiplied"
    return [f"'{like.name}' is a percentage in one file and a share in the other: {how} by 100."]


def _settle_marks(entries: Entries, values: Vector, flags: Flags, notes: list[str]) -> str | None:
    """Choose the decimal mark, and make thousands of the doubtful numbers that have the other."""
    given, own, habits = entries.options.decimal, shown_mark(flags), entries.habits
    doubtful = flags >= DOUBTFUL
    decimal = given or own or habits.shown or (entries.like and entries.like.convention)
    if not decimal:
        if not doubtful.any():
            return None
        # Semicolons go with decimal commas, unless every number has a point and three decimals.
        all_points = (flags[np.isfinite(values)] == DOUBTFUL | POINT).all()
        decimal = "," if habits.separator == ";" and not all_points else "."
    other = POINT + COMMA - _FLAGS[decimal]
    grouped = flags == DOUBTFUL | other
    values[grouped] = np.rint(1000 * values[grouped])
    contrary = flags == other
    if given:
        values[contrary] = np.nan
        return decimal
    name = f"'{entries.name}'"
    ordinary = decimal == "." and (habits.separator == "," or habits.shown == ".")
    if grouped.any() or (doubtful.any() and not own and not ordinary):
        row = int((grouped if grouped.any() else doubtful).argmax())
        rival = values[row] / 1000 if grouped[row] else np.rint(values[row] * 1000)
        notes.append(
            f"In {name}, {entries.example(row)} is read as {spell(values[row])}; with "
            f"--decimal {'comma' if decimal == '.' else 'point'} it would be {spell(rival)}."
        )
    elif own and own != (habits.shown or "."):
        mark = "commas" if own == "," else "points"
        notes.append(f"{name} has decimal {mark} (--decimal sets the mark).")
    if contrary.any():
        row = int(contrary.argmax())
        notes.append(
            f"{name} mixes decimal points and commas: {entries.example(row)} is read as "
            f"{spell(values[row])} (--decimal allows only one)."
        )
    return decimal
