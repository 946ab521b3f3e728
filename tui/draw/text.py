"""Wrapping styled text, and laying out tables of it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rich.cells import chop_cells

from tui.draw.canvas import Canvas, Line, Pane, Span, width_of
from tui.draw.roles import Role

_WORD_OR_GAP = re.compile(r" +|[^ ]+")
_COMPARISON = re.compile(r" ([=<>≤≥≈]) ")


def wrap(
    spans: Iterable[Span],
    pane: Pane,
    first: Sequence[Span] = (),
    rest: Sequence[Span] | None = None,
) -> list[Line]:
    """Break text into lines. `first` opens the first line, and `rest` or a blank the others."""
    indent = width_of(first, pane)
    rest = [Span(" " * indent)] if rest is None else rest
    room = max(2, pane.width - indent)
    lines, used = [list(first)], 0
    for gap, word, width in _words(spans, pane, room):
        if used and used + 1 + width > room:
            lines.append(list(rest))
            used = 0
        elif used and gap:
            _extend(lines[-1], gap)
            used += 1
        for span in word:
            _extend(lines[-1], span)
        used += width
    return lines


def _extend(line: Line, span: Span) -> None:
    if line and line[-1][1:] == span[1:]:
        line[-1] = Span(line[-1].text + span.text, *span[1:])
    else:
        line.append(span)


def _words(spans: Iterable[Span], pane: Pane, room: int) -> list[tuple[Span | None, Line, int]]:
    """Each unbreakable run, with the gap before it and its width."""
    words: list[tuple[Span | None, Line, int]] = []
    gap: Span | None = Span(" ")
    for span in spans:
        # "k = 5" reads badly across two lines.
        text = _COMPARISON.sub("\u00a0\\1\u00a0", span.text.replace("\n", " "))
        for piece in _WORD_OR_GAP.findall(text):
            if piece[0] == " ":
                gap = Span(" ", *span[1:])
                continue
            word = pane.glyphs.printed(piece.replace("\u00a0", " "))
            fits = pane.measure(word) <= room
            for chunk in [word] if fits else chop_cells(pane.glyphs.spell(word), room):
                part, width = Span(chunk, *span[1:]), pane.measure(chunk)
                if gap is None and words[-1][2] + width <= room:
                    before, start, so_far = words[-1]
                    words[-1] = (before, [*start, part], so_far + width)
                else:
                    words.append((gap, [part], width))
                gap = None
    return words


def paragraph(text: str, pane: Pane, ink: Role = Role.TEXT) -> list[Line]:
    return wrap([Span(text, ink)], pane)


def columns(rows: Sequence[Sequence[str | Span]], pane: Pane, align: str = "") -> list[Line]:
    """Line cells up, shortening the widest columns to fit. `align` has "<" or ">" a column."""
    cells = [[Span(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    count = max(map(len, cells), default=0)
    widths = [
        max((pane.measure(row[j].text) for row in cells if j < len(row)), default=0)
        for j in range(count)
    ]
    while count and sum(widths) + 2 * (count - 1) > pane.width and max(widths) > 4:
        widest = widths.index(max(widths))
        widths[widest] = min(widths[widest] - 1, max(4, pane.width))
    lines = []
    for row in cells:
        line: Line = []
        for j, cell in enumerate(row):
            text = pane.shorten(cell.text, widths[j])
            pad = Span(" " * (widths[j] - pane.measure(text)))
            shown = cell._replace(text=text)
            line += [pad, shown] if align[j : j + 1] == ">" else [shown, pad]
            line.append(Span("  "))
        lines.append(line[:-1])
    return lines


def told_apart(names: Sequence[str], width: int, pane: Pane) -> list[str]:
    """Shortened names. Those that start alike keep their ends instead."""
    starts = [pane.shorten(name, width) for name in names]
    owners = Counter(start for start, _ in set(zip(starts, names, strict=True)))
    return [
        start if owners[start] == 1 else "…" + _ending(name, width - pane.measure("…"), pane)
        for name, start in zip(names, starts, strict=True)
    ]


def _ending(name: str, width: int, pane: Pane) -> str:
    endings = (name[i:] for i in range(max(0, len(name) - width), len(name)))
    return next((ending for ending in endings if pane.measure(ending) <= width), "")


def first_in_view(at: int, count: int, room: int) -> int:
    """The first of `count` rows to show, so that row `at` is as near the middle as it can be."""
    return max(0, min(at - room // 2, count - room))


def text_of(lines: Iterable[Line]) -> list[str]:
    return ["".join(span.text for span in line).rstrip() for line in lines]


def sheet(lines: Iterable[Line], pane: Pane) -> Canvas:
    """A canvas that holds these lines from the top."""
    canvas = Canvas(pane)
    for y, line in zip(range(pane.height), lines, strict=False):
        canvas.write_line(0, y, line)
    return canvas
