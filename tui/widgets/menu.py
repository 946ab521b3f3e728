"""A list to choose from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tui.draw.canvas import Canvas, Line, Pane, Span, width_of
from tui.draw.roles import Role
from tui.widgets.keys import Key
from tui.widgets.text_view import TextView


class Item(NamedTuple):
    line: Line
    choose: Callable[[], object] | None = None
    """None for a heading, or any other row that cannot be chosen."""
    detail: str = ""


def row(line: Line, pane: Pane, action: str, *, chosen: bool) -> Line:
    """A row that can be clicked. The chosen one has a marker as well as a colour."""
    spans = [Span("▸ " if chosen else "  ", Role.KEY), *line]
    spans.append(Span(" " * (pane.width - width_of(spans, pane))))
    paper = Role.CHOSEN if chosen else None
    return [Span(span.text, span.ink, span.paper or paper, action) for span in spans]


class Menu:
    def __init__(self, name: str = "menu") -> None:
        self.name = name
        self.items: Sequence[Item] = ()
        self.index = 0
        self._view = TextView()
        self._page = 10

    @property
    def item(self) -> Item | None:
        return self.items[self.index] if self.index < len(self.items) else None

    def fill(self, items: Sequence[Item]) -> None:
        self.items = items
        self.move(0)

    def move(self, by: int) -> bool:
        """Move among the rows that can be chosen, and say whether that went anywhere."""
        rows = [i for i, item in enumerate(self.items) if item.choose] or [0]
        here = min(sum(i < self.index for i in rows), len(rows) - 1)
        before, self.index = self.index, rows[max(0, min(here + by, len(rows) - 1))]
        return self.index != before

    def choose(self) -> None:
        if self.item and self.item.choose:
            self.item.choose()

    def click(self, action: str) -> bool:
        name, _, index = action.partition(":")
        if name == self.name:
            self.index = int(index)
            self.choose()
        return name == self.name

    def keys(self, verb: str = "open") -> list[Key]:
        far = len(self.items)
        moves = {"up": -1, "down": 1, "home": -far, "end": far}
        moves |= {"pageup": -self._page, "pagedown": self._page}

        def move(key: str) -> None:
            self.move(moves[key])

        return [
            Key("up down", "choose", move, "Choose an item", 2),
            Key("enter", verb, lambda _: self.choose(), "Confirm it", 2),
            Key("pagedown pageup", "", move, "Move a page at a time", 9),
            Key("home end", "", move, "First and last item", 9),
        ]

    def draw(self, pane: Pane, *, active: bool = True) -> Canvas:
        self._page = max(1, pane.height - 2)
        # Only rows near the chosen one can be on screen, and a list may be very long.
        near = range(self.index - pane.height, self.index + pane.height + 1)
        lines = [
            row(item.line, pane, f"{self.name}:{i}", chosen=active and i == self.index)
            if item.choose and i in near
            else item.line
            for i, item in enumerate(self.items)
        ]
        self._view.reveal(max(0, self.index - (pane.height > 2)), self.index)
        return self._view.draw(lines, pane)
