"""Screens that are only a list, or only text."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from tui.draw.canvas import Line, Span
from tui.screens.base import TutorScreen
from tui.widgets.canvas_view import Words
from tui.widgets.menu import Item, Menu
from tui.widgets.prose import Lines, Prose


def enter(verb: str) -> Binding:
    """Enter on a menu's item, with the word that the footer has for it."""
    return Binding("enter", "choose", verb, tooltip=verb.capitalize())


class MenuScreen(TutorScreen):
    """An introduction, a list, and the chosen item's detail beneath."""

    BINDINGS = [enter("open")]

    def __init__(self, title: str, introduction: str = "") -> None:
        super().__init__()
        self._heading, self.introduction = title, introduction
        self.menu = Menu()
        self._introduction, self._detail = Words(classes="introduction"), Words(classes="detail")

    def items(self) -> Sequence[Item]:
        """The rows as they are now."""
        raise NotImplementedError

    def heading(self) -> tuple[str, Line]:
        return self._heading, []

    def compose_body(self) -> ComposeResult:
        yield self._introduction
        yield self.menu
        yield self._detail

    def update_body(self) -> None:
        self.menu.fill(items := self.items())
        self._introduction.display = bool(self.introduction)
        self._introduction.show([Span(self.introduction)])
        self._detail.display = any(item.detail for item in items)
        self._detail.show(self.menu.detail)

    def close_then(self, action: Callable[[], object] | None) -> None:
        self.action_back()
        if action:
            action()

    def action_choose(self) -> None:
        self.menu.action_select()


class ChoiceScreen(MenuScreen):
    """A question with a few answers. It closes, then acts. The first answer should be safe."""

    BINDINGS = [enter("confirm")]

    def __init__(
        self, title: str, question: str, choices: Sequence[tuple[str, Callable[[], object] | None]]
    ) -> None:
        super().__init__(title, question)
        self._choices = choices

    def items(self) -> Sequence[Item]:
        return [Item([Span(label)], partial(self.close_then, act)) for label, act in self._choices]


def ask_decimal_mark(
    screen: TutorScreen, text: str, meanings: Mapping[str, str], answer: Callable[[str], object]
) -> None:
    """Ask which of two numbers was meant, remember the mark, and give the answer again."""

    def use(mark: str) -> None:
        screen.session.progress.decimal = mark
        answer(text)

    choices = [
        (f"A {name}, so I mean {meanings[mark]}", partial(use, mark))
        for mark, name in ((".", "point"), (",", "comma"))
    ]
    question = f"{text} could mean two numbers. Which is your decimal mark? You are asked once."
    screen.go(ChoiceScreen("Your decimal mark", question, choices))


class TextScreen(TutorScreen):
    def __init__(self, title: str, lines: Lines) -> None:
        super().__init__()
        self._heading, self.text = title, Prose(lines)

    def heading(self) -> tuple[str, Line]:
        return self._heading, []

    def compose_body(self) -> ComposeResult:
        yield self.text
