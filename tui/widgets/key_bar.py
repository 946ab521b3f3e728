"""The bottom row: the keys that work now, as many as fit.

Textual's footer shows the bindings. Rebuilding it is slow, so a figure's own keys, whose labels
have live values, are drawn beside it, or above it when one row is too little.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer

from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.roles import Role
from tui.widgets.canvas_view import CanvasView
from tui.widgets.host import host

NEEDED = 3
"""Keys up to this rank are worth a second row."""
# A short footer keeps the lowest ranks. These go by a binding's description; any other is 2.
_RANKS = {
    0: ("help", "next", "next step", "try one", "go back", "more", "finish", "figures"),
    1: ("answer", "check", "link", "pause", "text", "hide working", "crosshair off"),
    4: ("hint", "truth", "previous", "another", "column", "be the algorithm"),
    5: ("skip", "show me", "working", "details", "recheck", "read its page", "steps", "jump ahead"),
    6: ("back", "quit", "crosshair"),
    7: ("placement", "search", "pages", "play", "zoom", "save", "all", "level"),
    8: ("glossary", "scroll", "reset", "options", "next page", "bookmark", "formulas"),
}
_RANK_OF = {words: rank for rank, descriptions in _RANKS.items() for words in descriptions}


class Hint(NamedTuple):
    key: str
    """What a click on it presses."""
    name: str
    label: str
    help: str = ""
    rank: int = NEEDED


def hints_of(screen: Screen[Any]) -> list[Hint]:
    """The bindings that work now. One with no description is only for the help screen."""
    return [
        Hint(
            binding.key,
            screen.app.get_key_display(binding),
            binding.description if binding.show else "",
            binding.tooltip,
            _RANK_OF.get(binding.description, 2),
        )
        for _, binding, _, _ in screen.active_bindings.values()
        if (binding.description and binding.show) or binding.tooltip
    ]


def fitting(hints: Sequence[Hint], pane: Pane) -> list[Hint]:
    """Those that fit in one row, chosen by rank, in their own order."""
    kept, room = set(), pane.width
    for hint in sorted(hints, key=lambda hint: hint.rank):
        if (width := _width([hint], pane)) <= room:
            kept.add(hint)
            room -= width
    return [hint for hint in hints if hint in kept]


def _width(hints: Sequence[Hint], pane: Pane) -> int:
    return sum(pane.measure(f" {hint.name} {hint.label} ") for hint in hints)


class FittedFooter(Footer):
    kept: Sequence[Hint] = ()

    def compose(self) -> ComposeResult:
        keys = {hint.key for hint in self.kept}
        return [widget for widget in super().compose() if getattr(widget, "key", "") in keys]

    async def recompose(self) -> None:
        before = list(self.children)
        await super().recompose()
        # Each key watches `compact`, and is let go only when that next changes.
        self.mutate_reactive(Footer.compact)
        for key in before:
            key.refresh()  # Textual keeps what its last thousand widgets drew, unless it is stale.

    def bindings_changed(self, screen: Screen[Any]) -> None:
        """The key bar decides when there is anything new to show."""

    def keep(self, hints: Sequence[Hint]) -> None:
        if hints != self.kept:
            self.kept = hints
            self.call_later(super().bindings_changed, self.screen)


class KeyBar(Horizontal):
    def __init__(
        self, own_keys: Callable[[], Sequence[Hint] | None], rows: Callable[[], int | None]
    ) -> None:
        super().__init__()
        self._own_keys, self._rows = own_keys, rows
        self._own, self._footer = CanvasView(id="own-keys"), FittedFooter()
        self._drawn: object = None
        self.guest: Widget | None = None
        """A prompt or a progress line, which has the footer's row."""

    def compose(self) -> ComposeResult:
        yield self._own
        yield self._footer

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow, immediate=True)

    async def share(self, guest: Widget | None) -> None:
        """Give the footer's row to `guest`, or take it back."""
        before, self.guest = self.guest, guest
        if before:
            await before.remove()
        self._show_keys()
        if guest:
            await self.mount(guest)

    def _show_keys(self) -> None:
        self._footer.display = not self.guest
        # A second row stays, or the figure would change size.
        self._own.display = not self.guest or self.has_class("-two-rows")

    def _follow(self, screen: Screen[Any]) -> None:
        window, rows = Pane(*self.app.size, host(self).glyphs), self._rows()
        if rows:
            self._take_rows(rows, window)
        if not screen.is_active or self.guest or (given := self._own_keys()) is None:
            return
        own, bound = list(given), [hint for hint in hints_of(screen) if hint.label]
        needed = _width([hint for hint in own + bound if hint.rank <= NEEDED], window)
        two_rows = self._take_rows(rows or 1 + (bool(own) and needed > window.width), window)
        kept = (
            fitting(own, window) + fitting(bound, window)
            if two_rows
            else fitting(own + bound, window)
        )
        own = [hint for hint in own if hint in kept]
        self._draw(own, window.sized(window.width if two_rows else _width(own, window), 1))
        self._footer.keep([hint for hint in bound if hint in kept])

    def _take_rows(self, rows: int, window: Pane) -> bool:
        """Returns whether there are two, for which a low window has no room."""
        if (two_rows := rows == 2 and window.height >= 20) != self.has_class("-two-rows"):
            self.set_class(two_rows, "-two-rows")
            self._show_keys()
        return two_rows

    def _draw(self, hints: Sequence[Hint], pane: Pane) -> None:
        if (hints, pane) == self._drawn:
            return
        self._drawn, x = (hints, pane), 0
        canvas = Canvas(pane, Role.BAR if host(self).palette.tints else Role.PAGE)
        for key, name, label, *_ in hints:
            words = (f" {name} ", Role.KEY), (f"{label} ", Role.TEXT)
            x = canvas.write_line(x, 0, [Span(*each, None, f"key:{key}") for each in words])
        self._own.styles.width = pane.width
        self._own.show(canvas)
