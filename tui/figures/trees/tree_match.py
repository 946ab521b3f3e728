"""A puzzle: which of four partitions belongs to this tree?"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from engine.arrays import Matrix
from tui.draw.canvas import Canvas, Pane
from tui.draw.panels import pair
from tui.draw.roles import Role
from tui.figures.core.figure import Facts, Figure, View
from tui.figures.core.settings import setting
from tui.figures.parts.boxes import boxes_chart, boxes_in_words
from tui.figures.parts.seeded import Seeded
from tui.figures.parts.tree_sketch import Split, TreeSketch, corners, splits

_LETTERS = "ABCD"
_NAMES = ("R1", "R2", "R3", "R4")


@dataclass(frozen=True)
class TreeMatch(Seeded):
    """A tree of three splits, and a partition a step. Only one is the tree's; `c` checks."""

    STEP = "map"
    FACTS = {
        "matches": "1 if this partition is the tree's, and otherwise 0.",
        "right_step": "The step that shows the tree's partition.",
    }
    steps = len(_LETTERS)
    resample = "new puzzle"

    seed: int = setting(0, "Which puzzle the page opens on.", within=(0, 999_999))
    checked: tuple[int, int] | None = field(default=None, kw_only=True)
    """The puzzle and the step that the learner last checked."""

    @cached_property
    def _puzzle(self) -> list[tuple[Split, str]]:
        """Each step's tree, with what is wrong with its partition; nothing for the true one."""
        rng = self.rng()
        j, (s, a, b) = int(rng.integers(2)), rng.permutation([3, 5, 7]).tolist()

        def tree(first: int, root: int, left: int, right: int) -> Split:
            below = Split(1 - first, left, *_NAMES[:2]), Split(1 - first, right, *_NAMES[2:])
            return Split(first, root, *below)

        options = [
            (tree(j, s, a, b), ""),
            (
                tree(j, s, b, a),
                "The root's cut is right, but the other two are on the wrong sides.",
            ),
            (tree(1 - j, s, a, b), "The numbers are right, but X1 and X2 have changed places."),
            (tree(1 - j, a, s, b), "The cut that crosses the whole map is not the root's."),
        ]
        return [options[i] for i in rng.permutation(len(options))]

    @property
    def _right_step(self) -> int:
        return [fault for _, fault in self._puzzle].index("")

    def _boxes(self, view: View) -> Matrix:
        return corners(self._puzzle[view.step][0])

    def _is_checked(self, view: View) -> bool:
        return self.checked == (self.resamples, view.step)

    def actions(self, view: View) -> Mapping[str, str]:
        return {} if self._is_checked(view) else {"c": "check"}

    def act(self, key: str, view: View) -> tuple[Figure, View]:
        return replace(self, checked=(self.resamples, view.step)), view

    def facts(self, view: View) -> Facts:
        return {"matches": int(view.step == self._right_step), "right_step": self._right_step}

    def caption(self, view: View) -> str:
        letter, fault = _LETTERS[view.step], self._puzzle[view.step][1]
        if not self._is_checked(view):
            return f"Map {letter}, of A to {_LETTERS[-1]}. Are these the tree's four boxes?"
        if fault:
            return f"Not map {letter}. {fault}"
        return (
            f"Yes, map {letter}. The root's cut crosses the whole map, and the others stop at it."
        )

    def draw(self, view: View, pane: Pane) -> Canvas:
        def partition(room: Pane) -> Canvas:
            solved = self._is_checked(view) and view.step == self._right_step
            chart = boxes_chart(room, self._boxes(view), _NAMES if solved else ())
            chart.key(f"Map {_LETTERS[view.step]}", "", Role.FOCUS)
            return chart.finish()

        sketch = TreeSketch(self._puzzle[self._right_step][0])
        return pair(pane, partial(sketch.draw, view), partition, 0.42)

    def working(self, view: View) -> list[str]:
        root, left, right = splits(self._puzzle[self._right_step][0])
        return [
            f"The root asks {root.rule}, so that cut must cross the whole map.",
            f"Where the answer is yes, look for the cut {left.rule}.",
            f"Where it is no, look for the cut {right.rule}.",
        ]

    def describe(self, view: View) -> str:
        boxes = boxes_in_words(self._boxes(view), ["One box", *["Another"] * 3])
        return f"{' '.join(self.working(view))} {boxes}"
