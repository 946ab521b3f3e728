"""The keys that work now. One list drives the keyboard, the footer and the help screen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tui.draw.canvas import Line, Pane, Span, width_of
from tui.draw.roles import Role

NEEDED = 3
"""Keys up to this rank are worth a second row of footer."""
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


def footer(keys: Sequence[Key], pane: Pane) -> list[Line]:
    """The keys that fit in one row, or in two if that would leave out one that the page needs."""
    entries = {index: _entry(key) for index, key in enumerate(keys) if key.rank < 9}
    widths = {index: width_of(entry, pane) for index, entry in entries.items()}
    needed = sum(widths[index] for index in entries if keys[index].rank <= NEEDED)
    most = 2 if needed > pane.width and pane.height >= 20 else 1

    def rows(kept: list[int]) -> list[list[int]]:
        packed: list[list[int]] = [[]]
        for index in sorted(kept):
            if sum(widths[i] for i in [*packed[-1], index]) > pane.width:
                packed.append([])
            packed[-1].append(index)
        return packed

    kept: list[int] = []
    for index in sorted(entries, key=lambda index: keys[index].rank):
        if len(rows([*kept, index])) <= most:
            kept.append(index)
    return [[span for index in row for span in entries[index]] for row in rows(kept)]


def _entry(key: Key) -> Line:
    # A click on "←→" steps forward, and one on "↑↓" moves down.
    names = key.keys.split()
    action = "key:" + names[names[0] in ("left", "up") and len(names) > 1]
    return [Span(f" {key.name} ", Role.KEY, None, action), Span(f"{key.label} ", action=action)]
