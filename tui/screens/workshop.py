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
from tui.workshop.comparison import SideBySide
from tui.workshop.demos import compared
from tui.workshop.exercises import Exercise, exercises, source_of, write_starters
from tui.workshop.marking import Verdict, verdict_on

_WATCH_EVERY = 0.2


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
        self._verdicts: dict[Exercise, Verdict] = {}
        """On the files as they are now. One is missing until its file has been checked."""
        self._hints = dict.fromkeys(exercises(), 0)
        self.exercise = exercises()[0]
        self._sweeper = Jobs(self)
        """Checks the exercises that are not on screen, with no progress bar to get in the way."""

    def on_mount(self) -> None:
        everything = partial(self._check_each, exercises())
        self.jobs.run(everything, self._resume, self.say, "Checking your files", holds_keys=True)
        self.set_interval(_WATCH_EVERY, self._watch)

    def on_unmount(self) -> None:
        self._sweeper.cancel()

    def heading(self) -> tuple[str, Line]:
        marks = [_mark(self._verdicts.get(one)) for one in exercises()]
        index = exercises().index(self.exercise)
        marks[index] = marks[index]._replace(paper=Role.CHOSEN)
        return f"Workshop › {index + 1}. {self.exercise.title}", marks

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "hint":
            return self._hints[self.exercise] < len(self.exercise.hints)
        return super().check_action(action, parameters)

    def lines(self, pane: Pane) -> Sequence[Line]:
        exercise, verdict, lines = self.exercise, self._verdicts.get(self.exercise), []
        path = str(Path(self._shown_as) / exercise.file)
        if self.jobs.busy or not verdict:
            lines += paragraph(f"Checking {path}…" if self.jobs.busy else path, pane, Role.DIM)
        elif verdict.passed:
            onward = "Press n for the next." if self._to_do() else "Every exercise passes."
            lines += wrap([Span(f"✓ {exercise.file} passes. ", Role.GOOD), Span(onward)], pane)
            lines += working_lines(verdict.lines, pane)
        elif not verdict.started:
            words = [Span("Open "), Span(path, Role.KEY), Span(" in your editor, and write ")]
            lines += wrap([*words, Span(f"{exercise.function}. Each save is checked here.")], pane)
        else:
            lines += paragraph(f"✗ {path}", pane, Role.BAD) + working_lines(verdict.lines, pane)
        lines += [[], *layout(exercise.brief, pane)]
        for number, hint in enumerate(exercise.hints[: self._hints[exercise]], 1):
            label = Span(f"Hint {number} of {len(exercise.hints)}: ", Role.KEY)
            lines += [[], *wrap([label, Span(hint)], pane)]
        return lines

    def _to_do(self) -> list[Exercise]:
        passed = {one for one, verdict in self._verdicts.items() if verdict.passed}
        return [one for one in exercises() if one not in passed]

    def _check_each(self, among: Sequence[Exercise]) -> dict[Exercise, Verdict]:
        verdicts = {}
        for index, exercise in enumerate(among):
            with work.part(index, len(among)):
                verdicts[exercise] = verdict_on(self._folder, exercise)
        return verdicts

    def _resume(self, verdicts: dict[Exercise, Verdict]) -> None:
        self._verdicts = verdicts
        self._show((self._to_do() or exercises())[0])

    def _show(self, exercise: Exercise) -> None:
        if exercise != self.exercise:
            self.exercise = exercise
            self.figure.open(None)
        self.action_recheck()

    def action_recheck(self) -> None:
        exercise, self.text.top = self.exercise, 0

        def check() -> tuple[Verdict, SideBySide]:
            verdict = verdict_on(self._folder, exercise)
            return verdict, compared(self._folder, exercise, verdict)

        def done(checked: tuple[Verdict, SideBySide]) -> None:
            self._verdicts[exercise], comparison = checked
            self.figure.open(lambda: Scene(comparison))
            rest = [one for one in exercises() if one not in self._verdicts]
            self._sweeper.run(partial(self._check_each, rest), self._verdicts.update, self.say)

        self._sweeper.cancel()
        self.jobs.run(check, done, self.say, "Checking")
        self.changed()

    def action_turn(self, by: int) -> None:
        if 0 <= (index := exercises().index(self.exercise) + by) < len(exercises()):
            try:
                write_starters(self._folder)  # Deleting a file is the way to start it again.
            except OSError as error:
                self.say(f"{error.filename}: {error.strerror}")
            self._show(exercises()[index])

    def _watch(self) -> None:
        for exercise in exercises():
            source = source_of(self._folder, exercise)
            if source and source != self._sources[exercise]:
                self._sources[exercise], self.message = source, ""
                self._forget(exercise)
                self._show(exercise)

    def _forget(self, changed: Exercise) -> None:
        """A changed file must be checked again, and so must any that imports it."""
        stale = [changed]
        for exercise in exercises():
            if any(one.module.encode() in self._sources[exercise] for one in stale):
                stale.append(exercise)
        for exercise in stale:
            self._verdicts.pop(exercise, None)

    def action_hint(self) -> None:
        self._hints[self.exercise] += 1
        self.action_zoom(False)
        self.text.top = len(self.lines(self.text.pane))  # The new hint is at the end.

    def action_solution(self) -> None:
        code = f"```\n{self.exercise.solution}```"
        title = f"Workshop › One solution to {self.exercise.file}"
        self.go(TextScreen(title, partial(layout, code)))

    def action_lesson(self) -> None:
        self.go(LessonScreen(self.session.course.find(self.exercise.lesson)))


def _mark(verdict: Verdict | None) -> Span:
    if not (verdict and verdict.started):
        return Span("·", Role.DIM)
    return Span("✓", Role.GOOD) if verdict.passed else Span("✗", Role.BAD)
