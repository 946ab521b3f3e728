"""Where the names are: below any titles, and above any units."""

import re
from dataclasses import dataclass

import numpy as np

from engine.errors import InputError
from tui.tables.columns.values import UNITS, is_value, means_missing
from tui.tables.formats.grid import Grid
from tui.tables.limits import MAX_TITLES

_SAMPLE = 9
_BRACKETED = re.compile(r"\(.*\)|\[.*\]")
_UNIT_WORDS = UNITS | {"$", "€", "£", "usd", "eur", "gbp", "years", "days", "hours", "count"}


@dataclass(frozen=True)
class Pattern:
    """What the rows of data look like."""

    width: int
    filled: int
    """How many cells a usual row fills."""
    valued: tuple[int, ...]
    """The columns that hold numbers or dates."""

    def values(self, row: list[str]) -> list[str]:
        return [row[j] for j in self.valued if j < len(row) and is_value(row[j])]

    def words(self, row: list[str]) -> list[str]:
        """The words that a row has where values belong."""
        cells = (row[j] for j in self.valued if j < len(row))
        return [cell for cell in cells if not (means_missing(cell) or is_value(cell))]


def row_pattern(grid: Grid) -> Pattern:
    # The number of fields in the records that hold most of the fields.
    width = int(np.bincount(grid.counts, weights=grid.counts).argmax())
    usual = np.flatnonzero(grid.counts == width)
    usual = usual[min(len(usual) - 1, max(1, len(usual) // 3)) :]
    firsts = grid.firsts[usual[:: 1 + len(usual) // _SAMPLE]]
    places = firsts[:, None] + np.arange(width)  # (sample, width)
    sample = grid.cells[places.ravel()]
    is_filled = sample.filled.reshape(places.shape)
    votes = np.isfinite(sample.numbers).astype(int)
    wordy = np.flatnonzero(is_filled.ravel() & (votes == 0))
    texts = sample[wordy].texts()
    vote = {text: 1 if is_value(text) else 0 if means_missing(text) else -1 for text in set(texts)}
    votes[wordy] = [vote[text] for text in texts]
    valued = np.flatnonzero(votes.reshape(places.shape).sum(axis=0) > 0)
    filled = sorted(is_filled.sum(axis=1).tolist())[len(places) // 2]
    # The first few columns tell rows apart as well as all of them, and the last is often special.
    return Pattern(width, filled, tuple(sorted({*valued[:30].tolist(), *valued[-3:].tolist()})))


def find_header(grid: Grid, pattern: Pattern) -> tuple[int, bool]:
    """The record at which the table starts, and whether it holds names."""
    above: list[int] = []
    for r in range(_after_preamble(grid, pattern), min(len(grid), MAX_TITLES)):
        row = grid.row(r)
        if _is_title(row, pattern):
            continue
        if not pattern.valued:
            return r, not _are_labels_in_use(grid[r:])
        if not pattern.words(_aligned(row, pattern)):
            if above:
                break
            if r and _is_too_short_header(grid, r - 1):
                return r - 1, True
            return r, _has_numbers_for_names(grid, r, pattern)
        above.append(r)
        if len(above) > _SAMPLE:
            return above[0], True
    if len(above) < 2:
        return above[0] if above else 0, True

    def merit(r: int) -> tuple[bool, bool, bool, int, bool]:
        row = grid.row(r)
        fits = pattern.width - 1 <= len(row) <= pattern.width and not row[0].startswith("# ")
        is_wordy = len(pattern.words(row)) > len(pattern.values(row))
        distinct = len({*row[1:]} - {""} | {row[0]})
        return fits, is_wordy, not are_units(row), distinct, grid.lines[r] not in grid.spaced

    return max(above, key=merit), True


def header_at(grid: Grid, line: int) -> int:
    r = int(np.searchsorted(grid.lines, min(line, grid.lines[-1] + 1)))
    if r == len(grid) or grid.lines[r] != line:
        raise InputError(f"--header names line {line}, but no row starts there.")
    return r


def units_rows(body: Grid, pattern: Pattern) -> int:
    """How many rows at the top of the data describe the columns instead."""
    if len(body) > 2 and body.row(1)[0].startswith('{"ImportId"'):
        return 2  # A Qualtrics survey: each question's wording, and then its id.
    for r in range(min(3, len(body) - 1)):
        row = body.row(r)
        if pattern.values(row) or not (is_rule(row) or _describes(body, r, pattern)):
            return r
    return max(0, min(3, len(body) - 1))


def is_rule(row: list[str]) -> bool:
    """Whether a row is only dashes: a line below the names, or units where there are none."""
    return all(re.fullmatch(r"[-–—=:+ ]*", cell) for cell in row)


def _describes(body: Grid, r: int, pattern: Pattern) -> bool:
    row = body.row(r)
    if not (words := pattern.words(row)):
        return False
    if are_units(words):
        return True
    if len(words) == 1 and sum(map(bool, row)) > 1:
        return False
    # A word that its column holds again, or a label that does, belongs to the data.
    below = (body.row(k) for k in range(r + 1, min(len(body), r + 30)))
    pairs = (pair for other in below for pair in zip(row, other, strict=False))
    return not any(a == b and not means_missing(a) for a, b in pairs)


def _after_preamble(grid: Grid, pattern: Pattern) -> int:
    """Details of an export can be as wide as a narrow table, but an empty line ends them."""
    gaps = np.flatnonzero(np.diff(grid.lines[: min(20, len(grid) - 1)]) > 1) + 1
    for r in reversed(gaps.tolist()):
        row, first = grid.row(r), grid.row(0)
        is_names = pattern.words(row) and not pattern.values(row) and not are_units(row)
        is_full = len(row) == pattern.width and sum(map(bool, row)) >= pattern.filled
        if is_names and is_full and row != first and 2 * r <= len(grid) + 2:
            above = [grid.row(k) for k in range(r)]
            if not any(pattern.values(other) and not pattern.words(other) for other in above):
                return int(r)
    return 0


def _aligned(row: list[str], pattern: Pattern) -> list[str]:
    """R leaves out the name above its row names."""
    return ["", *row] if len(row) == pattern.width - 1 and pattern.valued != (0,) else row


def _is_title(row: list[str], pattern: Pattern) -> bool:
    filled = sum(map(bool, row))
    if not row[0] and len(row) == pattern.width and filled == pattern.width - 1:
        return False
    if len(row) != pattern.width and row[0].startswith("#"):
        return len(row) != pattern.width + 1 or row[0] != "#"
    if not pattern.valued and not pattern.width - 1 <= len(row) <= pattern.width:
        return True
    return pattern.filled > 1 and 2 * filled <= pattern.filled


def _is_too_short_header(grid: Grid, r: int) -> bool:
    """Several words right above the data are its names, even when too few."""
    names = [cell for cell in grid.row(r) if cell]
    is_comment = not names or names[0].startswith("#")
    is_lone = len(names) == 1 and (grid.counts[r + 1] != 2 or grid.counts[r] != 1)
    return not (is_comment or is_lone or grid.follows_gap(r + 1) or any(map(is_value, names)))


def _has_numbers_for_names(grid: Grid, r: int, pattern: Pattern) -> bool:
    """Whether a row with no word above any value is names all the same: years, or 0, 1, 2."""
    row = grid.row(r)
    values = pattern.values(row)
    if not values:
        return True
    names = [cell for cell in row if cell]
    if len(names) > 1 and names == [str(j) for j in range(len(names))]:
        return True
    # A row of data may pass for years by chance, but most rows will not.
    below = [pattern.values(grid.row(k)) for k in range(r + 1, min(len(grid), r + _SAMPLE))]
    looks = _are_even_years if _are_even_years(values) else _are_years
    return looks(values) and 2 * sum(map(looks, below)) < len(below)


def _are_labels_in_use(grid: Grid) -> bool:
    """Whether most cells of the first row recur in their own columns, as names do not."""
    below = grid[1:1000]
    below = below[below.counts == grid.counts[0]]
    across = np.arange(min(30, grid.counts[0]))
    rows = grid.cells[(below.firsts[:, None] + across).ravel()]
    is_same = rows.raw.reshape(-1, len(across)) == grid.cells[grid.firsts[0] + across].raw
    is_filled = rows.filled.reshape(is_same.shape)
    # Joined files repeat their names whole, and a column of ticks may hold its name or nothing.
    recurs = (is_same & is_filled)[~is_same.all(axis=1)].any(axis=0)
    return bool((recurs & (is_filled & ~is_same).any(axis=0)).mean() > 0.5)


def _are_even_years(cells: list[str]) -> bool:
    if len(cells) < 3 or not (_are_years(cells) and all(map(str.isdecimal, cells))):
        return False
    steps = np.diff([int(cell) for cell in cells])
    return bool(steps[0] and (steps == steps[0]).all())


def _are_years(cells: list[str]) -> bool:
    return all(re.fullmatch(r"(1[89]|20)\d\d([-/]\d\d){0,2}", cell) for cell in cells)


def are_units(row: list[str]) -> bool:
    cells = [cell for cell in row if cell]
    units = [cell for cell in cells if cell.lower() in _UNIT_WORDS or _BRACKETED.fullmatch(cell)]
    return 2 * len(units) > len(cells)
