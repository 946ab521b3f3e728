"""The formula sheet, where each formula leads to its page."""

from collections.abc import Sequence
from functools import partial

from textual.binding import Binding

from engine.errors import InputError
from tui.course.formulas import formula_sheet
from tui.draw.canvas import Line, Span
from tui.draw.roles import Role
from tui.screens.menus import MenuScreen, enter
from tui.screens.ways import read_aside
from tui.widgets.host import host
from tui.widgets.menu import MARGINS, Item, heading


class FormulaScreen(MenuScreen):
    BINDINGS = [enter("read its page"), Binding("f", "back")]

    def __init__(self) -> None:
        super().__init__("Formula sheet")

    def items(self) -> Sequence[Item]:
        window = host(self).window
        try:
            sheet = formula_sheet(self.session.course, window.sized(window.width - MARGINS))
        except InputError as fault:
            self.introduction = str(fault)
            return []
        self.introduction = "" if sheet else "This course lists no formulas."
        return [self._item(line) for line in sheet]

    def _item(self, line: Line) -> Item:
        if line and (link := line[0].action):
            return Item(line, partial(read_aside, self, link.removeprefix("link:")))
        if line and line[0].ink is Role.HEADING:
            return heading("".join(span.text for span in line))
        return Item([Span("  "), *line])
