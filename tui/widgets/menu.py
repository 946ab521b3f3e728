"""A list to choose from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.actions import SkipAction
from textual.binding import Binding
from textual.geometry import Region
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui.draw.canvas import Line, Span
from tui.draw.roles import Role
from tui.widgets.canvas_view import content
from tui.widgets.host import Changed, host

MARGINS = 5
"""Columns of the window that a row cannot use: the screen's edges, the marker and a scrollbar."""


class Item(NamedTuple):
    line: Line
    choose: Callable[[], object] | None = None
    """None for a heading, or any other row that cannot be chosen."""
    detail: str = ""


def heading(words: str) -> Item:
    return Item([Span(words, Role.STRONG)])


class Menu(OptionList, inherit_bindings=False):
    """One row an item. The screen binds Enter to `action_select`, with a word of its own."""

    BINDINGS = [
        Binding("down", "step(1)", "choose", key_display="↑↓", tooltip="Choose an item"),
        Binding("up", "step(-1)"),
        Binding("pagedown", "page(1)", key_display="PgDn PgUp", tooltip="Move a page at a time"),
        Binding("pageup", "page(-1)"),
        Binding("home", "first", key_display="Home End", tooltip="First and last item"),
        Binding("end", "last"),
    ]

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self.items: Sequence[Item] = ()
        self._shown: object = None

    @property
    def item(self) -> Item | None:
        return None if self.highlighted is None else self.items[self.highlighted]

    @property
    def detail(self) -> Line:
        return [Span(self.item.detail, Role.LIVE)] if self.item else []

    def fill(self, items: Sequence[Item], at: int | None = None) -> None:
        """Show these, and highlight the first that can be chosen from `at`, or from the present."""
        self.items, at = items, (self.highlighted or 0) if at is None else at
        shown = host(self).glyphs, [(item.line, bool(item.choose)) for item in items]
        if shown != self._shown:
            self._shown, top = shown, self.scroll_y
            self.set_options(
                Option(content([Span("  " if choose else ""), *line], self), disabled=not choose)
                for line, choose, _ in items
            )
            self.scroll_y = top  # New options would send it back to the start.
        usable = [index for index, item in enumerate(items) if item.choose]
        self.highlighted = next(
            (index for index in usable if index >= at), max(usable, default=None)
        )

    def scroll_to_highlight(self, top: bool = False) -> None:
        """With the rows on either side, which may be its heading or the rest of its words."""
        super().scroll_to_highlight(top)
        if self.highlighted is not None and self.size.height >= 3:
            rows = Region(0, self.highlighted - 1, 1, 3)
            self.scroll_to_region(rows, animate=False, force=True, immediate=True)

    def action_step(self, by: int) -> None:
        """At either end, leave the key to the screen."""
        at = self.highlighted or 0
        for index in range(at + by, len(self.items) if by > 0 else -1, by):
            if self.items[index].choose:
                self.highlighted = index
                return
        raise SkipAction

    def action_page(self, by: int) -> None:
        """Textual's own paging fails in a window too low to show the list."""
        at = self.highlighted or 0
        ahead = [i for i, item in enumerate(self.items) if item.choose and (i - at) * by >= 0]
        wanted = at + by * max(1, self.size.height)
        self.highlighted = min(ahead, key=lambda index: abs(index - wanted), default=None)

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        if selected.option in self.options and (choose := self.items[selected.option_index].choose):
            choose()
        self.post_message(Changed())

    def on_option_list_option_highlighted(self) -> None:
        self.post_message(Changed())

    def on_resize(self) -> None:
        self.scroll_to_highlight()  # It may have been filled before it had a size.
        self.post_message(Changed())

    def render_line(self, y: int) -> Strip:
        """The highlighted row has a marker as well as a colour."""
        strip = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted or self.has_class("-resting"):
            return strip
        if not host(self).palette.tints:  # An option list takes no `reverse` from the stylesheet.
            strip = strip.apply_style(Style(reverse=True))
        style = next(iter(strip), Segment("")).style
        return Strip.join([Strip([Segment(host(self).glyphs.spell("▸"), style)]), strip.crop(1)])
