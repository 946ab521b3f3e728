"""Every term, searchable, and a way to the page that defines it."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.errors import InputError
from tui.course.course import Place
from tui.course.glossary import search, terms_of
from tui.draw.canvas import Line, Pane, Span
from tui.draw.numbers import count
from tui.draw.roles import Role
from tui.screens.menus import MenuScreen
from tui.widgets.field import Field
from tui.widgets.keys import Key
from tui.widgets.menu import Item


class GlossaryScreen(MenuScreen):
    VERB = "go to its page"
    DETAIL_ROWS = 3

    def __init__(self, show: Callable[[Place], object]) -> None:
        super().__init__("Glossary")
        self._show, self._query = show, ""
        try:
            self._terms = terms_of(self.session.course)
        except InputError as fault:
            self._terms, self.message = [], str(fault)
        self._found = self._terms

    def heading(self) -> tuple[str, Line]:
        title = f"Glossary › {self._query}" if self._query else "Glossary"
        return title, [Span(count(len(self._found), "term"), Role.DIM)]

    def items(self, pane: Pane) -> Sequence[Item]:
        items = []
        for term in self._found:
            name = Span(term.name + " " * max(2, 32 - pane.measure(term.name)), Role.STRONG)
            line = [name, Span(term.place.lesson.title, Role.DIM)]
            items.append(Item(line, partial(self._open, term.place), term.meaning))
        return items or [Item([Span("No term matches. Press / to search again.", Role.DIM)])]

    def own_keys(self) -> list[Key]:
        return [Key("/", "search", self._start_search, "Search the terms", 1), *super().own_keys()]

    def _start_search(self, _: str) -> None:
        self._search("")
        self.ask(Field("Search:", self._search, changed=self._search))

    def _search(self, query: str) -> None:
        self._query, self._found, self.menu.index = query, search(self._terms, query), 0

    def _open(self, place: Place) -> None:
        self.back()
        self._show(place)
