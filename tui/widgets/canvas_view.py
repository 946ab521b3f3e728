"""Our canvases and lines of text, in Textual's terms."""

from collections.abc import Iterable

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.dom import DOMNode
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from tui.draw.canvas import Canvas, Pane, Span
from tui.draw.palette import Palette, Run
from tui.draw.roles import Role
from tui.widgets.host import host


def content(line: Iterable[Span], node: DOMNode) -> Content:
    """A line for a stock widget. Its text is never taken for markup or control codes."""
    app = host(node)
    return Content.assemble(
        *(
            (app.glyphs.spell(text), f"{_weight(app.palette, ink)}$role-{ink.name.lower()}")
            for text, ink, *_ in line
        )
    )


def _weight(palette: Palette, ink: Role) -> str:
    return "bold " if palette.style(ink, Role.PAGE).bold else ""


class Words(Static):
    """A line of ours, which Textual wraps."""

    def show(self, line: Iterable[Span]) -> None:
        words = content(line, self)
        if not (isinstance(self.content, Content) and words.is_same(self.content)):
            self.update(words, layout=self.styles.auto_dimensions)


class CanvasView(Widget):
    """Shows a canvas, and repaints each row only as far as its last changed cell."""

    class Clicked(Message):
        """A click on a span that has an action. One such as `key:n` presses that key instead."""

        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.canvas = Canvas(Pane(0, 0))
        self._palette = Palette()

    @property
    def pane(self) -> Pane:
        return Pane(*self.size, host(self).glyphs)

    def on_unmount(self) -> None:
        self.refresh()  # Textual keeps what its last thousand widgets drew, unless it is stale.

    def show(self, canvas: Canvas) -> None:
        old, self.canvas = self.canvas, canvas
        palette, self._palette = self._palette, host(self).palette
        if old.pane != canvas.pane or palette != self._palette:
            self.refresh()
        elif old is not canvas:
            reaches = (_changed_width(old, canvas, y) for y in range(canvas.height))
            if regions := [Region(0, y, width, 1) for y, width in enumerate(reaches) if width]:
                self.refresh(*regions)

    def render_line(self, y: int) -> Strip:
        style = self._palette.style
        if y >= self.canvas.height:
            return Strip.blank(self.size.width, self.rich_style)
        runs = _joined(self._palette.runs(self.canvas, y))
        return Strip([Segment(text, style(*pen)) for text, *pen in runs], self.canvas.width)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and (at := event.get_content_offset(self)) is not None:
            self.clicked(*at)

    def clicked(self, x: int, y: int) -> None:
        if action := self.canvas.action_at(x, y):
            if action.startswith("key:"):
                key = action.removeprefix("key:")
                self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            else:
                self.post_message(self.Clicked(action))


def _changed_width(old: Canvas, new: Canvas, y: int) -> int:
    width = 0
    for was, now in ((old.chars, new.chars), (old.inks, new.inks), (old.papers, new.papers)):
        if (before := was[y]) != (after := now[y]):
            end = new.width
            while before[end - 1] == after[end - 1]:
                end -= 1
            width = max(width, end)
    # A wide character is sent whole.
    return width + (0 < width < new.width and not new.chars[y][width])


def _joined(runs: list[Run]) -> list[Run]:
    """Each run costs a full set of colour codes, so blanks take the ink of their neighbours."""
    joined: list[Run] = []
    for text, ink, paper in runs:
        if joined and joined[-1][2] == paper and Role.LINK not in (ink, joined[-1][1]):
            before, before_ink, _ = joined[-1]
            if ink == before_ink or text.isspace():
                joined[-1] = before + text, before_ink, paper
                continue
            if before.isspace():
                joined[-1] = before + text, ink, paper
                continue
        joined.append((text, ink, paper))
    return joined
