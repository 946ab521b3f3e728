"""Which character divides a line into fields."""

import re

from engine.errors import InputError
from tui.tables.columns.values import is_value

_CANDIDATES = "\t;|, "
"""In order of preference: the earlier a mark comes, the rarer it is inside a cell."""

_SAMPLE_BYTES = 200_000
_SAMPLE_LINES = 60
_OTHER_FORMAT = re.compile(rb'\s*+(\[?\s*+\{\s*"|<\?xml|<html|<!doctype|%PDF-)', re.IGNORECASE)
_DECLARATION = re.compile(rb'"?sep=([\t -!#-~])"?[,;]*\n', re.IGNORECASE)


def choose_separator(text: bytes, given: str | None) -> tuple[str, bytes]:
    """The separator, and the text with Excel's `sep=;` line blanked."""
    if given is not None and (len(given) != 1 or not given.isascii() or given in '"\r\n\0'):
        raise InputError("--separator must be one ASCII character, and not a quotation mark.")
    if declared := _DECLARATION.match(text):
        return given or declared[1].decode(), text[declared.end() - 1 :]
    if not given and _OTHER_FORMAT.match(text):
        raise InputError("This is JSON, XML, HTML or PDF, not a table. Save it as CSV or xlsx.")
    return given or _guess(text), text


def _guess(text: bytes) -> str:
    # Quoted text may hold any mark and says nothing about the separator.
    head = re.sub(rb'"(?<![^\s,;|]")[^"]*+(?:""[^"]*+)*+"', b"x", text[:_SAMPLE_BYTES])
    lines = head.replace(b'"', b"").split(b"\n", 10 * _SAMPLE_LINES)
    lines = lines[:-1] if len(text) > _SAMPLE_BYTES and len(lines) > 1 else lines
    lines = [line for line in lines[: 10 * _SAMPLE_LINES] if line.strip()]
    lines = [line for line in lines if not line.startswith(b"#")] or lines
    sample = [line.decode(errors="ignore") for line in lines[:_SAMPLE_LINES]]
    scores = {mark: _score(sample, mark) for mark in _CANDIDATES}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > 0 else ","


def _score(lines: list[str], mark: str) -> float:
    """The share of lines with the usual count of fields, plus the share of text in values."""
    rows = [line.split(None if mark == " " else mark) for line in lines]
    counts = [len(row) for row in rows if len(row) > 1]
    if not counts:
        return 0
    usual = max(set(counts), key=counts.count)
    cells = [cell.strip() for row in rows[len(rows) // 2 :][:3] for cell in row[:20]]
    in_values = sum(len(cell) for cell in cells if is_value(cell))
    score = counts.count(usual) / len(rows) + in_values / max(1, sum(map(len, cells)))
    # Spaces are common inside cells, so they must fit clearly better.
    return score * (0.75 if mark == " " else 1) if 3 * len(counts) >= len(rows) else 0
