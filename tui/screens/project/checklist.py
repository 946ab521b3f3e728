"""The guided project's steps, with what has been chosen at each."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual.binding import Binding

from tui.analysis.choices import Choices
from tui.analysis.project import Project
from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.lab.advice import with_keys
from tui.lab.sources import Source
from tui.project.keeping import keep, kept, resumed, started_on
from tui.project.steps import HOLD_OUT, STEPS, Step
from tui.screens.lab.reading import ReadingScreen
from tui.screens.lab.sources import SourceScreen
from tui.screens.menus import ChoiceScreen, MenuScreen
from tui.screens.project.report import ReportScreen
from tui.screens.project.step import StepScreen
from tui.tables.options import ReadOptions
from tui.widgets.menu import Item

_INTRODUCTION = "One analysis, from question to report. Your choices are saved as you go."
_TABLE = "A bundled table, or one of your own. Choosing another starts a new project."
_REPORT = "Your finding, with every choice and the feedback on it."


class ProjectScreen(MenuScreen):
    BINDINGS = [Binding("o", "reading", "reading", tooltip="Change how the file is read")]

    def __init__(self) -> None:
        super().__init__("Project", _INTRODUCTION)
        self.choices = kept(self.session)
        self._project: Project | None = None

    def items(self) -> Sequence[Item]:
        choices = self.choices

        def row(number: int, title: str, made: str, go: Callable[[], object], detail: str) -> Item:
            if number > (reached := choices.done if choices.name else -1):
                return Item([Span(f"    {title}", Role.DIM)])
            tick = Span("✓ ", Role.GOOD) if number < reached else Span("  ")
            return Item([tick, Span(f"{title:<15}"), Span(made, Role.LIVE)], go, detail)

        items = [row(-1, "Table", choices.name, self._choose_table, _TABLE)]
        for i, step in enumerate(STEPS):
            made = step.summary(choices) if i < choices.done else ""
            go = partial(self._read, partial(self._open, step))
            items.append(
                row(i, f"{i + 1}. {step.title}", made, go, step.why_fixed(choices) or step.task)
            )
        go = partial(self._read, partial(self._open, None))
        return [*items, row(len(STEPS), "Report", "", go, _REPORT)]

    def on_screen_resume(self) -> None:
        self.menu.fill(self.items(), at=self.choices.done + 1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "reading":
            return bool(self.choices.path) and not HOLD_OUT.why_fixed(self.choices)
        return super().check_action(action, parameters)

    def action_reading(self) -> None:
        def read(options: ReadOptions) -> None:
            self._start(replace(self.choices, options=options, done=0, target="", task=None))

        self.go(ReadingScreen(self.choices.options, read, "Project"))

    def _keep(self, project: Project) -> None:
        self._project = project
        if project.choices != self.choices:
            self.choices = project.choices
            keep(self.session, self.choices)

    def _choose_table(self) -> None:
        def picked(source: Source) -> None:
            # pop_until_active pops later, by when a small table's first step may be on top.
            while self.app.screen is not self:
                self.app.pop_screen()
            self._start(started_on(source, self.choices))

        def choose() -> None:
            self.go(SourceScreen(picked))

        if not self.choices.done:
            return choose()
        question = f"A new project replaces the one on {self.choices.name}, and its report."
        self.go(ChoiceScreen("Project", question, [("Keep it", None), ("Start afresh", choose)]))

    def _start(self, choices: Choices) -> None:
        self.choices, self._project = choices, None
        keep(self.session, choices)
        self._read(partial(self._open, STEPS[0]))

    def _read(self, then: Callable[[Project], None]) -> None:
        if self._project:
            return then(self._project)
        read, label = partial(resumed, self.choices, self.session), f"Reading {self.choices.name}"
        self.jobs.run(read, then, lambda why: self.say(with_keys(why)), label, holds_keys=True)

    def _open(self, step: Step | None, project: Project) -> None:
        """No step means the report."""
        self._keep(project)
        self.go(
            StepScreen(step, project, self._keep) if step else ReportScreen(project, self._keep)
        )
