"""A box's rows as a block of marks, and the names of the ways to score their mix."""

from collections.abc import Sequence

from tui.draw.canvas import Canvas
from tui.figures.parts.values import class_look

MEASURES = {"error": "error rate", "gini": "Gini", "entropy": "entropy"}


def draw_dots(
    canvas: Canvas, x: int, y: int, counts: Sequence[int], across: int, spacing: int = 1
) -> None:
    """One mark a row, class by class, with `across` on each line."""
    codes = [code for code, count in enumerate(counts) for _ in range(count)]
    for i, code in enumerate(codes):
        canvas.put(x + spacing * (i % across), y + i // across, *class_look(code))
