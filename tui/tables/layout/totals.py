"""Rows that sum up other rows. A label alone is not enough: a firm can be called Total."""

import re

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Vector
from tui.tables.columns.values import is_value, number
from tui.tables.formats.cells import COMMA, DOUBTFUL, POINT, Cells
from tui.tables.formats.grid import Grid
from tui.tables.layout.header import Pattern
from tui.tables.limits import MAX_RESPONSE
from tui.tables.progress import pulse, pulsing

_TOTAL = re.compile(
    r"((grand |sub-? ?|overall |gesamt|eind)?(totals?|totale|totaal|sum|summe|suma|somme|ergebnis)"
    r"( g[eé]n[eé]ral| geral| complessivo)?|grand average|gesamt|insgesamt|итого|合計|合计|总计)"
    r"( ?\(.*\))?:?",
    re.IGNORECASE,
)
_SUMMARY = re.compile(r"(average|avg|mean|median|min|max|count|sd|std|all):?", re.IGNORECASE)
_SUBTOTAL = re.compile(r"^(sub-? ?)?total|total$", re.IGNORECASE)
_ANY_SUBTOTAL = re.compile(r"total|totaal|ergebnis|summe|average", re.IGNORECASE)
_RECENT = 50
_LABEL_COLUMNS = 2
_MANY_ADDENDS = 8


def find_totals(body: Grid, pattern: Pattern) -> Indices:
    if not pattern.valued:
        return np.arange(0)
    end = len(body)
    while end > max(2, len(body) - 8) and _closes_table(body[:end], pattern):
        end -= 1
    inside = _subtotals(body[:end], pattern, thorough=end < len(body))
    return np.array([*inside, *range(end, len(body))], np.intp)


def is_called_total(row: list[str]) -> bool:
    return any(map(_TOTAL.fullmatch, row[:_LABEL_COLUMNS]))


def ends_in_true_total(body: Grid, pattern: Pattern) -> bool:
    """Whether the last row is called a total, and has numbers that all sum up those above."""
    is_called = len(body) > 3 and is_called_total(body.row(len(body) - 1))
    return bool(is_called and pattern.valued) and _summarises(*_above_and_last(body, pattern))


def _closes_table(body: Grid, pattern: Pattern) -> bool:
    """Whether the last row sums up the rows above."""
    row = body.row(len(body) - 1)
    has_gap = sum(map(bool, row)) < pattern.filled
    j = next((j for j, cell in enumerate(row[:30]) if cell and not is_value(cell)), None)
    if j is None or not (_TOTAL.fullmatch(row[j]) or _SUMMARY.fullmatch(row[j])):
        return _holds_sums(body, pattern, j, has_gap)
    if _uses_of_last(body, j)[0] > 1:  # A label that recurs is a level.
        return False
    if j in pattern.valued:
        return True
    rows, last = _above_and_last(body, pattern)
    rows = rows[~_labelled(body[:-1], pattern, thorough=True)]
    if not _TOTAL.fullmatch(row[j]):
        return _summarises(rows, last)
    # A total may be rounded, or cover rows that are not shown.
    covers = (np.abs(last) >= 0.98 * np.nansum(np.abs(rows), axis=0)) & (last != 0)
    return bool(has_gap or (covers | _are_sums(rows, last)).any() or _summarises(rows, last))


def _holds_sums(body: Grid, pattern: Pattern, label: int | None, has_gap: bool) -> bool:
    """Whether a last row that is not called a total is one, by its numbers."""
    if len(body) < 4:
        return False
    recent, last = _above_and_last(body[-_RECENT:], pattern)
    least = np.maximum(np.nan_to_num(abs(recent)).max(axis=0), abs(np.nansum(recent, axis=0)) / 2)
    if not (abs(last) > least).any():  # This spares most tables the sums below.
        return False
    rows, last = _above_and_last(body, pattern)
    sums, sizes = _are_sums(rows, last), np.abs(np.nan_to_num(rows))
    if sums.sum() > 1 and _summarises(rows, last) and (has_gap or label is not None):
        return True
    # A sum of many numbers, none of them near it, is seldom an accident. Ask for one more sign.
    many = (np.count_nonzero(sizes, axis=0) >= _MANY_ADDENDS) & (abs(last) > 3 * sizes.max(axis=0))
    if not (sums & many).any():
        return False
    is_new_label = label is not None and _uses_of_last(body, label) == (1, True)
    return bool(has_gap or is_new_label or sums.sum() > 1 or _summarises(rows, last))


