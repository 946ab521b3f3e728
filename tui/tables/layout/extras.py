"""Rows among the data that are not data: units, totals, notes and repeated names."""

import numpy as np

from engine.arrays import Indices
from engine.wording import on_lines, quoted
from tui.tables.formats.grid import Grid
from tui.tables.layout.header import Pattern, are_units, is_rule, units_rows
from tui.tables.layout.totals import ends_in_true_total, find_totals, is_called_total

_MOST_FOOTERS = 50


def drop_extras(
    body: Grid, names: list[str], pattern: Pattern, every_row: bool
) -> tuple[Grid, list[str]]:
    """With `every_row`, a row's gaps and words are no evidence against it."""
    notes = []

    def without(rows: Indices, what: str) -> Grid:
        if not 0 < len(rows) < len(body):
            return body
        text = quoted(", ".join(filter(None, body.row(rows[0]))))
        where = on_lines(body.lines[rows].tolist())
        notes.append(f"Skipped {where} as {what}: {text} (--keep-rows keeps such rows).")
        return body[np.delete(np.arange(len(body)), rows)]

    first = body.row(0)
    # A lone dash may be a gap in a row to predict.
    is_dashes = is_rule(first) and sum(map(bool, first)) > 1
    if not every_row or is_dashes or are_units(pattern.words(first)):
        body = without(np.arange(units_rows(body, pattern)), "units or more names")
    body = without(_notes(body, pattern, every_row), "notes")
    body = without(_repeats(body, names), "the names again")
    if not every_row or ends_in_true_total(body, pattern):
        body = without(find_totals(body, pattern), "totals")
    if is_called_total(last := body.row(len(body) - 1)):
        notes.append(
            f"Kept line {body.lines[-1]} as data, since it does not add up the rows above: "
            f"{quoted(', '.join(filter(None, last)))}. If it is a total, delete it."
        )
    return body, notes


def _notes(body: Grid, pattern: Pattern, every_row: bool) -> Indices:
    """Comments anywhere, and prose below the last row."""
    odd = np.flatnonzero(body.counts != pattern.width)
    comments = odd[[text.startswith("#") for text in body[odd].column(0).raw]]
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
    while every_row and end < len(body) and body.counts[end] == pattern.width:
        if body.follows_gap(end):
            break
        end += 1
    return np.union1d(comments, np.arange(end, len(body))) if end < len(body) else comments


def _repeats(body: Grid, names: list[str]) -> Indices:
    """Files that were joined end to end repeat their names."""
    rows = np.flatnonzero(body.counts == len(names))
    for j, name in enumerate(names[:4]):
        rows = rows[[text.strip() == name for text in body[rows].column(j).raw]]
    return rows[[body.row(r) == names for r in rows.tolist()]]
