"""A line of text to type, in the footer's row."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.message import Message
from textual.widgets import Input, Label

from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.widgets.canvas_view import content

LONGEST = 1000
_KEYS = [Span("Enter", Role.KEY), Span(" done  "), Span("Esc", Role.KEY), Span(" cancel")]


class Field(Input):
    """It takes no control codes, and sends nothing while it waits."""

    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(
            _printable(value), placeholder, max_length=LONGEST, select_on_focus=False, compact=True
        )
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(_printable(text), start, end)


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text[:LONGEST]))


class Prompt(Horizontal):
    BINDINGS = [
        Binding("enter", "close(True)", priority=True),
        Binding("escape,tab", "close(False)", priority=True),
    ]

    class Closed(Message):
        def __init__(self, prompt: "Prompt", text: str | None) -> None:
            """`text` is None if the learner left the field."""
            super().__init__()
            self.prompt, self.text = prompt, text

    def __init__(self, label: str, submit: Callable[[str], object], text: str = "") -> None:
        super().__init__()
        self.label, self.submit, self.field = label, submit, Field(text)

    def compose(self) -> ComposeResult:
        yield Label(content([Span(self.label, Role.KEY)], self))
        yield self.field
        yield Label(content(_KEYS, self))

    def on_mount(self) -> None:
        self.field.cursor_position = len(self.field.value)

    def on_descendant_blur(self) -> None:
        self.action_close(False)

    def action_close(self, submitted: bool) -> None:
        self.post_message(self.Closed(self, self.field.value if submitted else None))
