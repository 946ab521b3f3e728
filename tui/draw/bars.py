"""Horizontal bars, plain or stacked, each with its name and value."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.draw.canvas import Box, Canvas, Line, Pane, Span, width_of
from tui.draw.glyphs import Glyphs
from tui.draw.roles import Role

_FILLS = {Glyphs.UNICODE: "█▓▒░", Glyphs.CONSOLE: "█▒░■", Glyphs.ASCII: "#=:."}
_EIGHTHS = " ▏▎▍▌▋▊▉"


class Bar(NamedTuple):
    name: str
    parts: Sequence[tuple[float, Role]]
    """Lengths, laid end to end. Each place in the stack has its own fill."""
    value: str
    ink: Role = Role.TEXT


def swatch(place: int, label: str, ink: Role, pane: Pane) -> Line:
    """The key's entry for one place in a stack."""
    return [Span(f"{_FILLS[pane.glyphs][place % 4]} {label}  ", ink)]


def bar_lines(bars: Sequence[Bar], pane: Pane, full: float | None = None) -> list[Line]:
    """One line a bar. A bar of length `full` (by default the longest) fills the room."""
    names = min(max((pane.measure(bar.name) for bar in bars), default=0), pane.width // 2)
    room = max(1, pane.width - names - 2 - max((pane.measure(b.value) for b in bars), default=0))
    full = full or max((sum(length for length, _ in bar.parts) for bar in bars), default=0) or 1
    lines = []
    for bar in bars:
        name = pane.shorten(bar.name, names)
        line = [Span(" " * (names - pane.measure(name)) + name + " ", bar.ink)]
        reached, drawn = 0.0, 0
        for place, (length, ink) in enumerate(bar.parts):
            reached = min(room, reached + max(0.0, length) / full * room)
            fine = len(bar.parts) == 1 and pane.glyphs is Glyphs.UNICODE
            end = int(reached) if fine else round(reached)
            tail = _EIGHTHS[int(8 * (reached - end))].strip() if fine else ""
            line.append(Span(_FILLS[pane.glyphs][place % 4] * (end - drawn) + tail, ink))
            drawn = end
        lines.append([*line, Span(" " + bar.value, bar.ink)])
    return lines


def bar_chart(
    title: str, bars: Sequence[Bar], pane: Pane, full: float | None = None, key: Sequence[Span] = ()
) -> Canvas:
    """Bars under a title and a key. Those that do not fit are counted on the last row."""
    canvas = Canvas(pane)
    column = canvas.write(0, 0, pane.shorten(title, pane.width), Role.STRONG) + 2
    own_row = bool(key) and column + width_of(key, pane) - 2 > pane.width
    canvas.write_line(0 if own_row else column, own_row, key)
    room = pane.height - 1 - own_row
    shown = bars if len(bars) <= room else bars[: max(0, room - 1)]
    gap = 2 if 2 * len(shown) <= room else 1
    for i, line in enumerate(bar_lines(shown, pane, full)):
        y = own_row + gap * (i + 1)
        canvas.name(shown[i].name, Box(0, y, canvas.write_line(0, y, line), 1))
    if len(shown) < len(bars):
        canvas.write(0, pane.height - 1, f"and {len(bars) - len(shown)} more", Role.DIM)
    return canvas
