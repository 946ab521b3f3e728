"""The keys that work on the screen beneath, then those that work on other pages."""

from collections.abc import Sequence

from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import wrap
from tui.screens.menus import TextScreen
from tui.widgets.keys import Key

_IN_LESSONS = {
    "←→": "Step the figure back and forward",
    "Home End": "First and last step",
    "Space": "Play or pause",
    "n": "Next page",
    "p": "Previous page",
    "r": "Draw a fresh sample, or fresh folds",
    "t": "Show or hide the truth (simulated data only)",
    "x": "Turn the crosshair on or off",
    "w": "Show the arithmetic behind the numbers",
    "z": "Give the figure the whole screen",
    "h": "Show a question's hint",
    "s": "Skip a question and see the answer",
    "g": "Search the glossary",
}


class HelpScreen(TextScreen):
    def __init__(self, keys: Sequence[Key]) -> None:
        super().__init__("Help", self._listing)
        self._here = {key.name: key.help or key.label[:1].upper() + key.label[1:] for key in keys}

    def own_keys(self) -> list[Key]:
        return [*super().own_keys(), Key("?", "", lambda _: self.back(), rank=9)]

    def _listing(self, pane: Pane) -> list[Line]:
        elsewhere = {name: does for name, does in _IN_LESSONS.items() if name not in self._here}
        lines: list[Line] = []
        for title, keys in (("On this screen", self._here), ("On other pages", elsewhere)):
            if keys:
                lines += [[], [Span(title, Role.STRONG)]]
            for name, does in keys.items():
                label = Span(" " * (11 - pane.measure(name)) + name + "  ", Role.KEY)
                lines += wrap([Span(does)], pane, [label])
        mouse = "The mouse works too: click a key in the footer, an answer, a link or a map."
        return [*lines[1:], [], *wrap([Span(mouse, Role.DIM)], pane)]
