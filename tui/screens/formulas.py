"""The formula sheet, where each formula leads to its page."""

from functools import lru_cache

from textual.app import ComposeResult
from textual.binding import Binding

from engine.errors import InputError
from tui.course.course import Course
from tui.course.formulas import formula_sheet
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph
from tui.screens.base import TutorScreen
from tui.screens.menus import enter
from tui.screens.ways import read_aside
from tui.widgets.canvas_view import CanvasView
from tui.widgets.prose import Lines, Prose, Rows


class _Sheet(Prose):
    """Lines of which some start with a link. One of those is chosen."""

    BINDINGS = [
        Binding("down", "choose(1)", "choose", key_display="↑↓", tooltip="Choose a formula"),
        Binding("up", "choose(-1)"),
        Binding("end", "choose(9999)", key_display="Home End", tooltip="First and last formula"),
        Binding("home", "choose(-9999)"),
    ]

    def __init__(self, sheet: Lines) -> None:
        super().__init__(self._lines)
        self._sheet, self._at, self._links = sheet, 0, list[tuple[int, str]]()

    @property
    def link(self) -> str:
        return self._links[self._at][1] if self._links else ""

    def wanted(self, room: int) -> Rows | None:
        return self._rows(self._at) if self._links else None

    def scrolled(self) -> None:
        """The choice goes with the page."""
        shown = [at for at in range(len(self._links)) if all(map(self.shows, self._rows(at)))]
        if shown and self._at not in shown:
            self._at = shown[0] if self._at < shown[0] else shown[-1]

    def action_choose(self, by: int) -> None:
        self._at = max(0, min(self._at + by, len(self._links) - 1))
        self.reflow()

    def _rows(self, at: int) -> Rows:
        """From its part's title, if it is the first, to the line before the next."""
        row = self._links[at][0]
        after = self._links[at + 1][0] if at + 1 < len(self._links) else self._length
        return row if at else 0, max(row, after - 1)

    def _lines(self, pane: Pane) -> list[Line]:
        sheet = self._sheet(pane.sized(pane.width - 2))
        self._links = [(y, link) for y, row in enumerate(sheet) if row and (link := row[0].action)]
        self._at = max(0, min(self._at, len(self._links) - 1))
        lines = [[Span("  "), *line] for line in sheet]
        for y, _ in self._links[self._at : self._at + 1]:
            lines[y][:2] = [span._replace(paper=Role.CHOSEN) for span in (Span("▸ "), sheet[y][0])]
        return lines


class FormulaScreen(TutorScreen):
    BINDINGS = [enter("read its page"), Binding("f", "back")]

    def __init__(self) -> None:
        super().__init__()
        self.text = _Sheet(lambda pane: _sheet(self.session.course, pane))

    def heading(self) -> tuple[str, Line]:
        return "Formula sheet", []

    def compose_body(self) -> ComposeResult:
        yield self.text

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "choose":
            return bool(self.text.link)
        return super().check_action(action, parameters)

    def action_choose(self) -> None:
        self._follow(self.text.link)

    def on_canvas_view_clicked(self, click: CanvasView.Clicked) -> None:
        self._follow(click.action)

    def _follow(self, link: str) -> None:
        read_aside(self, link.removeprefix("link:").replace(".md#", ":"))


@lru_cache(maxsize=2)
def _sheet(course: Course, pane: Pane) -> list[Line]:
    try:
        return formula_sheet(course, pane) or paragraph("This course lists no formulas.", pane)
    except InputError as fault:
        return paragraph(str(fault), pane, Role.BAD)
