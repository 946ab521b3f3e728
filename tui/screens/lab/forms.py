"""A list of named values, each of which Enter changes."""

from collections.abc import Callable
from functools import partial

from engine.errors import InputError
from tui.analysis.settings import Unreadable
from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.lab.advice import with_keys
from tui.screens.menus import MenuScreen, enter
from tui.widgets.menu import Item


class FormScreen(MenuScreen):
    BINDINGS = [enter("change")]

    def field(
        self, label: str, value: str, usual: str, choose: Callable[[], object], detail: str
    ) -> Item:
        """`usual` is shown while there is no value."""
        shown = Span(value, Role.LIVE) if value else Span(usual, Role.DIM)
        return Item([Span(f"{label:<28}"), shown], choose, detail)

    def typed(
        self, label: str, value: str, usual: str, submit: Callable[[str], object], detail: str
    ) -> Item:
        """`submit` may refuse the text with an `InputError`."""

        def tried(text: str) -> None:
            try:
                submit(text.strip())
            except Unreadable as error:
                self.say(f"{label} {error}.")
            except InputError as error:
                self.say(with_keys(str(error)))

        return self.field(label, value, usual, partial(self.ask, f"{label}:", tried, value), detail)
