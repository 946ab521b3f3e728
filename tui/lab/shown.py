"""What the lab's own figures share."""

from collections.abc import Sequence
from dataclasses import dataclass

from tui.draw.canvas import Box, Canvas, Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import first_in_view, sheet, wrap
from tui.figures.core.figure import Facts, Figure, View
from tui.lab.advice import with_keys


@dataclass(frozen=True)
class Shown(Figure):
    """No lesson quotes one, so it has no facts."""

    def facts(self, view: View) -> Facts:
        return {}

    def describe(self, view: View) -> str:
        return ""

    def working(self, view: View) -> list[str]:
        return [self.describe(view) or self.caption(view)]


def listing(head: Line, lines: Sequence[Line], at: int, pane: Pane) -> Canvas:
    """Lines under a heading, scrolled so that the one `at` is in view, and marked."""
    room = max(1, pane.height - 1)
    top = first_in_view(at, len(lines), room)
    shown = [[Span("▸ " if i == at else "  ", Role.KEY), *lines[i]] for i in range(len(lines))]
    canvas = sheet([[Span("  "), *head], *shown[top : top + room]], pane)
    canvas.fill(Box(0, 1 + at - top, pane.width, 1), Role.CHOSEN)
    return canvas


def bullet(note: str, pane: Pane, ink: Role = Role.TEXT) -> list[Line]:
    return wrap([Span(with_keys(note), ink)], pane, [Span("- ", Role.DIM)])


def cut_short(lines: Sequence[Line], pane: Pane) -> Canvas:
    """As many as fit. The figure's `working` must hold them all."""
    if len(lines) > pane.height:
        lines = [*lines[: pane.height - 1], [Span("w shows the rest.", Role.KEY, None, "key:w")]]
    return sheet(lines, pane)
