"""A table's columns, a row each."""

from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.style import Style
from rich.text import Text
from textual.binding import Binding
from textual.coordinate import Coordinate
from textual.widgets import DataTable

from tui.draw.canvas import Pane, Span
from tui.draw.roles import Role
from tui.lab.column_list import HEADS, ColumnList
from tui.widgets.host import host


@dataclass(frozen=True)
class _Cell:
    """Worked out only when it is on screen, as there may be thousands of rows."""

    table: "ColumnTable"
    row: int
    column: int

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(1, 1)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield self.table.text_at(self.row, self.column, options.max_width - 1)


class ColumnTable(DataTable[_Cell], inherit_bindings=False):
    BINDINGS = [
        Binding("down", "cursor_down", "choose", key_display="↑↓", tooltip="Choose a column"),
        Binding("up", "cursor_up"),
        Binding("enter", "select_cursor", "predict", tooltip="Make this column the response"),
        Binding("pagedown", "page_down", key_display="PgDn PgUp", tooltip="Move a page at a time"),
        Binding("pageup", "page_up"),
        Binding("home", "scroll_top", key_display="Home End", tooltip="First and last column"),
        Binding("end", "scroll_bottom"),
    ]

    def __init__(self) -> None:
        super().__init__(cursor_type="row", cell_padding=0, cursor_foreground_priority="renderable")
        self._listed: ColumnList | None = None
        self._pane = Pane(0, 0)
        self._widths: list[int] = []

    def show(self, listed: ColumnList, pane: Pane) -> None:
        if (listed, pane) == (self._listed, self._pane):
            return
        study, before = listed.study, self._listed
        self._listed, self._pane = listed, pane
        widths = [1, *listed.widths(pane.sized(pane.width - 3))]  # A marker, and a scroll bar.
        if widths == self._widths and len(listed.profiles) == self.row_count:
            self._repaint_cells()
            return
        at = (
            study.table.names.index(study.response)
            if study.target and not before
            else self.cursor_row
        )
        self._widths = widths
        self.clear(columns=True)
        for head, width in zip(("", *HEADS), widths, strict=True):
            self.add_column(head, width=width + 1)
        rows = range(len(listed.profiles))
        self.add_rows([_Cell(self, row, column) for column in range(len(widths))] for row in rows)
        self.move_cursor(row=at)

    def text_at(self, row: int, column: int, width: int) -> Text:
        assert self._listed
        if column:
            words, ink, *_ = self._listed.cells(row, self._pane)[column - 1]
        else:
            words, ink, *_ = Span("▸" if row == self.cursor_row else "", Role.KEY)
        style = host(self).palette.style(ink, Role.PAGE)
        words = self._pane.glyphs.spell(self._pane.shorten(words, width))
        return Text(words, Style(color=style.color, bold=style.bold), no_wrap=True, end="")

    def _repaint_cells(self) -> None:
        """A change to any one cell makes the table ask each for its text again."""
        self.update_cell_at(Coordinate(0, 0), _Cell(self, 0, 0))
