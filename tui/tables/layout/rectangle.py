"""From records to a rectangle of named columns."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices
from engine.errors import InputError
from engine.wording import counted, listed, on_lines, quoted
from tui.tables.formats.cells import Cells
from tui.tables.formats.grid import Grid
from tui.tables.layout.extras import drop_extras
from tui.tables.layout.header import Pattern, find_header, header_at, row_pattern
from tui.tables.options import NO_HEADER, ReadOptions


@dataclass(frozen=True, eq=False)
class Layout:
    columns: dict[str, Cells]
    lines: Indices
    blank_lines: Indices
    starts_with_index: bool
    """Whether the first column seems to name or number the rows."""
    notes: list[str]


def lay_out(grid: Grid, options: ReadOptions) -> Layout:
    if not len(grid):
        raise InputError("The file is empty.")
    pattern = row_pattern(grid)
    top, has_names, notes = _top(grid, pattern, options)
    body = grid[top + has_names :]
    if not len(body):
        raise InputError(f"There are names on line {grid.lines[top]}, but no rows below them.")
    if top:
        pattern = row_pattern(grid[top:])
    names = grid.row(top) if has_names else [""] * pattern.width
    if has_names and names[0].partition(" ")[0] == "#" and not body.row(0)[0].startswith("#"):
        names = _uncommented(names, pattern.width)
    if not options.keep_rows:
        body, skipped = drop_extras(body, names, pattern, options.every_row)
        notes += skipped

    extents = body.extents()
    if has_names and _has_row_names(body, extents, len(names)):
        names = ["", *names]
    named = max((j + 1 for j, name in enumerate(names) if name), default=0)
    width = max(named, int(extents[extents <= len(names)].max(initial=1)))
    if (ragged := (extents > len(names)) | (body.counts < width)).any():
        r = int(ragged.argmax())
        others = f"the header on line {grid.lines[top]} has" if has_names else "most lines have"
        raise InputError(
            f"Line {body.lines[r]} has {counted(int(body.counts[r]), 'field')}, but {others} "
            f"{len(names)}. Correct the line, or read it another way with --separator or --header."
        )
    kept = {j: cells for j in range(width) if (cells := body.column(j)).filled.any() or names[j]}
    unique = _unique_names({j: names[j] for j in kept}, notes if has_names else [])
    columns = dict(zip(unique, kept.values(), strict=True))
    # With no names at all, only a count of the rows stands out, and beside y alone it is x.
    first = min(kept)
    is_index = not names[first] if has_names else len(kept) > 2 and _counts_rows(kept[first])
    return Layout(columns, body.lines, _blank_lines(grid, body.lines, len(kept)), is_index, notes)


def _top(grid: Grid, pattern: Pattern, options: ReadOptions) -> tuple[int, bool, list[str]]:
    if options.header == NO_HEADER:
        return 0, False, []
    if options.header is not None:
        return header_at(grid, options.header), True, []
    top, has_names = find_header(grid, pattern)
    notes = []
    if top:
        title = quoted(" ".join(grid.row(0)))
        where = on_lines(grid.lines[:top].tolist())
        notes.append(f"Skipped {where} above the table: {title} (--header sets the names' line).")
    if not has_names:
        notes.append(
            f"Line {grid.lines[top]} looks like data, so the columns are named 'column 1' and so "
            f"on (--header {grid.lines[top]} takes names from it)."
        )
    return top, has_names, notes


def _uncommented(names: list[str], width: int) -> list[str]:
    """numpy writes its names as a comment. A lone # can also be the name of a column."""
    if names[0] == "#":
        return names[1:] if len(names) == width + 1 else names
    return names if names[0].startswith("# of") else [names[0][2:], *names[1:]]


def _has_row_names(body: Grid, extents: Indices, names: int) -> bool:
    """R starts each row with a name of its own, which has no field in the header."""
    if 2 * (body.counts == names + 1).sum() <= len(body) or extents.max() <= names:
        return False
    return len(body.column(0).coded()[0]) == len(body)


def _counts_rows(cells: Cells) -> bool:
    """Whether a column runs 1, 2, 3 or 0, 1, 2 for too long to be a measurement."""
    values = cells.numbers
    return len(values) >= 5 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _blank_lines(grid: Grid, rows: Indices, width: int) -> Indices:
    """Below the names. In a table of one column, an empty line between rows is such a row."""
    top = grid.lines[grid.lines < rows[0]].max(initial=0)
    lines, counts = grid.empty
    is_row = (counts >= width) | ((width == 1) & (lines < rows[-1]))
    return np.asarray(lines[is_row & (lines > top)])


def _unique_names(names: dict[int, str], notes: list[str]) -> list[str]:
    written = set(names.values())
    unique: dict[str, None] = {}
    changes = []
    for j, name in names.items():
        new = stem = name or f"column {j + 1}"
        copy = 1
        while new in unique or (new != name and new in written):
            copy += 1
            new = f"{stem} ({copy})"
        unique[new] = None
        if new != name:
            changes.append(f"'{new}'")
    if changes:
        notes.append(f"Columns with no name, or a repeated one, are called {listed(changes)}.")
    return list(unique)
