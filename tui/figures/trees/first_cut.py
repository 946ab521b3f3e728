"""Partitions that a tree can draw, and one that it cannot."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Matrix
from engine.trees.partitions import borders, is_tree_shaped, sliced
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.core.settings import setting
from tui.figures.parts.boxes import boxes_chart, boxes_in_words

_NAMES = "ABCDE"
_WIDEST = 56
# Each box is its range of X1, then of X2.
_LAYOUTS = {
    "pinwheel": [(0, 7, 7, 10), (7, 10, 3, 10), (3, 10, 0, 3), (0, 3, 0, 7), (3, 7, 3, 7)],
    "bricks": [(0, 7, 7, 10), (7, 10, 3, 10), (7, 10, 0, 3), (0, 3, 0, 7), (3, 7, 0, 7)],
}


@dataclass(frozen=True)
class FirstCut(Figure):
    """Five boxes. After step 0, each step tries one of their borders as a tree's first cut."""

    STEP = "cut"
    FACTS = {
        "sliced": "How many boxes this cut passes through.",
        "clean_cuts": "How many of the cuts pass through none.",
        "clean_step": "The step of the first of those; 0 if there is none.",
        "drawable": "1 if some tree has exactly these boxes, and otherwise 0.",
    }

    layout: str = setting("pinwheel", "The partition.", among=tuple(_LAYOUTS), key="d")

    @property
    def _boxes(self) -> Matrix:
        return np.array(_LAYOUTS[self.layout], dtype=np.float64).reshape(-1, 2, 2)

    @property
    def _cuts(self) -> list[tuple[int, float]]:
        return [(j, s) for j in range(2) for s in borders(self._boxes, j).tolist()]

    @property
    def steps(self) -> int:
        return 1 + len(self._cuts)

    def _sliced(self, step: int) -> list[str]:
        return [_NAMES[i] for i in sliced(self._boxes, *self._cuts[step - 1]).nonzero()[0]]

    def _verdict(self, step: int) -> str:
        (j, s), names = self._cuts[step - 1], self._sliced(step)
        cut = f"X{j + 1} < {s:g}"
        if names:
            return f"{cut} would slice through {' and '.join(names)}, so it cannot come first."
        return f"{cut} follows borders all the way across, so it can come first."

    def facts(self, view: View) -> Facts:
        clean = [step for step in range(1, self.steps) if not self._sliced(step)]
        return {
            "sliced": len(self._sliced(view.step)) if view.step else 0,
            "clean_cuts": len(clean),
            "clean_step": next(iter(clean), 0),
            "drawable": int(is_tree_shaped(self._boxes)),
        }

    def caption(self, view: View) -> str:
        if not view.step:
            return "Five boxes that fill the square, with no gap and no overlap."
        stuck = view.step + 1 == self.steps and not is_tree_shaped(self._boxes)
        return self._verdict(view.step) + " No border is left to try." * stuck

    def draw(self, view: View, pane: Pane) -> Canvas:
        room = pane.sized(min(pane.width, max(_WIDEST, 2 * pane.height)))
        chart = boxes_chart(room, self._boxes, _NAMES)
        if view.step:
            (j, s), (left, top, width, height) = self._cuts[view.step - 1], chart.plot
            chart.key("first cut", "━", Role.FOCUS)
            if j:
                chart.canvas.write(left, chart.row(s), "━" * width, Role.FOCUS)
            else:
                for row in range(top, top + height):
                    chart.canvas.put(chart.column(s), row, "┃", Role.FOCUS)
        canvas = Canvas(pane)
        canvas.paste(chart.finish(), (pane.width - room.width) // 2, 0)
        return canvas

    def working(self, view: View) -> list[str]:
        tried = [self._verdict(step) for step in range(1, view.step + 1)]
        return ["A tree's first cut crosses the whole square, and no later cut removes it.", *tried]

    def describe(self, view: View) -> str:
        return boxes_in_words(self._boxes, _NAMES)
