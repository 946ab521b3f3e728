"""One row's way down the tree. The row is picked from the table, or typed."""

from collections.abc import Callable
from functools import partial

import numpy as np
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph, wrap
from tui.figures.parts.values import exact_text
from tui.lab.outline import Outline, Row
from tui.lab.study import Study
from tui.lab.typed_rows import row_on, shown_value, typed_value
from tui.screens.base import TutorScreen
from tui.screens.menus import enter
from tui.widgets.canvas_view import Words
from tui.widgets.host import host
from tui.widgets.menu import Item, Menu
from tui.widgets.prose import Prose


class RowScreen(TutorScreen):
    BINDINGS = [
        Binding("right", "turn(1)", "row", key_display="←→", tooltip="The previous or next row"),
        Binding("left", "turn(-1)"),
        Binding("slash", "go_to", "go to a row", tooltip="Pick a row by its number"),
        enter("type a value"),
    ]

    def __init__(
        self,
        study: Study,
        outline: Outline,
        place: int | None,
        row: Row | None,
        follow: Callable[[int | None, Row], None],
    ) -> None:
        """`place` is the row's place among those in use, or None if it was typed."""
        super().__init__()
        self._study, self._outline, self._follow = study, outline, follow
        self._data, self.menu = study.rows.data, Menu()
        self._where, self._route = Words(), Prose(self._way)
        self._route.can_focus = False
        self._filled: object = None
        self._last = place or 0
        self._show(place, row or tuple(self._data.x[self._last].tolist()))

    def heading(self) -> tuple[str, Line]:
        title = f"Lab › {self._study.table.name} › Follow a row"
        return title, [Span(self._outline.title, Role.DIM)]

    def compose_body(self) -> ComposeResult:
        with Vertical(id="values"):
            yield self._where
            yield self.menu
        yield self._route

    def update_body(self) -> None:
        pane = Pane(self.app.size.width * 2 // 5 - 2, 1, host(self).glyphs)
        if self._filled == (filled := (self._place, self._row, pane)):
            return
        self._filled, study, place = filled, self._study, self._place
        rows = study.rows
        where = "a typed row" if place is None else rows.table.place(rows.train.rows[place])
        self._where.show([Span(where.capitalize(), Role.HEADING)])
        asked, width = set(self._outline.tree.feature[self._path].tolist()), pane.width * 3 // 5
        items = []
        for j, feature in enumerate(self._data.features):
            name = pane.shorten(rows.train.sources[j], width)
            value = exact_text(feature, shown_value(study, j, self._row))
            words = name + " " * (width + 1 - pane.measure(name)) + value
            ink = Role.STRONG if j in asked else Role.DIM
            items.append(Item([Span(words, ink)], partial(self._ask_for_value, j)))
        self.menu.fill(items)
        self._route.reflow()

    def action_choose(self) -> None:
        self.menu.action_select()

    def action_back(self) -> None:
        super().action_back()
        self._follow(self._place, self._row)

    def _way(self, pane: Pane) -> list[Line]:
        ending = [[], *paragraph(self._outline.verdict(self._path[-1]), pane, Role.FOCUS)]
        if self._place is not None:
            actual = exact_text(self._data.target, self._data.y[self._place])
            ending += paragraph(f"In the table it is {actual}.", pane)
        room, turns = pane.height - 2 - len(ending), list[Line]()
        for depth in range(len(self._path) - 1, 0, -1):
            words = self._outline.turn(self._row, self._path[depth])
            lines = wrap([Span(words)], pane, [Span(f"{depth:>2}. ", Role.DIM)])
            if len(turns) + len(lines) > room:
                turns.insert(0, [Span(f"After the first {depth:,}:", Role.DIM)])
                break
            turns[:0] = lines
        return [[Span("Its path", Role.HEADING)], *turns, *ending]

    def _show(self, place: int | None, row: Row) -> None:
        self._place, self._row = place, row
        self._path = self._outline.tree.path(np.array(row))

    def _pick(self, place: int) -> None:
        self._last = place
        self._show(place, tuple(self._data.x[place].tolist()))

    def action_turn(self, by: int) -> None:
        self._pick((self._last + by) % self._data.n)
        self.changed()

    def action_go_to(self) -> None:
        label = self._study.table.numbering[0].capitalize()
        self.ask(f"{label}:", lambda text: self._pick(row_on(self._study, text)))

    def _ask_for_value(self, j: int) -> None:
        def submit(text: str) -> None:
            value = typed_value(self._study, j, text)
            self._show(None, (*self._row[:j], value, *self._row[j + 1 :]))

        self.ask(f"{self._study.rows.train.sources[j]} (empty for a gap):", submit)
