"""Reading the project's report, adding a conclusion, and saving it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial

from textual.app import ComposeResult
from textual.binding import Binding

from tui.analysis.project import Project
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.project import report
from tui.project.keeping import source_of
from tui.screens.base import TutorScreen
from tui.screens.lab.save_as import name_after, save_as
from tui.widgets.host import host
from tui.widgets.prose import Prose

_WIDTH = 78


class ReportScreen(TutorScreen):
    BINDINGS = [
        Binding("c", "conclude", "conclusion", tooltip="Say what you found, in your own words"),
        Binding("ctrl+s", "save", "save", tooltip="Save the report, as Markdown (or s)"),
        Binding("s", "save"),
    ]

    def __init__(self, project: Project, keep: Callable[[Project], None]) -> None:
        super().__init__()
        self.project, self._keep = project, keep
        self.text = Prose()
        self.text.styles.max_width = _WIDTH

    def on_mount(self) -> None:
        self._write_up()

    def _write_up(self) -> None:
        def show(parts: Sequence[report.Part]) -> None:
            self.text.lines = lru_cache(maxsize=2)(partial(report.lines, parts))
            self.text.reflow()

        pane = Pane(min(_WIDTH, self.app.size.width - 2), 0, host(self).glyphs)
        job = partial(report.parts, self.project, pane)
        self.jobs.run(job, show, self.say, "Writing the report", holds_keys=True)

    def heading(self) -> tuple[str, Line]:
        return f"Project › {self.project.choices.name} › Report", []

    def compose_body(self) -> ComposeResult:
        yield self.text

    def status(self) -> Line:
        invitation = [Span("Press c to say what you found, in your own words.", Role.LIVE)]
        return super().status() or ([] if self.project.choices.conclusion else invitation)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "save":
            return not self.session.served
        return super().check_action(action, parameters)

    def action_conclude(self) -> None:
        def conclude(words: str) -> None:
            self.project = self.project.choosing(conclusion=words.strip())
            self._keep(self.project)
            self._write_up()

        self.ask("What you found:", conclude, self.project.choices.conclusion)

    def action_save(self) -> None:
        def contents() -> Iterable[str]:
            return report.markdown(report.parts(self.project, Pane(_WIDTH, 0)))

        source = source_of(self.project.choices)
        save_as(self, name_after(source.name, "project.md"), contents, lambda: [source.path])
