"""A lesson's problem by hand. It is worked as in practice, but counts as one question."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual.binding import Binding
from textual.message import Message

from tui.course.problem import Verdict
from tui.course.prose import inline, plain_words
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import paragraph
from tui.learner.rows import SKIPPED, Context
from tui.learner.work import Rules, Work
from tui.widgets.host import Said, host
from tui.widgets.jobs import Jobs
from tui.widgets.problem.page import page
from tui.widgets.problem.solving import Solving
from tui.widgets.problem.view import ProblemView
from tui.widgets.question_lines import Asking, Fill
from tui.widgets.quiz import Quiz

_ANOTHER = [
    Span("Press ", Role.DIM),
    Span("a", Role.KEY, None, "key:a"),
    Span(" for another.", Role.DIM),
]


class HandView(ProblemView):
    BINDINGS = [
        Binding("enter", "answer", "answer", tooltip="Give your answer"),
        Binding("enter", "read_on", "next step", tooltip="Go on to the next step"),
        Binding("enter", "set_again", "try again", tooltip="Set the problem"),
        Binding("h", "hint", "hint", tooltip="The next of three hints"),
        Binding("t", "steps", "steps", tooltip="Break it into steps"),
        Binding("s", "reveal", "show me", tooltip="Give up, and see the working"),
        Binding("a", "another", "another", tooltip="Try again with new numbers"),
    ]

    class Settled(Message):
        """The problem is over, one way or another."""

    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self._posed: tuple[Quiz, Asking] | None = None
        self._at = 0
        self._fill: Fill = str

    def pose(self, quiz: Quiz, at: int) -> None:
        """Carry on with this problem, or set it: off the loop, since that may need the engine."""
        asking = quiz.at[at]
        self._posed, self.solving, self.top = (quiz, asking), asking.solving, 0
        self._at, self._fill = at, partial(quiz.figure.fill, at)
        self.field.clear()
        self.jobs.cancel()
        attempt = quiz.attempt_at(asking.attempt.question)
        pane = Pane(*self.app.size, host(self).glyphs)

        def set_problem() -> Solving:
            assert attempt.problem
            solving = Solving(Work(quiz.progress, "", attempt.problem, Rules(Context.LESSON)))
            page(solving, pane)  # Whatever its picture imports is loaded here.
            return solving

        def done(solving: Solving) -> None:
            self.solving = asking.solving = solving
            self.follow()

        def failed(message: str) -> None:
            self.post_message(Said(message))

        if not self.solving:
            self.jobs.run(set_problem, done, failed, "Setting the problem", holds_keys=True)
        self.follow()

    def follow(self) -> None:
        super().follow()  # It may show all the working at once, which ends the problem.
        if self._posed and self.solving and self.solving.is_done:
            asking = self._posed[1]
            asking.attempt = replace(asking.attempt, settled=True)
            explain = inline(self._fill(asking.attempt.question.explain))
            self.solving.news = [*explain, Span(" " * bool(explain)), *_ANOTHER]
            self.post_message(self.Settled())

    def answer(self, text: str) -> Verdict:
        assert self.solving
        work = self.solving.work
        is_last, was_told = work.index == work.asked[-1], len(work.hints) == 3
        verdict = self.solving.answer(text)
        if verdict.is_attempt:
            self.field.clear()
        # Everyone has their own numbers, so a wrong number itself would tell a teacher nothing.
        if verdict.kind == "wrong":
            self._record(verdict.slip or "another number", right=False)
        elif verdict.right and is_last:
            self._record(SKIPPED if was_told else text, right=not was_told)
        self.follow()
        return verdict

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not (solving := self.solving):
            return action == "set_again" and not self.jobs.busy
        return {
            "set_again": False,
            "read_on": not self.step and not solving.is_done,
            "hint": bool(self.step) and solving.work.can_hint,
            "steps": bool(self.step) and solving.work.can_open,
            "reveal": bool(self.step),
            "another": solving.is_done,
        }.get(action, super().check_action(action, parameters))

    def on_unmount(self) -> None:
        self.jobs.cancel()

    def action_read_on(self) -> None:
        if self.solving:
            self.solving.read_on()
            self.follow()

    def action_hint(self) -> None:
        asking = self._posed and self._posed[1]
        if asking and asking.attempt.question.hint and not asking.news:  # The lesson's comes first.
            asking.tell("hint")
            self.post_message(Said(plain_words(self._fill(asking.attempt.question.hint))))
        elif self.solving:
            self.solving.hint()
            self.follow()

    def action_steps(self) -> None:
        if self.solving:
            self.solving.open_steps()
            self.field.clear()
            self.follow()

    def action_reveal(self) -> None:
        if self.solving:
            self.solving.reveal()
            self._record(SKIPPED, right=False)
            self.follow()

    def action_another(self) -> None:
        if self._posed:
            self._posed[1].solving = None
            self.pose(self._posed[0], self._at)

    action_set_again = action_another

    def _lines(self, pane: Pane) -> Sequence[Line]:
        lines = super()._lines(pane)
        words = "Setting a problem…" if self.jobs.busy else "No problem is set. Enter sets one."
        return lines if self.solving else [[], *paragraph(words, pane, Role.DIM)]

    def _record(self, answer: str, *, right: bool) -> None:
        if self._posed:
            quiz, asking = self._posed
            quiz.progress.record(quiz.place.lesson.id, asking.attempt.question.id, answer, right)
