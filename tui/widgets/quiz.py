"""A page's questions: which is being asked, and how an answer is marked and saved."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace

from tui.course import live
from tui.course.attempt import Attempt
from tui.course.course import Place
from tui.course.question import Question
from tui.learner import unmarked
from tui.learner.progress import Progress
from tui.widgets.figure_view import FigureView
from tui.widgets.question_lines import Asking


class Quiz:
    def __init__(
        self,
        place: Place,
        questions: Sequence[Question],
        progress: Progress,
        figure: FigureView,
        *,
        afresh: bool = False,
    ) -> None:
        """With `afresh`, as in a review, earlier answers are not held to have settled anything."""
        self.place, self.progress, self.figure = place, progress, figure
        earlier = [] if afresh else progress.answers(place.lesson.id)
        self.all = [
            Asking(
                self._attempt_at(question),
                f" ({number} of {len(questions)})" * (len(questions) > 1),
                tried=any(answer.question == question.id for answer in earlier),
                won=any(answer.question == question.id and answer.right for answer in earlier),
            )
            for number, question in enumerate(questions, 1)
        ]
        self.index = next((i for i, asking in enumerate(self.all) if not asking.won), 0)
        self._settling = False

    @property
    def asking(self) -> Asking:
        return self.all[self.index]

    @property
    def attempt(self) -> Attempt:
        return self.asking.attempt

    @property
    def veils(self) -> bool:
        """Whether the figure should hold its result back."""
        return self.attempt.question.kind == "predict" and not self.asking.tried

    def turn(self) -> None:
        self.index = (self.index + 1) % len(self.all)
        self.figure.move("veiled", self.veils)

    def renew(self) -> None:
        """The same problem, with new numbers."""
        attempt = self._attempt_at(self.attempt.question)
        self.all[self.index] = replace(self.asking, attempt=attempt, problem=None, hinted=False)

    def answer(self, how: str, text: str, marked: Callable[[], object]) -> None:
        """Mark an answer. If that takes the figure, it waits its turn behind the figure's keys."""
        asking, attempt, figure = self.asking, self.attempt, self.figure
        question = attempt.question
        given = unmarked.Given(
            str(self.place),
            question.id,
            attempt.seed,
            how,
            text,
            figure.moves,
            secrets.token_hex(4),
        )
        has_figure = figure.is_open and not figure.error
        if (self._settling and figure.consulting) or (question.needs_figure and not has_figure):
            return
        # When it is certain to settle, the keys that follow should find the figure let go.
        certain = self._settling = how == "skipped" or question.kind == "predict"

        def done(result: Attempt) -> None:
            unmarked.record(self.progress, given, None if asking.attempt.settled else result)
            if not asking.attempt.settled:
                ruled_out = asking.attempt.ruled_out | result.ruled_out
                asking.attempt = replace(result, ruled_out=ruled_out)
                asking.complaint, asking.tried = "", True
                asking.won |= bool(result.right)
                if result.settled and not certain:
                    self._reveal(question)
                marked()

        unmarked.hand_in(self.progress, given)
        if has_figure and (question.needs_figure or any(map(live.LIVE.search, question.texts()))):
            figure.consult(lambda scene: given.marked(attempt, scene), done)
        else:
            done(given.marked(attempt, None))
        if certain:
            self._reveal(question)

    def _reveal(self, question: Question) -> None:
        if self.figure.is_open:
            self.figure.move("veiled", False)
            self.figure.move("changed", question.then)

    def _attempt_at(self, question: Question) -> Attempt:
        return Attempt(question, self.progress.seed(self.place.lesson.id, question.id))
