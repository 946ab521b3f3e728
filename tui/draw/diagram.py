"""A binary tree in box characters. One too big for its pane folds, and keeps its focus in view."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from tui.draw.axis import GAP
from tui.draw.canvas import Box, Canvas, Pane, Span
from tui.draw.roles import Role

TITLE = "Tree (yes goes left)"
Outline = list[tuple[int, int]]
"""The first column and the one past the last, for each row of a subtree, from its root's centre."""
Reach = dict[int, tuple[int, int]]
"""How far to the left and to the right of each split its children sit."""


@dataclass(frozen=True)
class Diagram:
    """What to draw, as functions of a node's number."""

    children: Callable[[int], tuple[int, int] | None]
    """None for a leaf."""
    rule: Callable[[int], Span]
    """A split's question."""
    tip: Callable[[int], list[Span]]
    """The rows that stand for a leaf, or for a folded branch."""
    note: Callable[[int], Span | None] = lambda _: None
    """Written on a split's branches, such as its link's strength."""
    branch: Callable[[int], Role] = lambda _: Role.AXIS
    """The ink of the line that leads to a node."""
    title: str = TITLE
    gap_goes_right: Callable[[int], bool] | None = None
    """If given, each split marks the branch that a missing value takes."""


def draw_diagram(diagram: Diagram, path: list[int], pane: Pane) -> Canvas:
    """Draw as much of the tree as fits. `path` runs from the root to the node to keep in view."""
    layout = _Layout(diagram, pane)
    splits = [node for node in path if diagram.children(node)]
    # Give up the top of the tree, a level at a time, until the way down to the focus fits.
    skipped = max(0, len(splits) - max(1, (pane.height - 2) // 2))
    while skipped < len(splits) - 1 and not layout.make_fit(splits[skipped], set(splits)):
        skipped += 1
    root, opened = path[skipped], set(splits)

    waiting = deque(child for node in reversed(splits[skipped:]) for child in layout.below(node))
    while waiting:
        node = waiting.popleft()
        if node not in opened and diagram.children(node) and layout.fits(root, opened | {node}):
            opened.add(node)
            waiting += layout.below(node)

    canvas = Canvas(pane)
    asides = f"  {GAP} missing" * bool(diagram.gap_goes_right)
    asides += f"  +{skipped} above" * (skipped > 0)
    room = pane.width - len(asides)
    title = "Yes goes left" if diagram.title == TITLE and len(TITLE) > room else diagram.title
    column = canvas.write(0, 0, pane.shorten(title, room), Role.STRONG)
    canvas.write(column, 0, asides, Role.DIM)
    layout.paint(canvas, root, opened)
    return canvas


class _Layout:
    def __init__(self, diagram: Diagram, pane: Pane) -> None:
        self.diagram, self.pane = diagram, pane
        self.gap = 1
        self.leans = False
        """Whether a split's deeper side goes nearly straight down, which makes a chain narrow."""
        self.rule = cache(lambda node: self._cut(diagram.rule(node), pane.width - 2))
        self.tip = cache(lambda node: [self._cut(s, pane.width // 3) for s in diagram.tip(node)])
        self.note = cache(diagram.note)

    def below(self, node: int) -> tuple[int, ...]:
        return self.diagram.children(node) or ()

    def fits(self, root: int, opened: set[int]) -> bool:
        outline = self.outline(root, opened, {})
        left, right = _sides(outline)
        return right - left <= self.pane.width and len(outline) < self.pane.height

    def make_fit(self, root: int, opened: set[int]) -> bool:
        """Lean only if that is what it takes."""
        for self.leans in (False, True):
            if self.fits(root, opened):
                return True
        self.leans = False
        return False

    def outline(self, node: int, opened: set[int], reach: Reach) -> Outline:
        """Pack a subtree, and fill in `reach`.

        The recursion goes no deeper than the pane is tall.
        """
        if node not in opened:
            return [self._extent(span.text) for span in self.tip(node)]
        left, right = (self.outline(child, opened, reach) for child in self.below(node))
        # Two questions with one space between would read as one. They are on every other row.
        pairs = enumerate(zip(left, right, strict=False))
        apart = max(a[1] - b[0] + max(self.gap, 2 - row % 2) for row, (a, b) in pairs)
        note = self.note(node)
        least = self._extent(note.text)[1] + 1 if note else 2
        west = east = max((apart + 1) // 2, least)
        if self.leans and len(left) != len(right):
            far = max(apart - least, least)
            west, east = (far, least) if len(left) < len(right) else (least, far)
        reach[node] = west, east
        rows = [self._extent(self.rule(node).text), (-west, east + 1)]
        for depth in range(max(len(left), len(right))):
            start = left[depth][0] - west if depth < len(left) else right[depth][0] + east
            end = right[depth][1] + east if depth < len(right) else left[depth][1] - west
            rows.append((start, end))
        return rows

    def paint(self, canvas: Canvas, root: int, opened: set[int]) -> None:
        for self.gap in (6, 4, 3, 2, 1):
            if self.fits(root, opened):
                break
        reach: Reach = {}
        outline = self.outline(root, opened, reach)
        left, right = _sides(outline)
        top = 2 if len(outline) + 2 <= self.pane.height else 1
        waiting = [(root, (self.pane.width - left - right) // 2, top)]
        while waiting:
            node, x, y = waiting.pop()
            for dy, span in enumerate([self.rule(node)] if node in opened else self.tip(node)):
                canvas.write_line(x + self._extent(span.text)[0], y + dy, [span])
            if node in opened:
                (west, east), (first, second) = reach[node], self.below(node)
                inks = self.diagram.branch(first), self.diagram.branch(second)
                canvas.write(x - west, y + 1, "┌" + "─" * (west - 1), inks[0])
                canvas.write(x + 1, y + 1, "─" * (east - 1) + "┐", inks[1])
                note = self.note(node) or Span("┴", inks[inks[0] is Role.AXIS])
                canvas.write_line(x + self._extent(note.text)[0], y + 1, [note])
                if goes_right := self.diagram.gap_goes_right:
                    # In place of a corner, so that it needs no room however tight the tree is.
                    corner = x + (east if goes_right(node) else -west)
                    canvas.put(corner, y + 1, GAP, Role.STRONG)
                    canvas.name("gap-ways", Box(corner, y + 1, 1, 1))
                waiting += [(first, x - west, y + 2), (second, x + east, y + 2)]

    def _extent(self, text: str) -> tuple[int, int]:
        width = self.pane.measure(text)
        return -(width // 2), width - width // 2

    def _cut(self, span: Span, width: int) -> Span:
        return span._replace(text=self.pane.shorten(span.text, max(6, width)))


def _sides(outline: Outline) -> tuple[int, int]:
    return min(start for start, _ in outline), max(end for _, end in outline)
