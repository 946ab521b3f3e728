"""The keys that work on the screen beneath, then those that work in lessons."""

from collections.abc import Sequence

from textual.binding import Binding

from engine.wording import capitalised
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import wrap
from tui.screens.menus import TextScreen
from tui.widgets.host import host
from tui.widgets.key_bar import Hint

_IN_LESSONS = {
    "Enter": "Go on to the next thing",
    "Bksp": "Go back to the thing before",
    "Tab": "Follow a link in the text",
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
    "s": "Give up on a question, and see the answer",
    "l": "List a lesson's pages",
    "*": "Bookmark a page",
    "/": "Search the pages and terms",
    "g": "Search the glossary",
    "f": "The formula sheet",
}


class HelpScreen(TextScreen):
    BINDINGS = [Binding("question_mark", "back")]

    def __init__(self, keys: Sequence[Hint]) -> None:
        super().__init__("Help", self._listing)
        spell = host(self).glyphs.spell
        self._here = {spell(k.name): k.help or capitalised(k.label) for k in keys}
        self._elsewhere = {k: does for k, does in _IN_LESSONS.items() if spell(k) not in self._here}

    def _listing(self, pane: Pane) -> list[Line]:
        lines: list[Line] = []
        groups = {"On this screen": self._here, "Elsewhere, in lessons": self._elsewhere}
        for title, keys in groups.items():
            if keys:
                lines += [[], [Span(title, Role.STRONG)]]
            for name, does in keys.items():
                label = Span(" " * (11 - pane.measure(name)) + name + "  ", Role.KEY)
                lines += wrap([Span(does)], pane, [label])
        mouse = "The mouse works too: click a key in the footer, an answer, a link or a map."
        return [*lines[1:], [], *wrap([Span(mouse, Role.DIM)], pane)]
