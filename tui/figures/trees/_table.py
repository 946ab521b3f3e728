"""A table with a row for each step of a figure."""

from collections.abc import Sequence

from tui.draw.canvas import Box, Canvas, Pane, Span, width_of
from tui.draw.roles import Role
from tui.draw.text import columns


def stepped_table(
    pane: Pane, title: str, heads: Sequence[str], rows: Sequence[Sequence[str | Span]], step: int
) -> Canvas:
    """Columns of numbers, scrolled so that the step's row shows."""
    canvas = Canvas(pane)
    canvas.write(0, 0, pane.shorten(title, pane.width), Role.STRONG)
    cells = [[Span(head, Role.HEADING) for head in heads], *rows]
    head, *lines = columns(cells, pane.sized(pane.width - 2), ">" * len(heads))
    top = 2 if pane.height >= len(rows) + 3 else 1
    gap = 2 if pane.height >= 2 * len(rows) + 5 else 1
    left = max(2, (pane.width - width_of(head, pane)) // 2)
    first = max(0, step + top + 2 - pane.height)
    canvas.write_line(left, top, head)
    for i, line in enumerate(lines[first:], start=first):
        y = top + gap * (1 + i - first)
        if i == step:
            canvas.fill(Box(left - 2, y, width_of(head, pane) + 3, 1), Role.CHOSEN)
            canvas.put(left - 2, y, "▸", Role.FOCUS)
        canvas.write_line(left, y, line)
    return canvas
