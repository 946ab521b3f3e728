"""Rows among the data that are not data: units, totals, notes and repeated names."""

import re

import numpy as np

from engine.arrays import Indices, Mask, Matrix, Vector
from engine.wording import on_lines, quoted
from tui.tables.columns.values import is_value
from tui.tables.formats.grid import Grid
from tui.tables.layout.header import Pattern, units_rows
from tui.tables.progress import pulse

_TOTAL = re.compile(
    r"((grand |sub-? ?|overall |gesamt|eind)?(totals?|totale|totaal|sum|summe|suma|somme|ergebnis)"
    r"( g[eé]n[eé]ral| geral| complessivo)?|grand average|gesamt|insgesamt|итого|合計|合计|总计)"
    r"( ?\(.*\))?:?",
    re.IGNORECASE,
)
_SUMMARY = re.compile(r"(average|avg|mean|median|min|max|count|sd|std|all):?", re.IGNORECASE)
_SUBTOTAL_WORDS = (b"total", b"totale", b"totaal", b"ergebnis", b"summe", b"average")
_MOST_FOOTERS = 50
_LABEL_COLUMNS = 2
_MANY_ADDENDS = 8


def drop_extras(body: Grid, names: list[str], pattern: Pattern) -> tuple[Grid, list[str]]:
    notes = []

    def without(rows: Indices, what: str) -> Grid:
        if not 0 < len(rows) < len(body):
            return body
        text = quoted(", ".join(filter(None, body.row(rows[0]))))
        where = on_lines(body.lines[rows].tolist())
        notes.append(f"Skipped {where} as {what}: {text} (--keep-rows keeps such rows).")
        return body[np.delete(np.arange(len(body)), rows)]

    body = without(np.arange(units_rows(body, pattern)), "units or more names")
    body = without(_notes(body, pattern), "notes")
    body = without(_repeats(body, names), "the names again")
    return without(_totals(body, pattern), "totals"), notes


def _openings(body: Grid, j: int) -> Indices:
    """The first eight bytes of each cell of column j, as one number."""
    return body.fields.cells[body.at(j)].padded(8).view(np.intp)[:, 0]


def _notes(body: Grid, pattern: Pattern) -> Indices:
    """Comments anywhere, and prose below the last row."""
    odd = np.flatnonzero(body.counts != pattern.width)
    comments = odd[_openings(body[odd], 0) % 256 == ord("#")] if len(odd) else odd
    end = len(body)
    while pattern.width > 1 and end > max(1, len(body) - _MOST_FOOTERS):
        row = body.row(end - 1)
        cells = [cell for cell in row if cell]
        is_misfit = len(row) != pattern.width or (len(cells) <= 1 < pattern.filled and row[0])
        text = " ".join(cells)
        could_be_label = len(row) == pattern.width and 0 not in pattern.valued
        is_prose = text.count(" ") > (4 if could_be_label else 0) or not text[:1].isalnum()
        is_cut_row = len(row) != pattern.width and len(cells) > 1 and not pattern.words(row)
        is_apart = body.follows_gap(end - 1) or ":" in row[0]
        if pattern.values(row) or not is_misfit or not (is_apart or (is_prose and not is_cut_row)):
            break
        end -= 1
    return np.union1d(comments, np.arange(end, len(body))) if end < len(body) else comments


def _repeats(body: Grid, names: list[str]) -> Indices:
    """Files that were joined end to end repeat their names."""
    rows = np.flatnonzero(body.counts == len(names))
    for j, name in enumerate(names[:4]):
        rows = rows[body.fields.cells.lengths[body.firsts[rows] + j] == len(name.encode())]
        if len(rows):
            opening = int.from_bytes(name.encode()[:8], "little", signed=True)
            rows = rows[_openings(body[rows], j) == opening]
    return rows[[body.row(r) == names for r in rows.tolist()]]


def _totals(body: Grid, pattern: Pattern) -> Indices:
    if not pattern.valued:
        return np.arange(0)
    end = len(body)
    while end > max(2, len(body) - 8) and _closes_table(body[:end], pattern):
        end -= 1
    inside = _subtotals(body[:end], pattern, thorough=end < len(body))
    return np.array([*inside, *range(end, len(body))], np.intp)


def _closes_table(body: Grid, pattern: Pattern) -> bool:
    """Whether the last row is labelled as a summary, or holds the sums of the rows above."""
    row = body.row(len(body) - 1)
    labels = [j for j, cell in enumerate(row[:30]) if cell and not is_value(cell)]
    for j in labels[:1]:
        if (is_total := _TOTAL.fullmatch(row[j])) or _SUMMARY.fullmatch(row[j]):
            cells = body.fields.cells[body.at(j)]
            rivals = cells[cells.lengths == cells.lengths[-1]]
            codes = rivals.coded()[1]
            if (codes == codes[-1]).sum() > 1:  # A label that recurs is a level.
                return False
            if is_total or j in pattern.valued:
                return True
            numbers = _numbers(body, pattern)
            return _summarises(numbers[:-1], numbers[-1])
    if len(body) < 4:
        return False
    recent = np.abs(_numbers(body[-_MOST_FOOTERS:], pattern))
    if not (recent[-1] > np.nan_to_num(recent[:-1]).max(axis=0)).any():
        return False
    numbers = _numbers(body, pattern)
    rows, last, sizes = numbers[:-1], numbers[-1], np.abs(np.nan_to_num(numbers[:-1]))
    sums = _are_sums(rows, last)
    # A sum of many numbers, none of them near it, is no accident. With few, all must agree.
    many = (np.count_nonzero(sizes, axis=0) >= _MANY_ADDENDS) & (abs(last) > 3 * sizes.max(axis=0))
    is_marked = bool(labels) or not all(row)
    return bool((sums & many).any() or (is_marked and sums.sum() > 1 and _summarises(rows, last)))


def _subtotals(body: Grid, pattern: Pattern, thorough: bool) -> list[int]:
    """Rows with 'total' in their label that add up the rows since the last such row.

    'Total' can be a level like any other, so the label alone is not enough. The `thorough` search,
    of more columns and words, is too slow for tables that have no grand total to call for it.
    """
    labelled = np.zeros(len(body), dtype=bool)
    for j in range(min(30 if thorough else _LABEL_COLUMNS, pattern.width)):
        pulse()
        at = body.at(j)
        wordy = np.flatnonzero(np.isnan(body.fields.numbers[at]))
        for word in _SUBTOTAL_WORDS if thorough else _SUBTOTAL_WORDS[:1]:
            if len(rows := wordy[body.fields.cells.lengths[at[wordy]] >= len(word)]):
                labelled[rows] |= body.fields.cells[at[rows]].has_at_an_end(word)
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


def _numbers(body: Grid, pattern: Pattern) -> Matrix:
    return np.column_stack([body.fields.numbers[body.at(j)] for j in pattern.valued])


def _are_sums(rows: Matrix, last: Vector) -> Mask:
    return np.asarray(np.isclose(np.nansum(rows, axis=0), last, rtol=1e-4, atol=0) & (last != 0))


def _summarises(rows: Matrix, last: Vector) -> bool:
    """Whether each number in `last` is its column's sum or mean."""
    means = np.nansum(rows, axis=0) / np.isfinite(rows).sum(axis=0).clip(1)
    near = _are_sums(rows, last) | np.isclose(means, last, rtol=5e-3, atol=0)
    return bool(near.any() and near[np.isfinite(last) & (last != 0)].all())
