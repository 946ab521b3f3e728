"""A page's questions: how far each has got, and how an answer is marked and saved."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from tui.course import live
from tui.course.attempt import Attempt
from tui.course.course import Place
from tui.course.question import Question
from tui.course.story import Story
from tui.learner import unmarked
from tui.learner.progress import Progress
from tui.widgets.host import saving_later
from tui.widgets.question_lines import Asking
from tui.widgets.story_figure import StoryFigure


class Quiz:
    def __init__(self, place: Place, story: Story, progress: Progress, figure: StoryFigure) -> None:
        self.place, self.story, self.progress, self.figure = place, story, progress, figure
        won = {answer.question for answer in progress.answers(place.lesson.id) if answer.right}
        self.at = {
            index: Asking(self.attempt_at(stop.question), won=stop.question.id in won)
            for index, stop in enumerate(story.stops)
            if stop.question
        }
        """By the index of the question's stop."""

    @property
    def settled(self) -> frozenset[str]:
        return frozenset(one.attempt.question.id for one in self.at.values() if one.attempt.settled)

    def attempt_at(self, question: Question) -> Attempt:
        return Attempt(question, self.progress.seed(self.place.lesson.id, question.id))

    def answer(self, index: int, how: str, text: str, marked: Callable[[], object]) -> None:
        """Mark an answer. If that takes the figure, it waits its turn behind the figure's keys."""
        asking, figure = self.at[index], self.figure
        attempt, question = asking.attempt, asking.attempt.question
        has_figure = figure.is_open and not figure.error
        if (asking.settling and figure.consulting) or (question.needs_figure and not has_figure):
            return
        asking.settling = how == "skipped" or question.kind == "predict"
        given = unmarked.Given(
            str(self.place),
            question.id,
            attempt.seed,
            how,
            text,
            figure.moves,
            secrets.token_hex(4),
            self.progress.decimal,
        )

        def done(result: Attempt) -> None:
            with saving_later(figure):  # The answer itself is on the disk already.
                unmarked.record(self.progress, given, None if asking.attempt.settled else result)
            if not asking.attempt.settled:
                ruled_out = asking.attempt.ruled_out | result.ruled_out
                asking.attempt = replace(result, ruled_out=ruled_out)
                asking.won |= bool(result.right)
                asking.tell("verdict")
                marked()

        unmarked.hand_in(self.progress, given)
        if has_figure and (question.needs_figure or any(map(live.LIVE.search, question.texts()))):
            figure.consult(lambda shown: given.marked(attempt, self.story, shown), done)
        else:
            done(given.marked(attempt, self.story, None))
