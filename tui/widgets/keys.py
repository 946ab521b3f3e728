"""The keys that work now. One list drives the keyboard, the footer and the help screen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tui.draw.canvas import Line, Pane, Span, width_of
from tui.draw.roles import Role

_NAMES = {
    "left right": "←→",
    "up down": "↑↓",
    "left right up down": "arrows",
    "escape b": "Esc",
    "escape": "Esc",
    "pagedown pageup": "PgDn PgUp",
    "home end": "Home End",
}


class Key(NamedTuple):
    keys: str
    """Textual's names, with spaces between. A printable key is its own character."""
    label: str
    action: Callable[[str], object]
    """Called with the key that was pressed."""
    help: str = ""
    rank: int = 5
    """A short footer keeps the lowest ranks. From 9 up, a key is only on the help screen."""

    @property
    def name(self) -> str:
        return _NAMES.get(self.keys, self.keys if len(self.keys) == 1 else self.keys.title())


def reachable(keys: Sequence[Key]) -> list[Key]:
    """Without those that an earlier entry always takes, as the crosshair takes ↑ and ↓."""
    taken: set[str] = set()
    kept = []
    for key in keys:
        if not taken.issuperset(names := key.keys.split()):
            kept.append(key)
            taken.update(names)
    return kept


def footer(keys: Sequence[Key], pane: Pane) -> Line:
    def entry(key: Key) -> Line:
        # A click on "←→" steps forward, and one on "↑↓" moves down.
        names = key.keys.split()
        action = "key:" + names[names[0] in ("left", "up") and len(names) > 1]
        return [Span(f" {key.name} ", Role.KEY, None, action), Span(f"{key.label} ", action=action)]

    room, kept = pane.width, set()
    for index, key in sorted(enumerate(keys), key=lambda pair: pair[1].rank):
        if key.rank < 9 and (width := width_of(entry(key), pane)) <= room:
            room -= width
            kept.add(index)
    return [span for index, key in enumerate(keys) if index in kept for span in entry(key)]
