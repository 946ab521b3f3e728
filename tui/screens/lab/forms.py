"""A list of named values, each of which Enter changes."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from engine.errors import InputError
from tui.analysis.settings import Unreadable
from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.lab.advice import with_keys
from tui.screens.menus import MenuScreen, enter
from tui.widgets.menu import Item

T = TypeVar("T")


class FormScreen(MenuScreen, Generic[T]):
    """Its items change `draft`, which is given to `use` when the form closes."""

    BINDINGS = [enter("change")]

    def __init__(self, title: str, introduction: str, draft: T, use: Callable[[T], object]) -> None:
        super().__init__(title, introduction)
        self._first, self.draft, self._use = draft, draft, use

    def say(self, message: str) -> None:
        super().say(with_keys(message))

    def action_back(self) -> None:
        super().action_back()
        if self.draft != self._first:
            self._use(self.draft)

    def field(
        self, label: str, value: str, usual: str, choose: Callable[[], object], detail: str
    ) -> Item:
        """`usual` is shown while there is no value."""
        shown = Span(value, Role.LIVE) if value else Span(usual, Role.DIM)
        return Item([Span(f"{label:<28}"), shown], choose, detail)

    def typed(
        self,
        label: str,
        value: str,
        usual: str,
        submit: Callable[[str], object],
        detail: str,
        suggestion: str = "",
    ) -> Item:
        """`submit` may refuse the text with an `InputError`."""

        def tried(text: str) -> None:
            try:
                submit(text.strip())
            except Unreadable as error:
                raise InputError(f"{label} {error}.") from None

        ask = partial(self.ask, f"{label}:", tried, value or suggestion)
        return self.field(label, value, usual, ask, detail)
