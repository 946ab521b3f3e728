"""How far a slow job has got."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Label, ProgressBar

from engine import loading
from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.widgets.canvas_view import content
from tui.widgets.jobs import Jobs


class ProgressLine(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self.label, self.bar = Label(), ProgressBar(total=1, show_eta=False)
        self._words = ""

    def compose(self) -> ComposeResult:
        yield self.label
        yield self.bar
        yield Label(content([Span("Esc", Role.KEY), Span(" stop")], self))

    def follow(self, jobs: Jobs) -> None:
        compiling = loading.is_compiling()
        words = "Compiling the engine. This happens only once" if compiling else jobs.label
        self.bar.visible = not compiling
        if words != self._words:
            self._words = words
            self.label.update(content([Span(words)], self))
        self.bar.update(progress=min(1.0, jobs.share))
