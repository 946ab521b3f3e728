"""Our palette as a Textual theme, and a filter that keeps stock widgets within the terminal."""

from functools import cache, lru_cache

from rich.cells import cell_len, set_cell_size
from rich.color import Color, ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.filter import LineFilter
from textual.theme import Theme

from tui.draw.glyphs import Glyphs
from tui.draw.palette import Depth, Palette
from tui.draw.roles import Role

_DEFAULT = Color.default()


def theme_of(palette: Palette) -> Theme:
    """The stylesheet has each role as a variable, such as `$role-dim`."""
    variables = {f"role-{role.name.lower()}": _css(palette.colour(role)) for role in Role}
    return Theme(
        f"tutor-{palette.depth}-{'light' if palette.light else 'dark'}",
        primary=Palette(light=palette.light).colour(Role.HEADING),
        dark=not palette.light,
        variables={
            **variables,
            "background": variables["role-page"],
            "foreground": variables["role-text"],
            "chosen-style": "none" if palette.tints else "reverse",
        },
    )


def _css(name: str) -> str:
    return (
        Color.parse(name).get_truecolor().hex if name[0] == "#" or "(" in name else f"ansi_{name}"
    )


class WithinTerminal(LineFilter):
    """Leaves only the colours and characters that the terminal has."""

    def __init__(self, palette: Palette, glyphs: Glyphs) -> None:
        super().__init__(enabled=palette.depth is not Depth.TRUE or glyphs is not Glyphs.UNICODE)
        self.palette, self.glyphs = palette, glyphs

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [
            Segment(self._spelt(text), style and _limited(style, self.palette))
            for text, style, _ in segments
        ]

    def _spelt(self, text: str) -> str:
        """The line has been laid out, so each character must keep its width."""
        if self.glyphs is Glyphs.UNICODE or text.isascii():
            return text
        return "".join(set_cell_size(self.glyphs.spell(char), cell_len(char)) for char in text)


@lru_cache(maxsize=2048)
def _limited(style: Style, palette: Palette) -> Style:
    def limit(colour: Color | None) -> Color | None:
        if not palette.tints and (style.reverse or (colour and colour.triplet)):
            return _DEFAULT
        if colour and colour.triplet and palette.depth is Depth.BYTE:
            return _numbered(palette).get(colour.triplet) or colour.downgrade(ColorSystem.EIGHT_BIT)
        return colour

    return style + Style(color=limit(style.color), bgcolor=limit(style.bgcolor))


@cache
def _numbered(palette: Palette) -> dict[object, Color]:
    """A stylesheet cannot name one of the 256 colours, so we know ours again by their values."""
    colours = (Color.parse(palette.colour(role)) for role in Role)
    return {colour.get_truecolor(): colour for colour in colours}
