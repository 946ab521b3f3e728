"""Algebra, one line a step, with the reason for each line and the value of each term."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tui.draw.canvas import Box, Canvas, Line, Pane, Span, width_of
from tui.draw.roles import Role
from tui.draw.text import paragraph
from tui.figures.core.figure import View
from tui.figures.parts.on_curve import OnCurve, two


class Term(NamedTuple):
    text: str
    value: float
    ink: Role = Role.FORMULA


class Move(NamedTuple):
    """A line of the derivation: a sum of terms."""

    terms: Sequence[Term]
    note: str
    """The reason in a few words, for the margin."""
    reason: str

    @property
    def total(self) -> float:
        return sum(term.value for term in self.terms)


@dataclass(frozen=True)
class Derivation(OnCurve):
    STEP = "line"
    has_truth = False
    resample = "new draws"

    @property
    @abstractmethod
    def moves(self) -> Sequence[Move]: ...

    @property
    @abstractmethod
    def given(self) -> str:
        """What the symbols stand for, in one line."""

    @property
    def steps(self) -> int:
        return len(self.moves)

    def caption(self, view: View) -> str:
        return self.moves[view.step].reason

    def draw(self, view: View, pane: Pane) -> Canvas:
        # Lines keep their values while there is room. The latest always has them.
        heading = [*paragraph(self.given, pane, Role.DIM), []]
        room = pane.height - len(heading)
        shown = self.moves[: view.step + 1]
        earlier: list[Line] = []
        latest = _rows(shown[-1], view.step == 0, pane, values=True)
        for values, gap in ((True, True), (True, False), (False, False)):
            earlier = [
                row
                for i, move in enumerate(shown[:-1])
                for row in _rows(move, i == 0, pane, values=values) + [[]] * gap
            ]
            if (2 + gap) * (self.steps - 1) + 2 <= room >= len(earlier) + len(latest):
                break
        rows = [*heading, *earlier, *latest][-pane.height :]
        canvas = Canvas(pane)
        canvas.fill(Box(0, len(rows) - len(latest), pane.width, len(latest)), Role.BAR)
        to_come = [[Span(" = ?", Role.AXIS)]] * (self.steps - len(shown))
        for y, row in enumerate(rows + to_come):
            canvas.write_line(0, y, row)
        return canvas

    def arithmetic(self, view: View) -> list[str]:
        move = self.moves[view.step]
        return [f"  {term.text} = {two(term.value)}" for term in move.terms]

    def describe(self, view: View) -> str:
        lines = (
            " + ".join(f"{term.text} (worth {two(term.value)})" for term in move.terms)
            for move in self.moves[: view.step + 1]
        )
        return f"{self.given} {', which equals '.join(lines)}."


def _rows(move: Move, first: bool, pane: Pane, *, values: bool) -> list[Line]:
    """The line, broken between terms if it is too long, with each value beneath its term."""
    pieces: list[tuple[Line, Line]] = []
    for i, (text, value, ink) in enumerate(move.terms):
        sign, width = " + " if i else "   " if first else " = ", pane.measure(text)
        if not i or width_of(pieces[-1][0], pane) + len(sign) + width > pane.width:
            pieces.append(([], []))
        formula, beneath = pieces[-1]
        formula += [Span(sign), Span(text, ink)]
        beneath += [Span(sign if i else "   ", Role.DIM), Span(two(value).center(width), Role.LIVE)]
    formula, beneath = pieces[-1]
    if len(move.terms) > 1:
        beneath += [Span(" ≈ ", Role.DIM), Span(two(move.total), Role.LIVE)]
    if (gap := pane.width - width_of(formula, pane) - pane.measure(move.note)) > 1:
        formula.append(Span(" " * gap + move.note, Role.DIM))
    return [row for piece in pieces for row in piece[: 1 + values]]
