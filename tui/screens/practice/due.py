"""A learner's homework and quizzes: what is due, their marks, and the way in."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from engine.errors import InputError
from engine.wording import listed
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import columns
from tui.learner.assignments.desk import Desk
from tui.learner.assignments.paper import Paper, State
from tui.screens.base import TutorScreen
from tui.screens.menus import ChoiceScreen, MenuScreen, TextScreen
from tui.screens.practice.assignment import AssignmentScreen, reviewed_lines
from tui.widgets.host import host
from tui.widgets.menu import Item

_STATES = {
    State.UPCOMING: Span("not yet open", Role.DIM),
    State.OPEN: Span("open", Role.KEY),
    State.LATE: Span("late", Role.BAD),
    State.DONE: Span("✓ done", Role.GOOD),
    State.CLOSED: Span("closed", Role.DIM),
}
_TITLE = "Homework and quizzes"
_REFRESH = 30
"""Seconds, after which something may have opened or closed."""


class DueScreen(MenuScreen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(_TITLE)
        self._desk, self._papers = desk, list[Paper]()

    def heading(self) -> tuple[str, Line]:
        return super().heading()[0], [Span(self.session.name, Role.DIM)]

    def items(self) -> Sequence[Item]:
        if not self._papers:
            return []
        rows = [[Span(words, Role.DIM) for words in ("", "due", "mark", "")]]
        rows += map(_cells, self._papers)
        head, *lines = columns(rows, Pane(self.app.size.width - 5, 1, host(self).glyphs), "<<><")
        return [Item([Span("  "), *head])] + [
            Item(line, partial(self._choose, paper.assignment.id), self._detail_of(paper))
            for line, paper in zip(lines, self._papers, strict=True)
        ]

    def on_mount(self) -> None:
        self.set_interval(_REFRESH, self._read)

    def on_screen_resume(self) -> None:
        self._read()

    def _read(self) -> None:
        if not self.is_active:
            return
        try:
            papers = self._desk.papers()
        except InputError:  # Its words name a path on the server.
            self.introduction = "The class's records cannot be read. Tell your teacher."
        else:
            self._papers = sorted(papers, key=lambda one: one.state in (State.DONE, State.CLOSED))
            self.introduction = "" if papers else "Nothing is set."
        self.changed()

    def _detail_of(self, paper: Paper) -> str:
        words = [f"A {paper.assignment.kind}." * paper.assignment.is_quiz, paper.timing]
        if paper.to_read and paper.is_to_do:
            titles = {lesson.id: lesson.title for lesson in self.session.course.lessons}
            words.append(f"To finish reading: {listed([titles.get(n, n) for n in paper.to_read])}.")
        words.append("Enter goes over the answers." * paper.can_review)
        return " ".join(filter(None, words))

    def _choose(self, name: str) -> None:
        try:
            paper = self._desk.paper(name)
            if paper.can_review:
                title = f"{paper.assignment.title} › The answers"
                self.go(TextScreen(title, partial(reviewed_lines, self._desk.review(name))))
            elif paper.is_to_do and not paper.can_open:
                self._read_lesson(paper.to_read[0])
            else:
                self._open(paper)
        except InputError as error:
            self.say(str(error))

    def _read_lesson(self, name: str) -> None:
        from tui.screens.lesson import LessonScreen

        course = self.session.course
        self.go(LessonScreen(self.session.progress.last_place(course, name) or course.find(name)))

    def _open(self, paper: Paper) -> None:
        sitting = self._desk.open(paper.assignment.id)
        start = partial(self.go, AssignmentScreen(sitting, self.say))
        if paper.goes:
            start()
        elif paper.assignment.minutes:
            choices = [("Not now", None), ("Start the clock", start)]
            self.go(ChoiceScreen(sitting.title, f"{sitting.terms} {paper.timing}", choices))
        else:
            self.go(
                ChoiceScreen(sitting.title, sitting.terms, [("Start", start), ("Not now", None)])
            )


def way_in(home: TutorScreen, desk: Desk) -> list[Item]:
    """Home's row for this screen, with the next thing due. There is none if nothing is set."""
    try:
        papers = desk.papers()
    except InputError:
        papers = None  # The screen says what is wrong.
    line, detail = [Span(_TITLE)], "What has been set, and your marks."
    if waiting := [one for one in papers or () if one.is_to_do]:
        line.append(Span(f": {len(waiting)} to do", Role.KEY))
        detail = f"{waiting[0].assignment.title}. {waiting[0].timing}"
    return [] if papers == [] else [Item(line, lambda: home.go(DueScreen(desk)), detail)]


def reminder(desk: Desk) -> str:
    """For a learner who comes back to a lesson, and so does not see home's row."""
    with suppress(InputError):
        if titles := [paper.assignment.title for paper in desk.papers() if paper.is_to_do]:
            return f"To do: {listed(titles)}. Esc leads home, to your {_TITLE.lower()}."
    return ""


def _cells(paper: Paper) -> list[Span]:
    one, points = paper.assignment, paper.mark.points
    mark = f"{'–' if points is None else f'{points:g}'} of {one.points:g}"
    return [
        Span(one.title),
        Span(one.when(one.deadline(paper.login))),
        Span(mark),
        _STATES[paper.state],
    ]
