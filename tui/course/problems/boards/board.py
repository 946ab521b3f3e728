"""A picture that the learner makes a move on."""

from dataclasses import dataclass, field

from tui.draw.canvas import Line, Span
from tui.draw.roles import Role
from tui.figures.core.figure import View
from tui.figures.parts.sketch import Sketch

PICK = "pick:"
"""Before an option's text, the action of a click on it."""
LETTERS = "ABCDEFG"
"""No more, since h asks for a hint."""


@dataclass(frozen=True)
class Board(Sketch):
    """Each thing that can be picked has a letter. The arrows go by where the letters are drawn."""

    cursor: str = field(default="", kw_only=True)
    marked: str = field(default="", kw_only=True)
    """The letters picked so far, when a move takes several."""

    def caption(self, view: View) -> str:
        return ""

    def spot(self, letter: str, words: str = "") -> Span:
        """A thing to pick, with a cell each side. The cursor has brackets as well as a colour."""
        words, action = words or letter, PICK + letter
        if letter == self.cursor:
            return Span(f"[{words}]", Role.KEY, Role.CHOSEN, action)
        return Span(f" {words} ", Role.KEY, None, action)

    def row_of(self, letter: str, *cells: object) -> Line:
        """A row of a table beside the picture, which is lit while its letter has the cursor."""
        ink = Role.KEY if letter == self.cursor else Role.TEXT
        return [Span(str(cell), ink) for cell in (letter, *cells)]


def headings(*words: str) -> Line:
    return [Span(word, Role.DIM) for word in words]
