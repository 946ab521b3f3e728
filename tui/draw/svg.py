"""A canvas as a picture that stands alone: no script, and nothing to fetch."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from tui.draw.canvas import Canvas
from tui.draw.curves import BRAILLE, DOT_BITS
from tui.draw.palette import Palette
from tui.draw.roles import Role

_WIDE, _TALL = 9, 18
"""A cell, in pixels."""
_LIGHT = Palette(light=True)
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF), " ")


def svg(canvas: Canvas, title: str) -> Iterator[str]:
    width, height = (canvas.width + 2) * _WIDE, (canvas.height + 1) * _TALL
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-_WIDE} {-_TALL // 2} {width} {height}" font-size="15" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" text-anchor="middle">\n'
        f"<title>{_text(canvas.pane.glyphs.spell(title))}</title>\n"
    )
    yield _rectangle(-1, -0.5, canvas.width + 2, canvas.height + 1, Role.PAGE)
    for y, papers in enumerate(canvas.papers):
        x = 0
        for paper, run in groupby(papers):
            cells = len(list(run))
            if paper != Role.PAGE:
                yield _rectangle(x, y, cells, 1, paper)
            x += cells
    for y in range(canvas.height):
        yield from _row(canvas, y)
    yield "</svg>\n"


def _row(canvas: Canvas, y: int) -> Iterator[str]:
    """Half blocks and braille become shapes, since fonts leave gaps between them."""
    chars = canvas.chars[y]

    def look(x: int) -> tuple[str, int, int]:
        is_dots = 0 <= ord(chars[x][0]) - BRAILLE < 256
        shape = "half" if chars[x] == "▀" else "dots" if is_dots else "text"
        return shape, canvas.inks[y][x], canvas.papers[y][x]

    for (shape, ink, paper), run in groupby((x for x in range(len(chars)) if chars[x]), look):
        cells = list(run)
        dark = paper == Role.PICKED
        colour = Palette(light=not dark).colour(Role(ink))
        if shape == "half":
            yield _rectangle(cells[0], y, len(cells), 0.5, ink)
        elif shape == "dots":
            yield from (dot for x in cells for dot in _dots(chars[x], x, y, colour))
        elif cells := _trimmed(cells, chars):
            # Each character is placed on its cell, so that any font lines up.
            middles = [(x + 0.5 + 0.5 * (chars[x + 1 : x + 2] == [""])) * _WIDE for x in cells]
            places = " ".join(
                f"{at:g}" for x, at in zip(cells, middles, strict=True) for _ in chars[x]
            )
            words = _text("".join(chars[x] for x in cells))
            bold = ' font-weight="bold"' * bool(_LIGHT.style(ink, paper).bold)
            yield (
                f'<text x="{places}" y="{y * _TALL + 14}" fill="{colour}"{bold} '
                f'xml:space="preserve">{words}</text>\n'
            )


def _trimmed(cells: list[int], chars: list[str]) -> list[int]:
    inked = [x for x in cells if chars[x] != " "]
    return [x for x in cells if inked and inked[0] <= x <= inked[-1]]


def _dots(char: str, x: int, y: int, colour: str) -> Iterator[str]:
    for down, across in zip(*((ord(char[0]) - BRAILLE) & DOT_BITS).nonzero(), strict=True):
        cx, cy = (x + (across + 0.5) / 2) * _WIDE, (y + (down + 0.5) / 4) * _TALL
        yield f'<circle cx="{cx:g}" cy="{cy:g}" r="1.7" fill="{colour}"/>\n'


def _rectangle(x: float, y: float, width: float, height: float, role: int) -> str:
    return (
        f'<rect x="{x * _WIDE:g}" y="{y * _TALL:g}" width="{width * _WIDE:g}" '
        f'height="{height * _TALL:g}" fill="{_LIGHT.colour(Role(role))}" '
        'shape-rendering="crispEdges"/>\n'
    )


def _text(text: str) -> str:
    return escape(text.translate(_NOT_XML))
