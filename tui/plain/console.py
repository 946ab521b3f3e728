"""Lines out, and lines in."""

import io
import shutil
import sys
from collections.abc import Iterable

from tui.course.prose import layout
from tui.draw.canvas import Line, Pane
from tui.draw.glyphs import Glyphs
from tui.draw.palette import plain
from tui.draw.text import paragraph, text_of
from tui.figures.core.scene import Scene, draw_picture

_ALIASES = {"?": "help", "q": "quit", "exit": "quit", "i don't know": "show", "idk": "show"}


class Quit(Exception):
    pass


class Console:
    def __init__(self, glyphs: Glyphs, *, pictures: bool) -> None:
        width = min(100, max(40, shutil.get_terminal_size().columns))
        self.pane, self.pictures = Pane(width - 1, 14, glyphs), pictures
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def read(self, prompt: str, keys: Iterable[str] = ()) -> str:
        """A line in small letters. `keys` are answers, and so never short for a command."""
        try:
            typed = " ".join(input(prompt).lower().replace("’", "'").split())
        except (EOFError, KeyboardInterrupt):
            print()
            raise Quit from None
        if not sys.stdin.isatty():
            print(self.pane.glyphs.spell(typed))  # As a terminal would have.
        if typed not in map(str.lower, keys):
            typed = _ALIASES.get(typed, typed)
        if typed == "quit":
            raise Quit
        return typed

    def agrees(self, question: str) -> bool:
        return self.read(f"{question} (yes or no) ") in ("y", "yes")

    def say(self, *paragraphs: str) -> None:
        self.lines(line for text in paragraphs for line in paragraph(text, self.pane))

    def markdown(self, text: str) -> None:
        self.lines(layout(text, self.pane))

    def lines(self, lines: Iterable[Line]) -> None:
        for text in text_of(lines):
            print(self.pane.glyphs.spell(text))

    def figure(self, scene: Scene | None) -> None:
        if scene:
            if self.pictures:
                print(*plain(draw_picture(scene, self.pane)), sep="\n")
            self.say(scene.figure.describe(scene.view))
