"""The bottom rows: the keys that work now, as many as fit, or how far a slow job has got.

The keys change with most beats. Textual's own footer would mount new widgets each time, and so
come a frame or two after the words. This one is drawn from the same bindings.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from textual.screen import Screen

from engine import loading
from tui.draw.canvas import Canvas, Line, Pane, Span, width_of
from tui.draw.roles import Role
from tui.widgets.canvas_view import CanvasView
from tui.widgets.host import host
from tui.widgets.jobs import Jobs

NEEDED = 3
"""Keys up to this rank are worth a second row."""
# A short footer keeps the lowest ranks. These go by a binding's description; any other is 2.
_RANKS = {
    0: ("help", "next", "next step", "try one", "go back", "more", "figures"),
    1: ("back", "answer", "check", "link", "pause", "text", "hide working", "crosshair off"),
    3: ("choose", "hint", "show me"),
    4: ("truth", "previous", "another", "column", "be the algorithm"),
    5: ("skip", "working", "details", "recheck", "read", "steps", "jump ahead"),
    6: ("quit", "crosshair"),
    7: ("placement", "search", "pages", "play", "zoom", "save", "all", "level"),
    8: ("glossary", "scroll", "reset", "settings", "next page", "bookmark", "formulas"),
}
_RANK_OF = {words: rank for rank, descriptions in _RANKS.items() for words in descriptions}
_LOWEST_FOR_TWO_ROWS = 20
_PROGRESS_BAR = 20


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


def progress_line(jobs: Jobs) -> Line:
    share = min(1.0, jobs.share)
    done = round(share * _PROGRESS_BAR)
    bar = [Span("■" * done, Role.LIVE), Span("·" * (_PROGRESS_BAR - done), Role.DIM)]
    line = [Span(f" {jobs.label} "), *bar, Span(f" {share:.0%}")]
    if loading.is_compiling():
        line = [Span(f" {loading.COMPILING}")]
    # The way out comes first, where a narrow window cannot lose it.
    return [*_line([Hint("escape", "Esc", "stop")]), *line]


class KeyBar(CanvasView):
    def __init__(self) -> None:
        super().__init__()
        self.own: Sequence[Hint] = ()
        """A figure's keys. They go before those that are `bound`, or above them."""
        self.bound: Sequence[Hint] = ()

    def update(self, rows: int | None, last_row: Line | None) -> None:
        """With no `rows`, take as many as the keys need. `last_row` is shown in place of keys."""
        window, own = host(self).window, self.own
        bound = [hint for hint in self.bound if hint.label]
        if rows is None:
            needed = _line([hint for hint in (*own, *bound) if hint.rank <= NEEDED])
            rows = 2 if own and width_of(needed, window) > window.width else 1
        has_two = rows == 2 and window.height >= _LOWEST_FOR_TWO_ROWS
        groups = [own, bound] if has_two else [[*own, *bound]]
        lines = [_line(_fitting(hints, window)) for hints in groups]
        if last_row is not None:
            lines[-1] = last_row
        paper = Role.BAR if host(self).palette.tints else Role.PAGE
        canvas = Canvas(window.sized(height=len(lines)), paper)
        for y, line in enumerate(lines):
            canvas.write_line(0, y, line)
        self.styles.height = canvas.height
        self.show(canvas)


def _fitting(hints: Sequence[Hint], window: Pane) -> list[Hint]:
    """Those that fit in one row, chosen by rank. Enter is always in the same place, the first."""
    kept, room = set(), window.width
    for hint in sorted(hints, key=lambda hint: hint.rank):
        if (width := width_of(_line([hint]), window)) <= room:
            kept.add(hint)
            room -= width
    return sorted((hint for hint in hints if hint in kept), key=lambda hint: hint.key != "enter")


def _line(hints: Sequence[Hint]) -> Line:
    return [
        Span(words, ink, action=f"key:{hint.key}")
        for hint in hints
        for words, ink in ((f" {hint.name} ", Role.KEY), (f"{hint.label} ", Role.TEXT))
    ]
