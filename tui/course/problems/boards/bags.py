"""Some trees' bootstrap samples, and a grid of which rows each left out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Mask
from engine.ensembles.by_hand import out_of_bag
from tui.course.problems.boards.board import LETTERS, Board, headings
from tui.draw.canvas import Canvas, Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import columns, sheet
from tui.figures.core.figure import View


@dataclass(frozen=True)
class BagBoard(Board):
    samples: tuple[str, ...]
    row: str
    said: tuple[int, ...]
    """What each tree predicts for that row."""
    done: int = 0
    """How many trees have their rows marked."""

    @cached_property
    def out(self) -> Mask:
        """(trees, rows)"""
        return out_of_bag(np.array([[*map(LETTERS.index, sample)] for sample in self.samples]))

    @property
    def judges(self) -> Mask:
        return self.out[:, LETTERS.index(self.row)]

    def draw(self, view: View, pane: Pane) -> Canvas:
        gap = " " * (pane.width >= 70)
        grid = "".join(f"  {letter}  " for letter in LETTERS)
        rows = [headings("tree", "sample", grid, f"for {self.row}")]
        for tree, sample in enumerate(self.samples):
            ink = Role.STRONG if tree == self.done else Role.TEXT
            judges = self.done == len(self.samples) and self.judges[tree]
            said = Span(str(self.said[tree]), Role.FOCUS if judges else Role.TEXT)
            rows.append([Span(str(tree + 1), ink), Span(gap.join(sample), ink), Span(grid), said])
        lines = columns(rows, pane, "<<<>")
        spaced: list[Line] = [[], lines[0]]
        for tree, line in enumerate(lines[1:]):
            cells = [self._cell(tree, letter) for letter in LETTERS]
            line = [part for span in line for part in (cells if span.text == grid else [span])]
            spaced += [[], line] if pane.height > 11 else [line]
        return sheet([*spaced, [], self._key()], pane)

    def describe(self, view: View) -> str:
        return f"The rows are {', '.join(LETTERS)}. " + " ".join(
            f"Tree {tree} drew {', '.join(sample)}, and predicts {said} for {self.row}."
            for tree, (sample, said) in enumerate(zip(self.samples, self.said, strict=True), 1)
        )

    def _cell(self, tree: int, letter: str) -> Span:
        if tree == self.done:
            return self.spot(letter, "out" if letter in self.marked else " · ")
        if tree > self.done:
            return Span(" " * 5)
        times = self.samples[tree].count(letter)
        return Span(f"{'●' * times:^5}", Role.TRAIN) if times else Span(" out ", Role.TEST)

    def _key(self) -> Line:
        drawn = [Span("●", Role.TRAIN), Span(" drawn once    ", Role.DIM)] * bool(self.done)
        return [*drawn, Span(f"for {self.row}: the tree's prediction for row {self.row}", Role.DIM)]
