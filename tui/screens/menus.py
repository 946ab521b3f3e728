"""Screens that are only a list, or only text."""

from collections.abc import Callable, Sequence

from tui.draw.canvas import Canvas, Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph, sheet
from tui.screens.base import TutorScreen
from tui.widgets.keys import Key
from tui.widgets.menu import Item, Menu
from tui.widgets.text_view import TextView

READING_WIDTH = 96


class MenuScreen(TutorScreen):
    """An introduction, a list, and the chosen item's detail beneath."""

    VERB = "open"
    DETAIL_ROWS = 2

    def __init__(self, title: str, introduction: str = "") -> None:
        super().__init__()
        self._title, self.introduction = title, introduction
        self.menu = Menu()

    def items(self, pane: Pane) -> Sequence[Item]:
        """The rows as they are now. `pane` is the room for a row's text."""
        raise NotImplementedError

    def heading(self) -> tuple[str, Line]:
        return self._title, []

    def own_keys(self) -> list[Key]:
        return self.menu.keys(self.VERB)

    def clicked(self, action: str | None, x: int, y: int) -> None:
        self.menu.click(action or "")

    def body(self, pane: Pane) -> Canvas:
        self.menu.fill(self.items(pane.sized(pane.width - 2)))
        text = pane.sized(min(pane.width, READING_WIDTH))
        opening = [[], *paragraph(self.introduction, text), []] if self.introduction else [[]]
        opening = opening[: pane.height // 2]
        detail = self.menu.item.detail if self.menu.item else ""
        below = (self.DETAIL_ROWS + 1) * any(item.detail for item in self.menu.items)
        rows = min(len(self.menu.items), pane.height - len(opening) - below)
        canvas = sheet(opening, pane)
        canvas.paste(self.menu.draw(pane.sized(height=rows)), 0, len(opening))
        for y, line in enumerate(paragraph(detail, text, Role.LIVE), len(opening) + rows + 1):
            canvas.write_line(0, y, line)
        return canvas


class ChoiceScreen(MenuScreen):
    """A question with a few answers. It closes, then acts. The first answer should be safe."""

    VERB = "confirm"

    def __init__(
        self, title: str, question: str, choices: Sequence[tuple[str, Callable[[], object] | None]]
    ) -> None:
        super().__init__(title, question)
        self._choices = choices

    def items(self, pane: Pane) -> Sequence[Item]:
        def close_then(action: Callable[[], object] | None) -> Callable[[], object]:
            def choose() -> None:
                self.back()
                if action:
                    action()

            return choose

        return [Item([Span(label)], close_then(action)) for label, action in self._choices]


class TextScreen(TutorScreen):
    def __init__(self, title: str, lines: Callable[[Pane], Sequence[Line]]) -> None:
        super().__init__()
        self._title, self._lines = title, lines
        self.text = TextView()

    def heading(self) -> tuple[str, Line]:
        return self._title, []

    def own_keys(self) -> list[Key]:
        return self.text.keys(arrows=True)

    def body(self, pane: Pane) -> Canvas:
        return self.text.draw(self._lines(pane), pane)
