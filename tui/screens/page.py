"""One page of a course: its prose, its figure and its questions."""

from collections.abc import Sequence

from textual.binding import Binding

from engine.errors import InputError
from tui.course import live
from tui.course.course import Place
from tui.course.prose import layout
from tui.course.question import questions_of
from tui.course.staging import opening_scene
from tui.draw.canvas import Line, Pane
from tui.draw.roles import Role
from tui.draw.text import paragraph
from tui.figures.core.scene import Scene
from tui.screens.figure import FigureScreen
from tui.widgets.canvas_view import CanvasView
from tui.widgets.host import host
from tui.widgets.jobs import Jobs
from tui.widgets.key_bar import NEEDED, Hint
from tui.widgets.prose import SHORT
from tui.widgets.question_view import QuestionView
from tui.widgets.quiz import Quiz


class PageScreen(FigureScreen):
    BINDINGS = [Binding("g", "glossary", "glossary", tooltip="Search the glossary")]

    place: Place
    text: QuestionView

    @property
    def quiz(self) -> Quiz | None:
        return self.text.quiz

    @property
    def is_choosing(self) -> bool:
        """Whether a question's options are on screen, waiting for a choice."""
        return self.reading is self.text and self.text.is_choosing

    def follow(self, link: str) -> None:
        raise NotImplementedError

    def look_up(self, place: Place) -> None:
        """Open a page on a screen of its own, so that Esc comes back here."""
        from tui.screens.lesson import LessonScreen

        self.go(LessonScreen(place))

    def show(self, place: Place, only: str | None = None) -> None:
        """Open a page, or `only` one of its questions with the figure."""
        self.place, self._prose = place, "" if only else place.page.text
        self._faults = [str(fault) for fault in place.lesson.faults]
        try:
            questions = [q for q in questions_of(place.page) if only in (None, q.id)]
        except InputError as fault:
            questions = []
            self._faults.append(str(fault))
        texts = [self._prose, *(text for question in questions for text in question.texts())]
        texts = [text for text in texts if live.LIVE.search(text)]
        quiz = None
        if questions:
            quiz = Quiz(place, questions, self.session.progress, self.figure, afresh=bool(only))
        block, veiled = place.page.figure, bool(quiz and quiz.veils)

        def fill_all(scene: Scene) -> dict[str, str]:
            return {text: live.fill(text, scene) for text in texts}

        self.figure.with_working = False
        self.figure.open(
            (lambda: opening_scene(block).viewed(veiled=veiled)) if block else None, fill_all
        )
        self.text.open(quiz)
        host(self).mark_leftovers()
        self.changed()

    def make_text(self) -> QuestionView:
        return QuestionView(self.lines, self.figure, self.ask)

    def lines(self, pane: Pane) -> Sequence[Line]:
        lines = [line for fault in self._faults for line in paragraph(fault, pane, Role.BAD)]
        if pane.height > SHORT:  # In a short pane, the title row says it.
            lines += [*paragraph(self.place.page.title, pane, Role.HEADING), []]
        return [*lines, *layout(self.text.fill(self._prose), pane)]

    def update_body(self) -> None:
        if self.message:
            self.text.keep_in_view()
        if self.figure.held and not (self.quiz and self.quiz.veils):  # Esc stopped the unveiling.
            self.figure.move("veiled", False)
        super().update_body()

    def own_keys(self) -> Sequence[Hint] | None:
        keys = super().own_keys()
        if keys and self.is_choosing:  # The options need the room more than the controls do.
            return [key._replace(rank=key.rank and max(key.rank, NEEDED + 1)) for key in keys]
        return keys

    def all_jobs(self) -> list[Jobs]:
        return [*super().all_jobs(), self.text.jobs]

    def holds_keys(self, *, urgent: bool) -> bool:
        # What Enter does next depends on the verdict, which is nearly always quick.
        marking = self.figure.consulting and self.figure.jobs.busy and not self.figure.jobs.slow
        setting = self.text.jobs.busy and not self.text.jobs.slow
        return marking or setting or super().holds_keys(urgent=urgent)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "crosshair" and parameters != ("x",) and self.is_choosing:
            return False
        if (action, *parameters) == ("figure", "0") and self.quiz and self.reading is self.text:
            typing = self.quiz.asking.wants_number and self.text.is_engaged
            return not typing and super().check_action(action, parameters)
        return super().check_action(action, parameters)

    def on_canvas_view_clicked(self, click: CanvasView.Clicked) -> None:
        if click.action.startswith("link:"):
            self.follow(click.action.removeprefix("link:"))

    def action_stop(self) -> None:
        super().action_stop()
        self.text.jobs.cancel()

    def action_back(self) -> None:
        super().action_back()
        host(self).mark_leftovers()

    def action_glossary(self) -> None:
        from tui.screens.glossary import GlossaryScreen

        self.go(GlossaryScreen(self.look_up))
