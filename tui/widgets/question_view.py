"""A page's text, with its questions beneath, one at a time."""

from collections.abc import Callable, Sequence

from textual import events
from textual.binding import Binding

from engine.errors import InputError
from tui.course import live
from tui.course.problem import Problem
from tui.course.typed import read_number
from tui.draw.canvas import Line, Pane
from tui.widgets.canvas_view import CanvasView
from tui.widgets.figure_view import FigureView
from tui.widgets.host import Changed, Said
from tui.widgets.jobs import Jobs
from tui.widgets.prose import Lines, Prose, Rows
from tui.widgets.question_lines import Laid, question_lines
from tui.widgets.quiz import Quiz

Ask = Callable[[str, Callable[[str], object], str], object]
_STARTS_A_NUMBER = "0123456789.,-−"


class QuestionView(Prose):
    BINDINGS = [
        Binding("down", "choose(1)", "choose", key_display="↑↓", tooltip="Choose an answer"),
        Binding("up", "choose(-1)"),
        Binding("down", "line(1)", key_display="↑↓", tooltip="Scroll by a line"),
        Binding("up", "line(-1)"),
        Binding("enter", "approach", "question", tooltip="Go to the question"),
        Binding("enter", "answer", "answer", tooltip="Give your answer"),
        Binding("enter", "check", "check", tooltip="Check the figure as it is now"),
        Binding("enter", "onward", "next question", tooltip="Go to the next question"),
        Binding("enter", "another", "another", tooltip="Try again with new numbers"),
        Binding("h", "hint", "hint", tooltip="Show a hint"),
        Binding("s", "skip", "skip", tooltip="Skip the question and see the answer"),
        Binding("tab", "turn", "other question", tooltip="Go to the page's next question"),
    ]

    def __init__(self, before: Lines, figure: FigureView, ask: Ask) -> None:
        """`before` is the text above the question, and `ask` opens a field."""
        super().__init__(self._all_lines)
        self.quiz: Quiz | None = None
        self.jobs = Jobs(self)
        self._before, self._figure, self._ask = before, figure, ask
        self._start, self._laid = 0, Laid([], (0, 0), (0, 0), None)
        self._following = ""
        """What to keep in view until the learner scrolls: "question", "feedback" or nothing."""
        self._has_arrows = False
        """Whether ↑ and ↓ have been taken from the crosshair."""

    def open(self, quiz: Quiz | None) -> None:
        self.quiz, self.top, self._following, self._has_arrows = quiz, 0, "", False
        self._set_problem()

    def fill(self, markdown: str) -> str:
        return self._figure.notes.get(markdown) or live.fill(markdown, None)

    @property
    def is_engaged(self) -> bool:
        """Whether keys go to the question. Until it is in view, Enter must not answer it."""
        if not self.quiz or (self._offers_options and self._figure.has_cursor):
            return bool(self.quiz) and self._has_arrows
        end = self._start + len(self._laid.lines) - 1
        return bool(self._following) or self.top >= self._start or self.shows(end)

    @property
    def is_choosing(self) -> bool:
        return self._offers_options and self.is_engaged

    @property
    def more(self) -> str:
        return "more, and a question" if self.quiz and not self.shows(self._start) else "more"

    def wanted(self, room: int) -> Rows | None:
        """As much of the question as fits, and the part that matters for certain."""
        if not (self.quiz and self._following):
            return None
        lines, asked, chosen, feedback = self._laid
        if self._following == "feedback" and feedback:
            first, last = feedback
        else:
            first, last = asked if asked[1] - asked[0] < room else chosen
        top = min(first, max(0, last - room + 1))
        return self._start + top, self._start + min(len(lines) - 1, top + room - 1)

    def scrolled(self) -> None:
        self._following, self._has_arrows = "", False

    def keep_in_view(self) -> None:
        """A notice is about to take some rows, which must not be the options'."""
        if self._figure.held or self.is_choosing:
            self._following = self._following or "question"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("page", "line"):
            return super().check_action(action, parameters)
        if not (quiz := self.quiz):
            return False
        asking, question, engaged = quiz.asking, quiz.attempt.question, self.is_engaged
        settled, is_last = quiz.attempt.settled, quiz.index + 1 == len(quiz.all)
        return {
            "choose": self.is_choosing,
            "approach": not engaged,
            "answer": asking.is_open and question.kind != "find",
            "check": asking.is_open,
            "onward": settled and not is_last,
            "another": settled and bool(question.problem),
            "hint": asking.is_open and bool(question.hint or question.problem),
            "skip": asking.is_open,
            "turn": len(quiz.all) > 1 and not quiz.veils,
        }.get(action, True)

    def on_key(self, event: events.Key) -> None:
        if event.key in ("left", "right", "x"):
            self._has_arrows = False
        typed = event.character or " "
        if self.quiz and self.quiz.asking.wants_number and typed in _STARTS_A_NUMBER:
            # Until the question is in view, 0 resets the figure. A figure may use − too.
            taken = any(hint.key == typed for hint in self._figure.own_keys())
            if not taken and (self.is_engaged or typed in "123456789"):
                event.stop()
                self._ask_for_number(typed)

    def on_canvas_view_clicked(self, click: CanvasView.Clicked) -> None:
        kind, _, index = click.action.partition(":")
        if kind == "option" and self.quiz and self.quiz.asking.is_open:
            self.quiz.asking.choice = int(index)
            self.action_answer()

    def on_unmount(self) -> None:
        self.jobs.cancel()

    def action_approach(self) -> None:
        if self._quiz.asking.wants_number:
            self._ask_for_number("")
        else:
            self._follow("feedback" if self._quiz.attempt.settled else "question")

    def action_choose(self, by: int) -> None:
        asking = self._quiz.asking
        asking.choice = max(0, min(asking.choice + by, len(asking.attempt.options) - 1))
        self._follow("question")

    def action_answer(self) -> None:
        asking = self._quiz.asking
        if asking.wants_number:
            self._ask_for_number("")
        elif (text := asking.attempt.options[asking.choice].text) not in asking.attempt.ruled_out:
            self._give("chose", text)

    def action_check(self) -> None:
        self._give("found")

    def action_skip(self) -> None:
        self._give("skipped")

    def action_hint(self) -> None:
        self._quiz.asking.hinted = True
        self._follow("feedback")

    def action_turn(self) -> None:
        self._quiz.turn()
        self._set_problem()
        self._follow("question")

    action_onward = action_turn

    def action_another(self) -> None:
        self._quiz.renew()
        self._set_problem()
        self._follow("question")

    @property
    def _quiz(self) -> Quiz:
        assert self.quiz
        return self.quiz

    @property
    def _offers_options(self) -> bool:
        return bool(self.quiz and self.quiz.attempt.options and not self.quiz.attempt.settled)

    def _all_lines(self, pane: Pane) -> Sequence[Line]:
        lines = list(self._before(pane))
        if self.quiz:
            lines += [[]] if lines and lines[-1] else []
            self._start, self._laid = len(lines), question_lines(self.quiz.asking, pane, self.fill)
            lines += self._laid.lines
        return lines

    def _follow(self, part: str) -> None:
        self._following, self._has_arrows = part, True
        self.post_message(Changed())

    def _give(self, how: str, text: str = "") -> None:
        self._quiz.answer(how, text, lambda: self._follow("feedback"))

    def _ask_for_number(self, start: str) -> None:
        self._quiz.asking.complaint = ""
        self._follow("question")
        self._ask("Your answer:", self._give_number, start)

    def _give_number(self, text: str) -> None:
        if self.quiz and text.strip():
            try:
                read_number(text)
            except InputError as error:
                self.quiz.asking.complaint = str(error)
                self._follow("feedback")
            else:
                self._give("typed", text)

    def _set_problem(self) -> None:
        self.jobs.cancel()
        if (
            self.quiz
            and (asking := self.quiz.asking).attempt.question.problem
            and not asking.problem
        ):

            def done(problem: Problem | None) -> None:
                asking.problem = problem

            def failed(message: str) -> None:
                self.post_message(Said(message))

            attempt = asking.attempt
            self.jobs.run(lambda: attempt.problem, done, failed, "Setting the problem")
