"""Cut text into records and fields, a block of lines at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.arrays import Indices, Mask
from engine.data.tables.cells import WINDOW, Bytes, Cells
from engine.data.tables.digits import plain_numbers
from engine.data.tables.grid import Fields, Grid
from engine.data.tables.limits import MAX_CELLS, MAX_COLUMNS, require_within
from engine.errors import InputError
from engine.work import report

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
    if separator == " ":
        text = text.replace(b"\t", b" ")
    data = text + (b"" if text.endswith(b"\n") else b"\n") + bytes(WINDOW)
    # Every limit is checked before the slower work of reading numbers begins.
    blocks, size = [], 0
    for block in _blocks(data, ord(separator)):
        blocks.append(block)
        size += len(block.cells)
        if (widest := int(block.counts.max())) > MAX_COLUMNS:
            line = block.lines[block.counts.argmax()]
            require_within(MAX_COLUMNS, widest, f"Line {line}", "columns")
        if size > MAX_CELLS:
            raise InputError(f"The table has more cells than the limit of {MAX_CELLS:,}.")

    cells = Cells(data, np.empty(size, np.int32), np.empty(size, np.int32))
    fields = Fields(cells, np.empty(size), np.empty(size, np.uint8))
    counts = np.concatenate([block.counts for block in blocks])
    lines = np.concatenate([block.lines for block in blocks])
    done = 0
    for block in blocks:
        report(0.3 + 0.7 * done / max(size, 1))
        span = slice(done, done := done + len(block.cells))
        cells.starts[span], cells.lengths[span] = block.cells.starts, block.cells.lengths
        fields.numbers[span], fields.flags[span] = plain_numbers(block.cells)
    grid = Grid(fields, counts.cumsum() - counts, counts, lines)[counts > 0]
    if cells.lengths[grid.firsts].all():
        return grid
    return grid[np.logical_or.reduceat(cells.lengths > 0, grid.firsts)]


def _blocks(data: bytes, separator: int) -> Iterator[_Block]:
    size = len(data) - WINDOW
    start, line, reach = 0, 1, BLOCK_BYTES
    while start < size:
        report(0.3 * start / size)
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
        newlines = np.flatnonzero(chars == _NEWLINE)
        starts = np.concatenate([[0], ends[:-1] + 1])
        record_starts = starts[np.concatenate([[0], last_fields[:-1] + 1])]
        lines = line + np.searchsorted(newlines, record_starts)
        if separator == _SPACE:
            real = ends > starts
            starts, ends, last_fields = starts[real], ends[real], real.cumsum()[last_fields] - 1
        _trim(raw, starts, ends, separator)
        cells = Cells(data, (starts + start).astype(np.int32), (ends - starts).astype(np.int32))
        yield _Block(cells, np.diff(last_fields, prepend=-1), lines)
        start, line, reach = stop, line + len(newlines), BLOCK_BYTES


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
