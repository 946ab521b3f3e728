"""A chart with a few bars that measure its error."""

from collections.abc import Sequence

from tui.draw.bars import Bar, bar_chart
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import Painter, with_notes
from tui.draw.roles import Role
from tui.figures.parts.on_curve import two, two_sum


def plain_bar(name: str, value: float, ink: Role) -> Bar:
    return Bar(name, [(value, ink)], two(value), ink)


def summed(parts: Sequence[tuple[str, float, Role]], total: str) -> list[Bar]:
    """A bar for each part, then one with them all end to end. A part keeps its fill in both."""
    stack = [(value, ink) for _, value, ink in parts]
    alone = [
        Bar(name, [(value * (i == j), ink) for j in range(len(parts))], two(value), ink)
        for i, (name, value, ink) in enumerate(parts)
    ]
    return [*alone, Bar(total, stack, two_sum(*(value for value, _ in stack)), Role.STRONG)]


def with_bars(pane: Pane, chart: Painter, title: str, bars: Sequence[Bar], full: float) -> Canvas:
    """The chart takes whatever room the bars leave. A bar of length `full` fills its row."""
    rows = 1 + len(bars) * (2 if pane.height >= 24 else 1)
    return with_notes(pane, chart, lambda room: bar_chart(title, bars, room, full), 0.56, rows)