def _uses_of_last(body: Grid, j: int) -> tuple[int, bool]:
    """How many rows have the last label of column j, and whether the column's labels recur."""
    labels, codes = body.column(j).coded()
    return int((codes == codes[-1]).sum()), 2 * len(labels) <= len(body)


def _subtotals(body: Grid, pattern: Pattern, thorough: bool) -> list[int]:
    """Rows with 'total' in their label that add up the rows since the last such row.

    The `thorough` search, of more columns and words, is for tables that end in a grand total.
    """
    labelled = _labelled(body, pattern, thorough)
    if not labelled.any():
        return []
    numbers = _numbers(body, pattern)
    found, start = [], 0
    for r in np.flatnonzero(labelled).tolist():
        pulse()
        above, own = numbers[start:r], numbers[r]
        if r > start and (_are_sums(above, own).any() or (thorough and _summarises(above, own))):
            found.append((r, r - start))
        start = r + 1
    is_convincing = 2 * len(found) > labelled.sum() and any(size > 1 for _, size in found)
    return [r for r, _ in found] if is_convincing else []


def _labelled(body: Grid, pattern: Pattern, thorough: bool) -> Mask:
    """The rows with a label like that of a subtotal."""
    labelled, word = np.zeros(len(body), dtype=bool), _ANY_SUBTOTAL if thorough else _SUBTOTAL
    for j in range(min(30 if thorough else _LABEL_COLUMNS, pattern.width)):
        cells = body.column(j)
        wordy = np.isnan(cells.numbers)
        labels, codes = cells[wordy].coded()
        labelled[wordy] |= np.array([bool(word.search(s)) for s in pulsing(labels)], bool)[codes]
    return labelled


def _above_and_last(body: Grid, pattern: Pattern) -> tuple[Matrix, Vector]:
    numbers = _numbers(body, pattern)
    return numbers[:-1], numbers[-1]


def _numbers(body: Grid, pattern: Pattern) -> Matrix:
    return np.column_stack([_addends(body.column(j)) for j in pattern.valued])


def _addends(cells: Cells) -> Vector:
    """A column's numbers, read well enough to add up before its kind is known."""
    values, flags = cells.numbers.copy(), cells.flags.copy()
    wordy = np.isnan(values)
    words, codes = cells[wordy].coded()
    found = [number(word) for word in pulsing(words)]
    values[wordy] = np.array([each.value if each else np.nan for each in found])[codes]
    flags[wordy] = np.array([each.flags if each else 0 for each in found])[codes]
    values[np.abs(values) > MAX_RESPONSE] = np.nan  # Their sum could overflow.
    for mark in (POINT, COMMA):
        if not (flags == mark).any():
            values[flags == DOUBTFUL | mark] *= 1000
    return values


def _are_sums(rows: Matrix, last: Vector) -> Mask:
    return np.asarray(np.isclose(np.nansum(rows, axis=0), last, rtol=1e-4, atol=0) & (last != 0))


def _summarises(rows: Matrix, last: Vector) -> bool:
    """Whether each number in `last` is its column's sum or mean."""
    means = np.nansum(rows, axis=0) / np.isfinite(rows).sum(axis=0).clip(1)
    near = _are_sums(rows, last) | np.isclose(means, last, rtol=5e-3, atol=0)
    return bool(near.any() and near[np.isfinite(last) & (last != 0)].all())
