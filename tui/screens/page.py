"""One page of a course, a stop at a time: its beats, its figure and its questions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from engine.errors import InputError
from tui.course.course import Place
from tui.course.story import Reading, Story
from tui.course.typed import Ambiguous, read_number
from tui.screens.figure import FigureScreen
from tui.screens.menus import ask_decimal_mark
from tui.widgets.hand_view import HandView
from tui.widgets.host import host
from tui.widgets.jobs import Jobs
from tui.widgets.key_bar import NEEDED, Hint
from tui.widgets.problem.view import ProblemView
from tui.widgets.prose import Lines, Prose
from tui.widgets.quiz import Quiz
from tui.widgets.story_figure import StoryFigure
from tui.widgets.story_view import StoryView

COVER = -1
"""The stop before a page's first."""
_LEAVING = ("n", "p", "b")


class PageScreen(FigureScreen):
    """`LessonScreen` moves from one stop to another, and adds what lies between pages."""

    place: Place
    quiz: Quiz
    figure: StoryFigure
    text: StoryView

    def __init__(self) -> None:
        figure = StoryFigure()
        super().__init__(figure, StoryView(figure))
        self.hand = HandView()
        self.at = COVER
        """The stop in hand. Before the first and after the last, a card is on show."""
        self._quizzes: dict[Place, tuple[Quiz, list[str]]] = {}

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        yield self.hand

    @property
    def telling(self) -> Reading | None:
        """None while a card is on show in place of the page."""
        story = self.quiz.story
        return (
            Reading(story, self.at, self.quiz.settled) if 0 <= self.at < len(story.stops) else None
        )

    @property
    def is_by_hand(self) -> bool:
        question = self.telling and self.telling.stop.question
        return bool(question and question.problem)

    @property
    def has_figure(self) -> bool:
        """A problem by hand has numbers of its own, and needs the figure's room for its steps."""
        return super().has_figure and not self.is_by_hand

    @property
    def reading(self) -> Prose | None:
        return self.hand if self.is_by_hand else super().reading

    @property
    def is_choosing(self) -> bool:
        """Whether a question's options are on screen, waiting for a choice."""
        return self.reading is self.text and self.text.is_choosing

    def open(self, place: Place) -> Story:
        """Make this the page in hand. Answers given earlier in this sitting still stand."""
        if place not in self._quizzes:
            story, faults = Story(place.page), [str(fault) for fault in place.lesson.faults]
            try:
                _ = story.stops
            except InputError as fault:  # The text can be read without its questions.
                story = Story(replace(place.page, blocks=place.page.blocks | {"question": []}))
                faults.append(str(fault))
            self._quizzes[place] = Quiz(place, story, self.session.progress, self.figure), faults
        self.place, self.at = place, COVER
        self.quiz, self.text.faults = self._quizzes[place]
        return self.quiz.story

    def tell(self, at: int) -> None:
        """Show a stop of the page in hand."""
        was_telling, self.at = bool(self.telling), at
        telling = Reading(self.quiz.story, at, self.quiz.settled)
        if was_telling:
            self.figure.go_to(telling)
        else:
            self.figure.begin(telling)
            host(self).mark_leftovers()
        if self.is_by_hand:
            self.hand.ask(self.quiz, at)
        else:
            self.hand.jobs.cancel()
            self.text.tell(telling, self.quiz.at.get(at))
        self.changed()

    def show_card(self, lines: Lines, at: int) -> None:
        self.at = at
        self.hand.jobs.cancel()
        self.figure.begin(None)
        self.text.tell(lines)
        host(self).mark_leftovers()
        self.changed()

    def update_body(self) -> None:
        telling, frame = self.telling, self.figure.frame
        stopped = frame and self.figure.held and not self.figure.jobs.busy
        if stopped and telling and telling.stop.predicts and not telling.asking:
            self.figure.move("veiled", False)  # Esc stopped the unveiling.
        super().update_body()

    def own_keys(self) -> Sequence[Hint] | None:
        keys = () if self.is_by_hand else super().own_keys()
        if keys and self.is_choosing:
            # The options have ↑ and ↓, and need the room more than the controls do.
            return [
                key._replace(name="←→")
                if key.key == "right"
                else key._replace(rank=max(key.rank, NEEDED + 1))
                for key in keys
            ]
        return keys

    def all_jobs(self) -> list[Jobs]:
        return [*super().all_jobs(), self.hand.jobs]

    def holds_keys(self, *, urgent: bool) -> bool:
        # What a key does next depends on the verdict, but nobody need stay for a slow one.
        jobs, leaving = self.figure.jobs, urgent or host(self).next_key in _LEAVING
        marking = self.figure.consulting and jobs.busy and not (jobs.slow and leaving)
        return marking or super().holds_keys(urgent=urgent)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "crosshair" and parameters != ("x",) and self.is_choosing:
            return False
        if (action, *parameters) == ("zoom", False):
            return self.has_figure and self.reading is not self.text
        return super().check_action(action, parameters)

    def action_back(self) -> None:
        super().action_back()
        host(self).mark_leftovers()

    def on_story_view_answered(self, answered: StoryView.Answered) -> None:
        if answered.how == "typed":
            self.ask("Your answer:", self._give_number, answered.text)
        else:
            self._give(answered.how, answered.text)

    def on_problem_view_unsure(self, unsure: ProblemView.Unsure) -> None:
        ask_decimal_mark(self, unsure.text, unsure.meanings, self.hand.answer)

    def _give_number(self, text: str) -> None:
        if not (self.telling and (asking := self.text.asking) and text.strip()):
            return
        try:
            read_number(text, self.session.progress.decimal)
        except Ambiguous as doubt:
            ask_decimal_mark(self, text, doubt.meanings, self._give_number)
        except InputError as error:
            asking.tell(str(error))
            self.text.tell(self.telling, asking)
        else:
            self._give("typed", text)

    def _give(self, how: str, text: str) -> None:
        if self.at in self.quiz.at:
            self.quiz.answer(self.at, how, text, partial(self._marked, self.at))

    def _marked(self, at: int) -> None:
        if at == self.at and (telling := self.telling):
            asking = self.quiz.at[at]
            question = asking.attempt.question
            self.text.tell(telling, asking)
            if not asking.is_open and (question.then or question.kind == "predict"):
                self.figure.go_to(telling)
