"""The workshop: the learner edits in their own editor, and each save is checked here."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textual.binding import Binding

from engine import work
from tui.course.prose import layout
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph, wrap
from tui.figures.core.scene import Scene, working_lines
from tui.screens.figure import FigureScreen
from tui.screens.lesson import LessonScreen
from tui.screens.menus import TextScreen
from tui.widgets.jobs import Jobs
from tui.workshop.bench import Checked, examine, verdict_on
from tui.workshop.exercises import Exercise, exercises, source_of, write_starters

_WATCH_EVERY = 0.2
_MARKS = {True: Span("✓", Role.GOOD), False: Span("✗", Role.BAD), None: Span("·", Role.DIM)}


class WorkshopScreen(FigureScreen):
    BINDINGS = [
        Binding("n", "turn(1)", "next", tooltip="Next exercise"),
        Binding("p", "turn(-1)", "previous", tooltip="Previous exercise"),
        Binding("h", "hint", "hint", tooltip="A hint, and after the last the solution"),
        Binding("h", "solution", "solution", tooltip="Show a solution"),
        Binding("slash", "lesson", "lesson", tooltip="Open this exercise's lesson"),
        Binding("r", "recheck", "recheck", tooltip="Check again on fresh inputs"),
    ]

    def __init__(self, folder: Path, shown_as: str) -> None:
        super().__init__()
        self._folder, self._shown_as = folder, shown_as
        self._sources = {one: source_of(folder, one) for one in exercises()}
        self._passed: dict[Exercise, bool] = {}
        self._hints = dict.fromkeys(exercises(), 0)
        self._index = 0
        self._checked: Checked | None = None
        self._sweeper = Jobs(self)
        """Checks the exercises that are not on screen, with no progress bar to get in the way."""

    @property
    def exercise(self) -> Exercise:
        return exercises()[self._index]

    def on_mount(self) -> None:
        everything = partial(self._check_each, exercises())
        self.jobs.run(everything, self._resume, self.say, "Checking your files", holds_keys=True)
        self.set_interval(_WATCH_EVERY, self._watch)

    def on_unmount(self) -> None:
        self._sweeper.cancel()

    def heading(self) -> tuple[str, Line]:
        marks = [_MARKS[self._passed.get(one)] for one in exercises()]
        marks[self._index] = marks[self._index]._replace(paper=Role.CHOSEN)
        return f"Workshop › {self._index + 1}. {self.exercise.title}", marks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "hint":
            return self._hints[self.exercise] < len(self.exercise.hints)
        return super().check_action(action, parameters)

    def lines(self, pane: Pane) -> Sequence[Line]:
        exercise, lines = self.exercise, []
        path = str(Path(self._shown_as) / exercise.file)
        if not (verdict := self._checked and self._checked.verdict):
            lines += paragraph(f"Checking {path}…" if self.jobs.busy else path, pane, Role.DIM)
        elif verdict.passed:
            done = all(self._passed.get(one) for one in exercises())
            onward = "Every exercise passes." if done else "Press n for the next."
            lines += wrap([Span(f"✓ {exercise.file} passes. ", Role.GOOD), Span(onward)], pane)
            lines += working_lines(verdict.lines, pane)
        elif self._passed.get(exercise) is None:
            words = [Span("Open "), Span(path, Role.KEY), Span(" in your editor, and write ")]
            lines += wrap([*words, Span(f"{exercise.function}. Each save is checked here.")], pane)
        else:
            lines += paragraph(f"✗ {path}", pane, Role.BAD) + working_lines(verdict.lines, pane)
        lines += [[], *layout(exercise.brief, pane)]
        for number, hint in enumerate(exercise.hints[: self._hints[exercise]], 1):
            lines += [[], *wrap([Span(f"Hint {number}: ", Role.KEY), Span(hint)], pane)]
        return lines

    def _check_each(self, among: Sequence[Exercise]) -> dict[Exercise, bool]:
        passed = {}
        for index, exercise in enumerate(among):
            with work.part(index, len(among)):
                if (verdict := verdict_on(self._folder, exercise)).started:
                    passed[exercise] = verdict.passed
        return passed

    def _resume(self, passed: dict[Exercise, bool]) -> None:
        self._passed = passed
        self._index = next((i for i, one in enumerate(exercises()) if not passed.get(one)), 0)
        self.action_recheck()

    def action_recheck(self) -> None:
        exercise, self.text.top = self.exercise, 0

        def done(checked: Checked) -> None:
            self._checked = checked
            self._passed.pop(exercise, None)
            if checked.verdict.started:
                self._passed[exercise] = checked.verdict.passed
            self.figure.open(lambda: Scene(checked.figure))
            unmarked = [one for one in exercises() if one not in self._passed]
            self._sweeper.run(partial(self._check_each, unmarked), self._passed.update, self.say)

        self._sweeper.cancel()
        self._checked = None
        self.jobs.run(lambda: examine(self._folder, exercise), done, self.say, "Checking")
        self.changed()

    def action_turn(self, by: int) -> None:
        if 0 <= self._index + by < len(exercises()):
            self._index += by
            self.figure.open(None)
            try:
                write_starters(self._folder)  # Deleting a file is the way to start it again.
            except OSError as error:
                self.say(f"{error.filename}: {error.strerror}")
            self._sources[self.exercise] = source_of(self._folder, self.exercise)
            self.action_recheck()

    def _watch(self) -> None:
        for index, exercise in enumerate(exercises()):
            source = source_of(self._folder, exercise)
            if source and source != self._sources[exercise]:
                self._sources[exercise], self._index, self.message = source, index, ""
                self._forget_users_of(exercise)
                self.action_recheck()

    def _forget_users_of(self, changed: Exercise) -> None:
        """An exercise that imports a changed file must be checked again."""
        stale = [changed]
        for exercise in exercises():
            if any(one.module.encode() in self._sources[exercise] for one in stale):
                stale.append(exercise)
                self._passed.pop(exercise, None)

    def action_hint(self) -> None:
        self._hints[self.exercise] += 1
        self.action_zoom(False)
        self.text.top = len(self.lines(self.text.pane))  # The new hint is at the end.

    def action_solution(self) -> None:
        code = f"```\n{self.exercise.solution}```"
        self.go(TextScreen(f"One solution to {self.exercise.file}", partial(layout, code)))

    def action_lesson(self) -> None:
        self.go(LessonScreen(self.session.course.find(self.exercise.lesson)))
