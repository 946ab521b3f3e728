"""Bars of which one is picked, and kept in view however many there are."""

from collections.abc import Sequence

from tui.draw import numbers
from tui.draw.bars import Bar, bar_chart
from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.roles import Role


def value_beside(value: float, largest: float) -> str:
    """A bar's value, with the decimals and commas that the largest has at three figures."""
    text = numbers.number(largest)
    if "e" in text:
        return numbers.number(value)
    return f"{value:z,.0f}" if "," in text else numbers.fixed(value, len(text.partition(".")[2]))


def ink_at(row: int, step: int) -> Role:
    """For rows that are taken in turn: the one in hand, those done, and those to come."""
    return Role.FOCUS if row == step else Role.TEXT if row < step else Role.DIM


def picked_bars(
    title: str,
    bars: Sequence[Bar],
    picked: int,
    pane: Pane,
    full: float | None = None,
    key: Sequence[Span] = (),
) -> Canvas:
    full = full or max(sum(length for length, _ in bar.parts) for bar in bars)
    marked = [
        bar._replace(value=bar.value + " ◂", ink=Role.FOCUS)
        if i == picked
        else bar._replace(value=bar.value + "  ")
        for i, bar in enumerate(bars)
    ]
    # The title and the key take a row each, and the last row counts the bars that are left.
    room = pane.height - 1 - bool(key)
    first = max(0, min(picked - room + 2, len(bars) - room))
    return bar_chart(title, marked[first:], pane, full, key)
