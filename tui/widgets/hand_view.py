"""A lesson's problem by hand. It is worked as in practice, but counts as one question."""

from collections.abc import Sequence
from dataclasses import replace

from textual.binding import Binding

from tui.course.prose import inline, plain_words
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph
from tui.learner.rows import SKIPPED, Context
from tui.learner.work import Work, WorkRules
from tui.widgets.host import Said, host
from tui.widgets.jobs import Jobs
from tui.widgets.problem.page import page
from tui.widgets.problem.solving import Solving
from tui.widgets.problem.view import ProblemView
from tui.widgets.question_lines import Asking
from tui.widgets.quiz import Quiz

_ANOTHER = [
    Span("Press ", Role.DIM),
    Span("a", Role.KEY, None, "key:a"),
    Span(" for another.", Role.DIM),
]


class HandView(ProblemView):
    BINDINGS = [
        *ProblemView.BINDINGS,  # Or Enter here would replace all of its meanings there.
        Binding("enter", "set_again", "try again", tooltip="Set the problem"),
        Binding("a", "another", "another", tooltip="Try again with new numbers"),
    ]

    _quiz: Quiz
    _at: int
    """The index of the question's stop."""

    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self)

    def ask(self, quiz: Quiz, at: int) -> None:
        """Carry on with this problem, or set it: off the loop, since that may need the engine."""
        self._quiz, self._at = quiz, at
        asking = self._asking
        attempt = quiz.attempt_at(asking.attempt.question)
        pane = Pane(*self.app.size, host(self).glyphs)

        def set_problem() -> Solving:
            assert attempt.problem
            solving = Solving(Work(quiz.progress, "", attempt.problem, WorkRules(Context.LESSON)))
            page(solving, pane)  # Whatever its picture imports is loaded here.
            return solving

        def done(solving: Solving) -> None:
            asking.solving = solving
            self.pose(solving)

        self.jobs.cancel()
        if not asking.solving:
            self.jobs.run(set_problem, done, self._say, "Setting the problem", holds_keys=True)
        self.pose(asking.solving)

    def follow(self) -> None:
        super().follow()  # It may show all the working at once, which ends the problem.
        if self.solving and self.solving.is_done:
            asking = self._asking
            asking.attempt = replace(asking.attempt, settled=True)
            explain = inline(self._quiz.figure.fill(self._at, asking.attempt.question.explain))
            self.solving.news = [*explain, Span(" " * bool(explain)), *_ANOTHER]

    def answer(self, text: str) -> None:
        work = self.posed.work
        was_told = not work.can_hint  # The last hint is the answer.
        super().answer(text)
        # Everyone has their own numbers, so a wrong number itself would tell a teacher nothing.
        if (verdict := self.posed.verdict) and verdict.kind == "wrong":
            self._record(verdict.slip or "another number", right=False)
        elif not work.step:
            self._record(SKIPPED if was_told else text, right=not was_told)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {
            "set_again": not self.solving and not self.jobs.busy,
            "another": bool(self.solving and self.solving.is_done),
        }.get(action, super().check_action(action, parameters))

    def action_hint(self) -> None:
        asking = self._asking
        if asking.attempt.question.hint and not asking.news:  # The lesson's comes first.
            asking.tell("hint")
            self._say(plain_words(self._quiz.figure.fill(self._at, asking.attempt.question.hint)))
        else:
            super().action_hint()

    def action_reveal(self) -> None:
        super().action_reveal()
        self._record(SKIPPED, right=False)

    def action_another(self) -> None:
        self._asking.solving = None
        self.ask(self._quiz, self._at)

    action_set_again = action_another

    @property
    def _asking(self) -> Asking:
        return self._quiz.at[self._at]

    def _lines(self, pane: Pane) -> Sequence[Line]:
        lines = super()._lines(pane)
        words = "Setting a problem…" if self.jobs.busy else "No problem is set. Enter sets one."
        return lines if self.solving else [[], *paragraph(words, pane, Role.DIM)]

    def _say(self, words: str) -> None:
        self.post_message(Said(words))

    def _record(self, answer: str, *, right: bool) -> None:
        lesson, question = self._quiz.place.lesson, self._asking.attempt.question
        self._quiz.progress.record(lesson.id, question.id, answer, right)
