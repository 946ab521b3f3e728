"""Every term, searchable, and a way to the page that defines it."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from engine.errors import InputError
from tui.course.course import Place
from tui.course.glossary import search, terms_of
from tui.draw.canvas import Line, Pane, Span
from tui.draw.numbers import count
from tui.draw.roles import Role
from tui.screens.menus import MenuScreen
from tui.widgets.host import host
from tui.widgets.menu import Item
from tui.widgets.prompt import Field


class GlossaryScreen(MenuScreen):
    """The field keeps the focus, so that every letter is part of the search."""

    BINDINGS = [
        Binding("down", "menu('step(1)')", "choose", key_display="↑↓", priority=True),
        Binding("up", "menu('step(-1)')", priority=True),
        Binding("pagedown", "menu('page_down')"),
        Binding("pageup", "menu('page_up')"),
        Binding("enter", "choose", "go to its page", priority=True),
    ]

    def __init__(self, show: Callable[[Place], object]) -> None:
        super().__init__("Glossary")
        self._show, self.menu.can_focus = show, False
        try:
            self._terms = terms_of(self.session.course)
        except InputError as fault:
            self._terms, self.message = [], str(fault)
        self._found = self._terms

    def heading(self) -> tuple[str, Line]:
        return "Glossary", [Span(count(len(self._found), "term"), Role.DIM)]

    def compose_body(self) -> ComposeResult:
        yield Field(placeholder="Type to find a term")
        yield from super().compose_body()

    def items(self) -> Sequence[Item]:
        items, pane = [], Pane(0, 0, host(self).glyphs)
        for term in self._found:
            name = Span(term.name + " " * max(2, 32 - pane.measure(term.name)), Role.STRONG)
            choose = partial(self.close_then, partial(self._show, term.place))
            items.append(
                Item([name, Span(term.place.lesson.title, Role.DIM)], choose, term.meaning)
            )
        return items or [Item([Span("No term matches.", Role.DIM)])]

    def on_input_changed(self, typed: Input.Changed) -> None:
        if typed.value == "/":  # It means "search" elsewhere, and here that has begun.
            typed.input.clear()
        else:
            self._found = search(self._terms, typed.value)
            self.menu.fill(self.items(), at=0)
            self.changed()

    async def action_menu(self, action: str) -> None:
        await self.menu.run_action(action)
