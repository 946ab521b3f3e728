"""A one-line text field.

It takes keys the moment that it opens. Textual's Input gets them only once it is mounted and has
the focus, and until then a quick "0.25" would reach the figure as the keys 0, 2 and 5.
"""

from collections.abc import Callable
from dataclasses import dataclass

from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role

LONGEST = 1000


@dataclass
class Field:
    label: str
    submit: Callable[[str], object]
    text: str = ""
    changed: Callable[[str], object] | None = None

    def __post_init__(self) -> None:
        self._at = len(self.text)

    def press(self, key: str) -> None:
        at, end = self._at, len(self.text)
        moves = {"left": max(0, at - 1), "right": min(end, at + 1), "home": 0, "end": end}
        erases = {"backspace": (max(0, at - 1), at), "delete": (at, at + 1), "ctrl+u": (0, at)}
        if key in moves:
            self._at = moves[key]
        elif key in erases:
            self._replace(*erases[key], "")
        elif key == "space" or len(key) == 1:
            self.insert(" " if key == "space" else key)

    def insert(self, text: str) -> None:
        printable = "".join(filter(str.isprintable, text[:LONGEST]))
        self._replace(self._at, self._at, printable[: max(0, LONGEST - len(self.text))])

    def line(self, pane: Pane) -> Line:
        label = pane.shorten(self.label, pane.width // 2)
        room, start = pane.width - pane.measure(label) - 4, max(0, self._at - pane.width)
        while start < self._at and pane.measure(self.text[start : self._at]) > room:
            start += 1
        return [
            Span(f" {label} ", Role.KEY),
            Span(self.text[start : self._at], Role.STRONG),
            Span(self.text[self._at : self._at + 1] or "_", Role.FOCUS, Role.CHOSEN),
            Span(self.text[self._at + 1 :], Role.STRONG),
        ]

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text, self._at = self.text[:start] + text + self.text[end:], start + len(text)
        if self.changed:
            self.changed(self.text)
