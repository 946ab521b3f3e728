"""The workshop: the learner edits in their own editor, and each save is checked here."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from engine import work
from tui.course.prose import layout
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph, wrap
from tui.figures.core.scene import Scene, working_lines
from tui.screens.figure import FigureScreen
from tui.screens.lesson import LessonScreen
from tui.screens.menus import TextScreen
from tui.widgets.keys import Key
from tui.widgets.worker import Worker
from tui.workshop.bench import Checked, examine, verdict_on
from tui.workshop.exercises import Exercise, exercises, source_of, write_starters

_WATCH_EVERY = 0.2
_MARKS = {True: Span("✓", Role.GOOD), False: Span("✗", Role.BAD), None: Span("·", Role.DIM)}


class WorkshopScreen(FigureScreen):
    def __init__(self, folder: Path, shown_as: str) -> None:
        super().__init__()
        self._folder, self._shown_as = folder, shown_as
        self._sources = {one: source_of(folder, one) for one in exercises()}
        self._passed: dict[Exercise, bool] = {}
        self._hints = dict.fromkeys(exercises(), 0)
        self._index, self._new_hint = 0, False
        self._checked: Checked | None = None
        self._sweeper = Worker(self.redraw)
        """Checks the exercises that are not on screen, with no progress bar to get in the way."""
        everything = partial(self._check_each, exercises())
        self.worker.run(everything, self._resume, self.say, "Checking your files")

    @property
    def exercise(self) -> Exercise:
        return exercises()[self._index]

    def on_mount(self) -> None:
        self.set_interval(_WATCH_EVERY, self._watch)

    def on_unmount(self) -> None:
        self._sweeper.close()

    def heading(self) -> tuple[str, Line]:
        marks = [_MARKS[self._passed.get(one)] for one in exercises()]
        marks[self._index] = marks[self._index]._replace(paper=Role.CHOSEN)
        return f"Workshop › {self._index + 1}. {self.exercise.title}", marks

    def own_keys(self) -> list[Key]:
        hinted = self._hints[self.exercise] == len(self.exercise.hints)
        return [
            Key("n", "next", lambda _: self._turn(1), "Next exercise", 1),
            Key("p", "previous", lambda _: self._turn(-1), "Previous exercise", 4),
            Key("h", "solution" if hinted else "hint", self._hint, "A hint, then the solution", 1),
            Key("/", "lesson", self._read_lesson, "Open this exercise's lesson", 3),
            Key("r", "recheck", lambda _: self._check(), "Check again on fresh inputs", 5),
            *(key for key in super().own_keys() if key.keys != "0"),
        ]

    def lines(self, pane: Pane) -> Sequence[Line]:
        exercise, lines = self.exercise, []
        path = str(Path(self._shown_as) / exercise.file)
        if not (verdict := self._checked and self._checked.verdict):
            lines += paragraph(f"Checking {path}…" if self.worker.busy else path, pane, Role.DIM)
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
            start = len(lines) + 1
            lines += [[], *wrap([Span(f"Hint {number}: ", Role.KEY), Span(hint)], pane)]
            if self._new_hint:
                self.text.reveal(start, len(lines) - 1)
        self._new_hint = False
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
        self._check()

    def _check(self) -> None:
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
        self.worker.run(lambda: examine(self._folder, exercise), done, self.say, "Checking")

    def _turn(self, by: int) -> None:
        if 0 <= self._index + by < len(exercises()):
            self._index += by
            self.figure.open(None)
            try:
                write_starters(self._folder)  # Deleting a file is the way to start it again.
            except OSError as error:
                self.say(f"{error.filename}: {error.strerror}")
            self._sources[self.exercise] = source_of(self._folder, self.exercise)
            self._check()

    def _watch(self) -> None:
        for index, exercise in enumerate(exercises()):
            source = source_of(self._folder, exercise)
            if source and source != self._sources[exercise]:
                self._sources[exercise], self._index, self.message = source, index, ""
                self._forget_users_of(exercise)
                self._check()
                self.redraw()

    def _forget_users_of(self, changed: Exercise) -> None:
        """An exercise that imports a changed file must be checked again."""
        stale = [changed]
        for exercise in exercises():
            if any(one.module.encode() in self._sources[exercise] for one in stale):
                stale.append(exercise)
                self._passed.pop(exercise, None)

    def _hint(self, _: str) -> None:
        exercise = self.exercise
        if self._hints[exercise] < len(exercise.hints):
            self._hints[exercise] += 1
            self._new_hint = True
        else:
            code = f"```\n{exercise.solution}```"
            self.go(TextScreen(f"One solution to {exercise.file}", lambda pane: layout(code, pane)))

    def _read_lesson(self, _: str) -> None:
        self.go(LessonScreen(self.session.course.find(self.exercise.lesson)))
