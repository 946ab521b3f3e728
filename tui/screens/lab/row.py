"""One row's way down the tree. The row is picked from the table, or typed."""

from collections.abc import Callable
from functools import partial

import numpy as np

from engine.errors import InputError
from tui.draw.canvas import Canvas, Line, Pane, Span
from tui.draw.panels import beside
from tui.draw.roles import Role
from tui.draw.text import paragraph, sheet, wrap
from tui.figures.parts.values import exact_text
from tui.lab.outline import Outline, Row
from tui.lab.study import Study
from tui.lab.typed_rows import row_on, shown_value, typed_value
from tui.screens.base import TutorScreen
from tui.widgets.field import Field
from tui.widgets.keys import Key
from tui.widgets.menu import Item, Menu


class RowScreen(TutorScreen):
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
        self._data, self.menu = study.selection.data, Menu()
        self._last = place or 0
        self._show(place, row or tuple(self._data.x[self._last].tolist()))

    def heading(self) -> tuple[str, Line]:
        return f"Lab › {self._study.table.name} › Follow a row", [
            Span(self._outline.title, Role.DIM)
        ]

    def own_keys(self) -> list[Key]:
        return [
            Key("left right", "row", self._step, "The table's previous or next row", 0),
            Key("/", "go to a row", self._ask_for_line, "Pick a row by its number", 3),
            *self.menu.keys("type a value"),
        ]

    def clicked(self, action: str | None, x: int, y: int) -> None:
        self.menu.click(action or "")

    def back(self) -> None:
        super().back()
        self._follow(self._place, self._row)

    def body(self, pane: Pane) -> Canvas:
        return beside(pane, self._values, self._way, 0.42)

    def _values(self, pane: Pane) -> Canvas:
        study, features, at = self._study, self._data.features, self.menu.index
        asked = set(self._outline.tree.feature[self._path].tolist())
        width, items = (pane.width - 3) * 3 // 5, list(self._items)
        for j in range(max(0, at - pane.height), min(len(items), at + pane.height)):
            name = pane.shorten(study.selection.sources[j], width)
            value = exact_text(features[j], shown_value(study, j, self._row))
            ink = Role.STRONG if j in asked else Role.DIM
            line = [Span(name + " " * (width + 1 - pane.measure(name)), ink)]
            items[j] = items[j]._replace(
                line=[*line, Span(pane.shorten(value, pane.width - width - 3), ink)]
            )
        self.menu.fill(items)
        place = self._place
        where = "A typed row" if place is None else study.table.place(study.selection.rows[place])
        canvas = sheet([[Span(where.capitalize(), Role.HEADING)]], pane)
        canvas.paste(self.menu.draw(pane.sized(height=pane.height - 1)), 0, 1)
        return canvas

    def _way(self, pane: Pane) -> Canvas:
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
        return sheet([[Span("Its path", Role.HEADING)], *turns, *ending], pane)

    def _show(self, place: int | None, row: Row) -> None:
        self._place, self._row = place, row
        self._path = self._outline.tree.path(np.array(row))
        self._items = [Item([], partial(self._ask_for_value, j)) for j in range(len(row))]

    def _pick(self, place: int) -> None:
        self._last = place
        self._show(place, tuple(self._data.x[place].tolist()))

    def _step(self, key: str) -> None:
        self._pick((self._last + (1 if key == "right" else -1)) % self._data.n)

    def _ask_for_line(self, _: str) -> None:
        def submit(text: str) -> None:
            try:
                self._pick(row_on(self._study, text))
            except InputError as error:
                self.say(str(error))

        self.ask(Field(f"{self._study.table.place(0).split()[0].capitalize()}:", submit))

    def _ask_for_value(self, j: int) -> None:
        def submit(text: str) -> None:
            try:
                value = typed_value(self._study, j, text)
            except InputError as error:
                self.say(str(error))
            else:
                self._show(None, (*self._row[:j], value, *self._row[j + 1 :]))

        self.ask(Field(f"{self._study.selection.sources[j]}:", submit))
