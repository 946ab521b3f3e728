"""Colours for each role, chosen separately for each kind of terminal."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from rich.style import Style

from tui.draw.canvas import Canvas
from tui.draw.glyphs import Glyphs
from tui.draw.roles import REGIONS, SHADES, Role


class Depth(StrEnum):
    TRUE = "truecolor"
    BYTE = "256"
    ANSI = "standard"
    NONE = "none"


# Role: true colour on dark and on light, 256 colours on dark and on light, 16 colours.
# Blue against orange, and light against dark, survive the common kinds of colour blindness.
# fmt: off
_COLOURS: dict[Role, tuple[str, str, int, int, str]] = {
    Role.TEXT:     ("d8dee9", "24292f", 253, 235, "default"),
    Role.STRONG:   ("ffffff", "000000", 231,  16, "default"),
    Role.EMPHASIS: ("d8dee9", "24292f", 253, 235, "default"),
    Role.DIM:      ("8f9bad", "59636e", 246, 241, "default"),
    Role.HEADING:  ("82c0ff", "0a55a8", 111,  25, "cyan"),
    Role.KEY:      ("ffcb6b", "8a5200", 221,  94, "yellow"),
    Role.LINK:     ("82c0ff", "0a55a8", 111,  25, "cyan"),
    Role.LIVE:     ("7fe0d0", "00695f", 116,  23, "cyan"),
    Role.FORMULA:  ("e6d9ff", "4b2a8a", 189,  54, "default"),
    Role.GOOD:     ("7ee2a0", "14702f", 114,  28, "green"),
    Role.BAD:      ("ff9a8c", "b3261e", 210, 124, "red"),
    Role.AXIS:     ("667386", "8a939e", 243, 245, "default"),
    Role.DATA:     ("a9b4c4", "57606a", 249, 240, "default"),
    Role.FIT:      ("ffb454", "b85c00", 215, 130, "yellow"),
    Role.FAINT:    ("6b7a90", "a0a8b3", 242, 248, "bright_black"),
    Role.TRUTH:    ("ffffff", "000000", 231,  16, "default"),
    Role.TRAIN:    ("6fe3c1", "00785f",  79,  29, "green"),
    Role.TEST:     ("ff7eb6", "c2186b", 211, 161, "magenta"),
    Role.CV:       ("c9a7ff", "6b3fc0", 183,  56, "cyan"),
    Role.BIAS:     ("6cb6ff", "0a5fc2",  75,  26, "cyan"),
    Role.VARIANCE: ("ffb454", "b85c00", 215, 130, "yellow"),
    Role.NOISE:    ("b8c0cc", "57606a", 250, 240, "default"),
    Role.FOCUS:    ("fff06a", "a100a1", 227, 127, "bright_red"),
    Role.CLASS_0:  ("74b9ff", "0a55b8",  75,  26, "bright_blue"),
    Role.CLASS_1:  ("ffb454", "a84f00", 222, 130, "yellow"),
    Role.CLASS_2:  ("7ee8b5", "0b6b45", 121,  22, "green"),
    Role.CLASS_3:  ("f0a0e8", "9c1f8f", 219,  90, "magenta"),
    Role.CLASS_4:  ("ff8f8f", "b3261e", 210, 124, "red"),
    Role.CLASS_5:  ("e4e4e4", "333333", 254, 236, "cyan"),
    Role.PAGE:     ("11161d", "fcfcfa", 233, 231, "default"),
    Role.BAR:      ("222b38", "e4e8ee", 236, 254, "default"),
    Role.BAND:     ("1a212c", "eff2f6", 235, 255, "default"),
    Role.CHOSEN:   ("33435c", "cfdff5", 239, 252, "default"),
    Role.PICKED:   ("ffffff", "11161d", 231, 233, "default"),
    Role.LIT:      ("57521c", "f6d9f6",  58, 225, "bright_red"),
    Role.SPREAD:   ("354154", "d5dbe4", 238, 252, "bright_black"),
    Role.REGION_0: ("173a5e", "cfe4fb",  17, 153, "bright_blue"),
    Role.REGION_1: ("5c3a14", "fde0bd",  94, 223, "yellow"),
    Role.REGION_2: ("17472f", "c9efd9",  22, 157, "green"),
    Role.REGION_3: ("4d2450", "f3d3f0",  53, 225, "magenta"),
    Role.REGION_4: ("5a2020", "f9cfcc",  52, 217, "red"),
    Role.REGION_5: ("3d434b", "dcdcdc", 238, 252, "cyan"),
    Role.SHADE_0:  ("134577", "a9cff7",  19, 111, "bright_blue"),
    Role.SHADE_1:  ("1b3c5e", "c4defa",  18, 153, "bright_blue"),
    Role.SHADE_2:  ("233446", "dcebf9",  17, 195, "bright_blue"),
    Role.SHADE_3:  ("2f3033", "ebebe8", 236, 255, "default"),
    Role.SHADE_4:  ("463725", "fbebd6",  58, 230, "yellow"),
    Role.SHADE_5:  ("5f401b", "fcdcb4",  94, 223, "yellow"),
    Role.SHADE_6:  ("7a4a10", "fbc98a", 130, 216, "yellow"),
}
# fmt: on
_BOLD = {Role.STRONG, Role.HEADING, Role.KEY, Role.FOCUS, Role.GOOD, Role.BAD}

# With too few colours to tint a region, its empty cells are hatched.
_HATCHES = {
    Glyphs.UNICODE: (" ░·╱╲-", "   ·░░▒"),
    Glyphs.CONSOLE: (" ░·/\\-", "   ·░░▒"),
    Glyphs.ASCII: (" .:/\\-", "   ..::"),
}

Run = tuple[str, int, int]
"""Neighbouring cells that look alike: their text, ink and paper."""


class Palette(NamedTuple):
    depth: Depth = Depth.TRUE
    light: bool = False

    @property
    def tints(self) -> bool:
        return self.depth in (Depth.TRUE, Depth.BYTE)

    def runs(self, canvas: Canvas, y: int) -> list[Run]:
        """Row `y` of a canvas, hatched if this palette cannot tint."""
        hatches = {} if self.tints else _hatches(canvas.pane.glyphs)
        runs: list[Run] = []
        text, now_ink, now_paper = "", -1, -1
        row = zip(canvas.chars[y], canvas.inks[y], canvas.papers[y], strict=True)
        for char, ink, paper in row:
            if paper in hatches and (ink >= Role.PAGE or (char == " " and ink == Role.TEXT)):
                char, ink = hatches[paper], paper
            elif ink in hatches:
                char = hatches[ink]  # A half block on the bare page.
            if paper == now_paper and ink == now_ink:
                text += char
            else:
                runs.append((text, now_ink, now_paper))
                text, now_ink, now_paper = char, ink, paper
        return [*runs, (text, now_ink, now_paper)][1:]

    def style(self, ink: int, paper: int) -> Style:
        return _style(self, Role(ink), Role(paper))

    def colour(self, role: Role) -> str:
        dark, light, dark_byte, light_byte, ansi = _COLOURS[role]
        if self.depth is Depth.TRUE:
            return "#" + (light if self.light else dark)
        if self.depth is Depth.BYTE:
            return f"color({light_byte if self.light else dark_byte})"
        if self.depth is Depth.NONE:
            return "default"
        # Yellow and cyan wash out on white.
        return {"yellow": "red", "cyan": "blue"}.get(ansi, ansi) if self.light else ansi


@cache
def _hatches(glyphs: Glyphs) -> dict[int, str]:
    regions, shades = _HATCHES[glyphs]
    hatches: dict[int, str] = dict(zip(REGIONS + SHADES, regions + shades, strict=True))
    return hatches | {Role.LIT: "/", Role.SPREAD: glyphs.spell("░")}


@cache
def _style(palette: Palette, ink: Role, paper: Role) -> Style:
    reverse = not palette.tints and paper in (Role.BAR, Role.CHOSEN, Role.PICKED)
    # A picked cell has the other theme's page, and so needs the other theme's ink.
    inks = Palette(palette.depth, palette.light != (paper is Role.PICKED))
    return Style(
        color="default" if reverse else inks.colour(ink),
        bgcolor=palette.colour(paper) if palette.tints else "default",
        bold=ink in _BOLD,
        italic=ink is Role.EMPHASIS,
        underline=ink is Role.LINK,
        reverse=reverse,
    )


def plain(canvas: Canvas) -> list[str]:
    """A canvas as text, with its regions hatched."""
    palette = Palette(Depth.NONE)
    rows = (palette.runs(canvas, y) for y in range(canvas.height))
    return ["".join(text for text, _, _ in row).rstrip() for row in rows]
