"""A page's questions, one at a time."""

from collections.abc import Callable
from dataclasses import replace

from engine.errors import InputError
from tui.course import expressions
from tui.course.attempt import Attempt
from tui.course.prose import inline, layout
from tui.course.question import Question
from tui.course.typed import read_number
from tui.draw.canvas import Line, Pane, Span
from tui.draw.roles import Role
from tui.draw.text import wrap
from tui.figures.core.scene import Scene, working_lines
from tui.learner.progress import SKIPPED, Progress
from tui.widgets.field import Field
from tui.widgets.figure_view import FigureView
from tui.widgets.keys import Key
from tui.widgets.menu import row

_TITLES = {
    "choice": "Question",
    "predict": "Predict",
    "hand": "By hand",
    "number": "Work it out",
    "find": "In the figure",
}


class QuestionView:
    def __init__(
        self,
        questions: list[Question],
        lesson: str,
        progress: Progress,
        figure: FigureView,
        open_field: Callable[[Field], None],
        *,
        afresh: bool = False,
    ) -> None:
        """With `afresh`, as in a review, earlier answers are not held to have settled anything."""
        self._lesson, self._progress = lesson, progress
        self._figure, self._open_field = figure, open_field
        self._attempts = [Attempt(q, progress.seed(lesson, q.id)) for q in questions]
        earlier = [] if afresh else progress.answers(lesson)
        self._tried = {answer.question for answer in earlier}
        self._won = {answer.question for answer in earlier if answer.right}
        self._index = next((i for i, q in enumerate(questions) if q.id not in self._won), 0)
        self._choice, self._choosing, self._hinted, self._complaint = 0, False, False, ""
        self.focus = (0, 0)
        """The first and last of the drawn lines that matter most just now."""
        self.moved = False
        """Set when the focus should be brought into view."""

    @property
    def attempt(self) -> Attempt:
        return self._attempts[self._index]

    @property
    def veils(self) -> bool:
        """Whether the figure should hold its result back."""
        question = self.attempt.question
        return question.kind == "predict" and question.id not in self._tried

    def keys(self) -> list[Key]:
        attempt, keys = self.attempt, []
        kind, more = attempt.question.kind, self._index + 1 < len(self._attempts)
        if not attempt.settled:
            if attempt.options:
                keys.append(Key("up down", "choose", self._move, "Choose an answer", 2))
            verb = "check" if kind == "find" else "answer"
            keys.append(Key("enter", verb, lambda _: self.confirm(), "Give your answer", 1))
            if attempt.question.hint or attempt.problem:
                keys.append(Key("h", "hint", self._hint, "Show a hint", 4))
            label = "skip" if kind == "predict" else "show me"
            keys.append(Key("s", label, self._skip, "Skip the question and see the answer", 5))
        elif more:
            keys.append(Key("enter", "next question", lambda _: self._turn(), rank=1))
        elif attempt.problem:
            keys.append(Key("enter", "another", self._another, "Try again with new numbers", 4))
        if len(self._attempts) > 1 and not self.veils:
            keys.append(
                Key("tab", "question", lambda _: self._turn(), "Go to the next question", 8)
            )
        return keys

    def click(self, index: int) -> None:
        if not self.attempt.settled:
            self._choice = index
            self.confirm()

    def confirm(self) -> None:
        attempt, self.moved, self._complaint = self.attempt, True, ""
        if attempt.options:
            option = attempt.options[self._choice]
            if option.text not in attempt.ruled_out:
                self._mark(lambda scene: attempt.chose(option, scene))
        elif attempt.question.kind == "find":
            self._mark(lambda scene: attempt.found(scene) if scene else attempt)
        else:
            self._choosing = True  # So that the problem is in view, and not the last reply.
            self._open_field(Field("Your answer:", self._typed))

    def lines(self, pane: Pane, fill: Callable[[str], str]) -> list[Line]:
        """`fill` puts live numbers into Markdown."""
        attempt, question = self.attempt, self.attempt.question
        title = _TITLES[question.kind]
        if len(self._attempts) > 1:
            title += f" ({self._index + 1} of {len(self._attempts)})"
        if question.id in self._won and not attempt.settled:
            title += " ✓"
        # The title runs into the question, because at 80x24 every row counts.
        ask = attempt.problem.ask if attempt.problem else fill(question.ask)
        opening, _, rest = ask.partition("\n\n")
        lines = wrap([Span(f"{title}: ", Role.HEADING), *inline(opening)], pane)
        lines += [line for line in layout(rest, pane) if line]
        self.focus = (0, len(lines))
        for index, option in enumerate(attempt.options):
            right, wrong = option.text == attempt.correct, option.text in attempt.ruled_out
            if attempt.settled and not right and not wrong:
                continue
            mark = Span("✓ ", Role.GOOD) if right else Span("✗ ", Role.BAD) if wrong else Span("○ ")
            chosen = index == self._choice and not attempt.settled
            wrapped = wrap(inline(fill(option.text)), pane.sized(pane.width - 2), [mark])
            for line in wrapped:
                lines.append(row(line, pane, f"option:{index}", chosen=chosen))
                if line is not wrapped[0]:
                    lines[-1][0] = lines[-1][0]._replace(text="  ")
            if chosen:
                self.focus = (len(lines) - len(wrapped), len(lines) - 1)
        if not attempt.options and not attempt.settled:
            doing = "when the figure shows it" if question.kind == "find" else "to type your answer"
            lines.append([Span("Enter", Role.KEY, None, "key:enter"), Span(f" {doing}", Role.DIM)])
        if (feedback := self._feedback(pane, fill)) and not self._choosing:
            self.focus = (len(lines), len(lines) + len(feedback) - 1)
        return lines + feedback

    def _feedback(self, pane: Pane, fill: Callable[[str], str]) -> list[Line]:
        attempt, question, lines = self.attempt, self.attempt.question, []
        if self._complaint:
            lines += wrap([Span(self._complaint, Role.BAD)], pane)
        elif attempt.right:
            lines += wrap([Span("✓ Right. ", Role.GOOD), *inline(attempt.reply)], pane)
        elif attempt.right is False:
            retry = "" if attempt.settled else "Try again."
            lines += wrap([Span("✗ No. ", Role.BAD), *inline(attempt.reply or retry)], pane)
        if attempt.settled:
            if attempt.correct and not attempt.options and not attempt.right:
                lines += wrap([Span(f"The answer is {attempt.correct}.", Role.STRONG)], pane)
            if attempt.problem:
                lines += working_lines(attempt.problem.working, pane)
            lines += layout(fill(question.explain), pane)
        elif self._hinted:
            hint = fill(question.hint) or (attempt.problem.hint if attempt.problem else "")
            lines += wrap([Span("Hint: ", Role.KEY), *inline(hint)], pane)
        return lines

    def _move(self, key: str) -> None:
        last = len(self.attempt.options) - 1
        self._choice = max(0, min(self._choice + (1 if key == "down" else -1), last))
        self.moved = self._choosing = True

    def _hint(self, _: str) -> None:
        self._hinted, self.moved, self._choosing = True, True, False

    def _skip(self, _: str) -> None:
        attempt = replace(self.attempt, right=None, reply="", answer=SKIPPED)
        self._mark(attempt.shown)

    def _typed(self, text: str) -> None:
        attempt, self.moved, self._choosing = self.attempt, True, False
        if text.strip():
            try:
                read_number(text)
            except InputError as error:
                self._complaint = str(error)
            else:
                self._mark(lambda scene: attempt.typed(text, scene))

    def _mark(self, marking: Callable[[Scene | None], Attempt]) -> None:
        """Marking may need the figure's facts, so it waits its turn behind the figure's keys."""
        index, question = self._index, self.attempt.question

        def done(attempt: Attempt) -> None:
            if self._attempts[index].settled:
                return
            self._attempts[index], self._complaint = attempt, ""
            self.moved, self._choosing = True, False
            self._progress.record(self._lesson, question.id, attempt.answer, bool(attempt.right))
            self._tried.add(question.id)
            if attempt.right:
                self._won.add(question.id)
            if attempt.settled and self._figure.is_open:
                then, veiled = expressions.changes(question.then), self.veils
                self._figure.change(lambda scene: scene.viewed(veiled=veiled).changed(then))

        if self._figure.is_open and not self._figure.error:
            self._figure.consult(marking, done)
        elif not question.needs_figure:
            done(marking(None))

    def _another(self, _: str) -> None:
        question = self.attempt.question
        seed = self._progress.seed(self._lesson, question.id)
        self._attempts[self._index], self._hinted, self.moved = Attempt(question, seed), False, True

    def _turn(self) -> None:
        self._index = (self._index + 1) % len(self._attempts)
        self._choice, self._hinted, self._complaint, self.moved = 0, False, "", True
        veiled = self.veils
        self._figure.change(lambda scene: scene.viewed(veiled=veiled))
