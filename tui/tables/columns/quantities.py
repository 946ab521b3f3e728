"""A column of numbers: its decimal mark, its unit, and the values that a model can take."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Vector
from engine.errors import InputError
from engine.wording import counted, quoted, spell
from tui.tables.columns.entries import Entries
from tui.tables.columns.magnitudes import in_full
from tui.tables.columns.values import Number, number
from tui.tables.formats.cells import Bytes
from tui.tables.formats.digits import COMMA, DOUBTFUL, POINT
from tui.tables.limits import MAX_MAGNITUDE
from tui.tables.progress import pulsing
from tui.tables.table import Column

_FLAGS = {".": POINT, ",": COMMA}
_INFINITIES = {sign + word for sign in ("", "+", "-", "−") for word in ("inf", "infinity", "∞")}
_INFINITE, _NO_NUMBER = Number(np.inf, 0, ""), Number(np.nan, 0, "")


@dataclass(frozen=True)
class Habits:
    """What the file as a whole suggests about cells that could be read two ways."""

    shown: str | None
    """The decimal mark of most of its numbers."""
    separator: str | None
    date_order: str | None = None


@dataclass(frozen=True, eq=False)
class Quantities:
    values: Vector
    strays: Indices
    decimal: str | None
    unit: str
    shortened: bool
    notes: list[str]


def shown_mark(flags: Bytes) -> str | None:
    """The decimal mark of most of the numbers that leave no doubt."""
    points, commas = np.count_nonzero(flags == POINT), np.count_nonzero(flags == COMMA)
    return "," if commas > points else "." if points else None


def read_quantities(entries: Entries, habits: Habits) -> Quantities:
    values, flags = entries.numbers.copy(), entries.fields.flags.copy()
    short = in_full(entries.words[0], entries.like) if len(entries.wordy) else {}
    unit, notes = _read_words(entries, short, values, flags) if len(entries.wordy) else ("", [])
    decimal = _settle_marks(entries, habits, values, flags, notes)
    notes += _shortened_note(entries, short, values)
    strays, gap_notes = entries.gaps(values)
    for code in filter(None, map(number, entries.options.missing or ())):
        values[values == code.value] = np.nan
    huge = np.flatnonzero((values > MAX_MAGNITUDE) | (values < -MAX_MAGNITUDE))
    values[huge] = np.nan
    if len(huge):
        notes.append(
            f"In '{entries.name}', values that are infinite or beyond ±{MAX_MAGNITUDE:g} count as "
            f"missing, in {counted(len(huge), 'row')}: the first is {entries.example(huge[0])}."
        )
    if entries.like and unit != entries.like.unit:
        notes += _match_unit(entries.like, values, unit)
    return Quantities(values, strays, decimal, unit, bool(short), notes + gap_notes)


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


def _read_words(
    entries: Entries, short: dict[str, Number], values: Vector, flags: Bytes
) -> tuple[str, list[str]]:
    """Fill in the numbers that have trimmings, and name their unit. Those in another stay NaN."""
    words, codes = entries.words
    numbers = []
    for word in pulsing(words):
        found = short.get(word) or number(word)
        numbers.append(found or (_INFINITE if word.lower() in _INFINITIES else _NO_NUMBER))
    singular = {unit: _singular(unit) for unit in {found.unit for found in numbers}}
    units = np.array([singular[found.unit] for found in numbers], dtype=object)
    unit, count = (
        Counter(filter(None, units[codes])).most_common(1)[0] if any(singular) else ("", 0)
    )
    # A word after a few of the numbers is a remark, not the column's unit.
    if unit.isalpha() and count < np.isfinite(values).sum():
        unit = ""
    kept = np.where((units == "") | (units == unit), [found.value for found in numbers], np.nan)
    values[entries.wordy] = kept[codes]
    flags[entries.wordy] = np.array([found.flags for found in numbers])[codes]
    if not unit:
        return unit, []
    return unit, [
        f"'{entries.name}' holds numbers such as {quoted(words[np.argmax(units == unit)])}, which "
        "are read without their unit (--qualitative reads them as labels)."
    ]


def _singular(unit: str) -> str:
    return unit.removesuffix("s") if len(unit) > 2 else unit


def _settle_marks(
    entries: Entries, habits: Habits, values: Vector, flags: Bytes, notes: list[str]
) -> str | None:
    """Choose the decimal mark, and make thousands of the doubtful numbers that have the other."""
    given, own = entries.options.decimal, shown_mark(flags)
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
