"""A picture that the learner makes a move on."""

from dataclasses import dataclass, field

from tui.draw.canvas import Canvas, Span
from tui.draw.roles import Role
from tui.figures.parts.sketch import Sketch

PICK = "pick:"
"""Before an option's text, the action of a click on it."""


@dataclass(frozen=True)
class Board(Sketch):
    """Each thing that can be picked has a letter. The arrows go by where the letters are drawn."""

    cursor: str = field(default="", kw_only=True)
    marked: str = field(default="", kw_only=True)
    """The letters picked so far, when a move takes several."""

    def spot(self, canvas: Canvas, x: int, y: int, letter: str, ink: Role = Role.KEY) -> None:
        """Write a letter that can be picked. The cursor has brackets as well as a colour."""
        if letter == self.cursor:
            canvas.write_line(x - 1, y, [Span(f"[{letter}]", ink, Role.CHOSEN, PICK + letter)])
        else:
            canvas.write_line(x, y, [Span(letter, ink, None, PICK + letter)])
