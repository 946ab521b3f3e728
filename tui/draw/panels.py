"""Two pictures in one pane."""

from collections.abc import Callable

from tui.draw.canvas import Box, Canvas, Pane

Painter = Callable[[Pane], Canvas]
PANELS = ("panel-1", "panel-2")
_GAP = 2


def is_wide(pane: Pane) -> bool:
    """Whether two pictures are better side by side. A cell is twice as tall as it is wide."""
    return pane.width >= 3.4 * pane.height


def pair(
    pane: Pane, first: Painter, second: Painter, share: float = 0.5, stacked: float | None = None
) -> Canvas:
    """Side by side in a wide pane and stacked in a tall one.

    `first` gets `share` of the room, or when stacked the share `stacked`, if that is given.
    """
    if is_wide(pane):
        return beside(pane, first, second, share)
    return above(pane, first, second, stacked or share)


def with_notes(pane: Pane, picture: Painter, notes: Painter, share: float, rows: int) -> Canvas:
    """In a wide pane the picture gets `share`. In a tall one it gets all but the notes' `rows`."""
    return pair(pane, picture, notes, share, max(0.5, 1 - rows / max(1, pane.height)))


def beside(pane: Pane, first: Painter, second: Painter, share: float = 0.5) -> Canvas:
    width = max(0, round((pane.width - _GAP) * share))
    rest = Box(width + _GAP, 0, pane.width - width - _GAP, pane.height)
    return _joined(pane, (first, Box(0, 0, width, pane.height)), (second, rest))


def above(pane: Pane, first: Painter, second: Painter, share: float = 0.5) -> Canvas:
    height = round(pane.height * share)
    rest = Box(0, height, pane.width, pane.height - height)
    return _joined(pane, (first, Box(0, 0, pane.width, height)), (second, rest))


def _joined(pane: Pane, *panels: tuple[Painter, Box]) -> Canvas:
    canvas = Canvas(pane)
    for paint, box in panels:
        canvas.paste(paint(pane.sized(box.width, box.height)), box.x, box.y)
    # The names go to the outermost pair.
    canvas.parts |= {name: [box] for name, (_, box) in zip(PANELS, panels, strict=True)}
    return canvas
