"""Typing to find a page or a term."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from engine.wording import counted
from tui.course.course import Place
from tui.course.glossary import search, terms_of
from tui.course.search import Hit, search_course
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.screens.menus import MenuScreen
from tui.widgets.host import host
from tui.widgets.menu import Item
from tui.widgets.prompt import Field

_NAMES = 36
"""Columns for what was found, before its lesson."""


class SearchScreen(MenuScreen):
    """The field keeps the focus, so that every letter is part of the search."""

    BINDINGS = [
        Binding("down", "menu('step(1)')", "choose", key_display="↑↓", priority=True),
        Binding("up", "menu('step(-1)')", priority=True),
        Binding("pagedown", "menu('page(1)')"),
        Binding("pageup", "menu('page(-1)')"),
        Binding("enter", "choose", "read its page", priority=True),
    ]
    NAME, FINDS = "Search", "page"

    def __init__(self, show: Callable[[Place], object]) -> None:
        super().__init__(self.NAME)
        self._show, self.menu.can_focus = show, False
        self._query, self._found = "", list[Hit]()

    def find(self, query: str) -> list[Hit]:
        """This is called off the loop, since the first search reads the whole course."""
        return search_course(self.session.course, query)

    def heading(self) -> tuple[str, Line]:
        found = counted(len(self._found), self.FINDS) if self._found else ""
        return self.NAME, [Span(found, Role.DIM)]

    def compose_body(self) -> ComposeResult:
        yield Field(placeholder=f"Type to find a {self.FINDS}")
        yield from super().compose_body()

    def items(self) -> Sequence[Item]:
        items, pane = [], Pane(0, 0, host(self).glyphs)
        for place, title, line in self._found:
            name = Span(title + " " * max(2, _NAMES - pane.measure(title)), Role.STRONG)
            choose = partial(self.close_then, partial(self._show, place))
            items.append(Item([name, Span(place.lesson.title, Role.DIM)], choose, line))
        nothing = f"No {self.FINDS} matches." if self._query.strip() else ""
        return items or [Item([Span(nothing, Role.DIM)])]

    def on_mount(self) -> None:
        self._search("")

    def on_input_changed(self, typed: Input.Changed) -> None:
        if typed.value == "/":  # It means "search" elsewhere, and here that has begun.
            typed.input.clear()
        else:
            self._search(typed.value)

    async def action_menu(self, action: str) -> None:
        await self.menu.run_action(action)

    def _search(self, query: str) -> None:
        def done(found: list[Hit]) -> None:
            self._query, self._found = query, found
            self.menu.fill(self.items(), at=0)

        # Enter must wait for what the letters before it have asked.
        self.jobs.run(partial(self.find, query), done, self.say, "Searching", holds_keys=True)


class GlossaryScreen(SearchScreen):
    NAME, FINDS = "Glossary", "term"

    def find(self, query: str) -> list[Hit]:
        terms = search(terms_of(self.session.course), query)
        return [Hit(term.place, term.name, term.meaning) for term in terms]
