"""A chart with a few bars that measure its error."""

from collections.abc import Sequence
from typing import NamedTuple

from tui.draw.bars import Bar, bar_chart
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import Painter, with_notes
from tui.draw.roles import Role
from tui.figures.parts.on_curve import two, two_sum


class Part(NamedTuple):
    name: str
    value: float
    ink: Role


def plain_bar(part: Part) -> Bar:
    return Bar(part.name, [(part.value, part.ink)], two(part.value), part.ink)


def summed(parts: Sequence[Part], total: str) -> list[Bar]:
    """A bar for each part, then one with them all end to end. A part keeps its fill in both."""
    stack = [(part.value, part.ink) for part in parts]
    alone = [
        Bar(name, [(value * (i == j), ink) for j in range(len(parts))], two(value), ink)
        for i, (name, value, ink) in enumerate(parts)
    ]
    return [*alone, Bar(total, stack, two_sum(*(part.value for part in parts)), Role.STRONG)]


def with_bars(pane: Pane, chart: Painter, title: str, bars: Sequence[Bar], full: float) -> Canvas:
    """The chart takes whatever room the bars leave. A bar of length `full` fills its row."""

    def draw_bars(room: Pane) -> Canvas:
        return bar_chart(title, bars, room, full)

    rows = 1 + len(bars) * (2 if pane.height >= 24 else 1)
    return with_notes(pane, chart, draw_bars, 0.56, rows)
