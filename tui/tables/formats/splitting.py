"""Cut text into records and fields, a block of lines at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from engine.arrays import Indices, Mask
from engine.errors import InputError
from engine.work import report
from tui.tables.formats.cells import Bytes, Cells, occurrences
from tui.tables.formats.digits import plain_numbers
from tui.tables.formats.grid import Fields, Grid
from tui.tables.limits import MAX_CELLS, MAX_COLUMNS, require_within
from tui.tables.progress import pulse

BLOCK_BYTES = 200_000
_NEWLINE, _QUOTE, _SPACE, _TAB = b'\n" \t'
_MOST_PADDING = 64


@dataclass(frozen=True)
class _Block:
    cells: Cells
    counts: Indices
    lines: Indices


def split(text: bytes, separator: str) -> Grid:
    """`text` is UTF-8 with no zero byte, and its lines end in \\n."""
    data = text if text.endswith(b"\n") else text + b"\n"
    if separator == " ":
        data = data.replace(b"\t", b" ")
    room = _room(data, ord(separator))
    cells = Cells(data, np.empty(room, np.int32), np.empty(room, np.int32))
    fields = Fields(cells, np.empty(room), np.empty(room, np.uint8))
    records, done = [], 0
    for block in _blocks(data, ord(separator)):
        report(done / room)
        span = slice(done, done + len(block.cells))
        cells.starts[span], cells.lengths[span] = block.cells.starts, block.cells.lengths
        fields.numbers[span], fields.flags[span] = plain_numbers(block.cells)
        records.append((block.counts, block.lines))
        done = span.stop
    counts, lines = map(np.concatenate, zip(*records, strict=True))
    grid = Grid(fields[:done], counts.cumsum() - counts, counts, lines)
    if not counts.all():
        grid = grid[counts > 0]
    if cells.lengths[grid.firsts].all():
        return grid
    return grid[np.logical_or.reduceat(cells.lengths[:done] > 0, grid.firsts)]


def _room(data: bytes, separator: int) -> int:
    """No fewer than the number of fields. Too many are refused before any is read."""
    room = occurrences(data, separator) + occurrences(data, _NEWLINE)
    if room <= MAX_CELLS:
        return room
    if separator == _SPACE or _QUOTE in data:  # Not every separator ends a field.
        counts = accumulate(len(block.cells) for block in _blocks(data, separator))
        room = next((count for count in counts if count > MAX_CELLS), MAX_CELLS)
    if room > MAX_CELLS:
        raise InputError(f"The table has more cells than the limit of {MAX_CELLS:,}.")
    return room


def _blocks(data: bytes, separator: int) -> Iterator[_Block]:
    size = len(data)
    start, line, reach = 0, 1, BLOCK_BYTES
    while start < size:
        pulse()
        stop = data.find(b"\n", start + reach) + 1 or size
        raw = data[start:stop]
        chars = np.frombuffer(raw, np.uint8)
        ends, unclosed = _field_ends(raw, separator)
        if unclosed is not None:
            if stop == size:
                line += raw.count(b"\n", 0, unclosed)
                raise InputError(f"A quotation mark opens on line {line} and never closes.")
            reach = 2 * len(raw)
            continue
        last_fields = np.flatnonzero(chars.take(ends) == _NEWLINE)
        newlines = occurrences(raw, _NEWLINE) if _QUOTE in raw else len(last_fields)
        starts = np.concatenate([[0], ends[:-1] + 1])
        lines = line + np.arange(len(last_fields))
        if newlines > len(last_fields):  # Some cell has a line break in it.
            breaks = np.flatnonzero(chars == _NEWLINE)
            lines[1:] = line + 1 + np.searchsorted(breaks, ends[last_fields[:-1]])
        if separator == _SPACE:
            real = ends > starts
            starts, ends, last_fields = starts[real], ends[real], real.cumsum()[last_fields] - 1
        _trim(raw, starts, ends, separator)
        cells = Cells(data, (starts + start).astype(np.int32), (ends - starts).astype(np.int32))
        counts = last_fields - np.concatenate([[-1], last_fields[:-1]])
        require_within(MAX_COLUMNS, int(counts.max()), f"Line {lines[counts.argmax()]}", "columns")
        yield _Block(cells, counts, lines)
        start, line, reach = stop, line + newlines, BLOCK_BYTES


def _field_ends(raw: bytes, separator: int) -> tuple[Indices, int | None]:
    """The separators and line ends outside quotes, and where a quote that is left open began."""
    chars = np.frombuffer(raw, np.uint8)
    is_end = (chars == separator) | (chars == _NEWLINE)
    if _QUOTE not in raw:
        return np.flatnonzero(is_end), None
    is_quote = chars == _QUOTE
    quotes = np.flatnonzero(is_quote)
    if not _are_paired(chars, quotes, is_end | is_quote):
        quotes = _field_quotes(raw, separator)
        is_quote = np.zeros_like(is_quote)
        is_quote[quotes] = True
    marks = np.flatnonzero(is_end | is_quote)
    toggles = is_quote.take(marks)
    ends = marks.compress(~(toggles | np.logical_xor.accumulate(toggles)))
    return ends, int(quotes[-1]) if len(quotes) % 2 else None


def _are_paired(chars: Bytes, quotes: Indices, is_edge: Mask) -> bool:
    """Whether quotes open and close fields in turn. The block's last character is a line end."""
    before, after = quotes[::2] - 1, quotes[1::2] + 1
    before -= (chars.take(before) == _SPACE) & ~is_edge.take(before)
    return bool(is_edge.take(before).all() and is_edge.take(after).all())


def _field_quotes(raw: bytes, separator: int) -> Indices:
    """The quotes that enclose a whole field. Others, as in 5" pipe, are part of the text."""
    edge = re.escape(bytes([separator])) + rb"\n"
    pad = b"" if separator == _SPACE else b" *+"
    inside = rb'(?:[^"]++|"")*+|(?:[^"\\]++|\\.)*+'
    field = rb'(?<![^%b])%b(")(?:%b)(?:(")%b(?=[%b])|\Z)' % (edge, pad, inside, pad, edge)
    places = [match.start(k) for match in re.finditer(field, raw) for k in (1, 2)]
    return np.array([place for place in places if place >= 0], np.intp)


def _trim(raw: bytes, starts: Indices, ends: Indices, separator: int) -> None:
    """Move the fields' edges inside their padding and their quotes."""
    chars = np.frombuffer(raw, np.uint8)
    if _SPACE in raw or (separator != _TAB and _TAB in raw):
        is_blank = (chars == _SPACE) | (chars == _TAB)
        for edges, look, step in ((starts, 0, 1), (ends, -1, -1)):
            padded = np.flatnonzero(is_blank.take(edges + look))
            for _ in range(_MOST_PADDING):
                padded = padded[starts[padded] < ends[padded]]
                if not len(padded):
                    break
                edges[padded] += step
                padded = padded[is_blank[edges[padded] + look]]
    if _QUOTE in raw:
        enclosed = (chars.take(starts) == _QUOTE) & (chars.take(ends - 1) == _QUOTE)
        enclosed &= ends - starts > 1
        starts += enclosed
        ends -= enclosed
