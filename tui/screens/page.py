"""One page of a course: its prose, its figure and its questions."""

from collections.abc import Callable, Sequence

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
from tui.widgets.keys import NEEDED, Key
from tui.widgets.question_view import QuestionView


class PageScreen(FigureScreen):
    place: Place
    quiz: QuestionView | None

    def show(self, place: Place, only: str | None = None) -> None:
        """Open a page, or `only` one of its questions with the figure."""
        self.place, self.quiz = place, None
        self._prose = "" if only else place.page.text
        self._faults = [str(fault) for fault in place.lesson.faults]
        self._quiz_rows, self._in_quiz = (0, 0), False
        self.text.top, self.figure.shows_working = 0, False
        try:
            questions = [q for q in questions_of(place.page) if only in (None, q.id)]
        except InputError as fault:
            questions = []
            self._faults.append(str(fault))
        if questions:
            lesson, progress = place.lesson.id, self.session.progress
            self.quiz = QuestionView(
                questions, lesson, progress, self.figure, self.ask, afresh=bool(only)
            )
        texts = [self._prose, *(text for question in questions for text in question.texts())]
        texts = [text for text in texts if live.LIVE.search(text)]
        block, veiled = place.page.figure, bool(self.quiz and self.quiz.veils)

        def fill_all(scene: Scene) -> dict[str, str]:
            return {text: live.fill(text, scene) for text in texts}

        self.figure.open(
            (lambda: opening_scene(block).viewed(veiled=veiled)) if block else None, fill_all
        )

    def lines(self, pane: Pane) -> Sequence[Line]:
        def fill(text: str) -> str:
            return self.figure.notes.get(text) or live.fill(text, None)

        lines = [line for fault in self._faults for line in paragraph(fault, pane, Role.BAD)]
        if pane.height > 12:  # In a short pane, the title row says it.
            lines += [*paragraph(self.place.page.title, pane, Role.HEADING), []]
        lines += layout(fill(self._prose), pane)
        self.more = "more"
        if quiz := self.quiz:
            lines += [[]] if lines and lines[-1] else []
            start = len(lines)
            try:
                lines += quiz.lines(pane, fill)
            except InputError as fault:
                self.quiz = None
                self._faults.append(str(fault))
                return self.lines(pane)
            self._quiz_rows = start, len(lines) - 1
            self.more = "more" if self.text.shows(start, start) else "more, and a question"
            if quiz.moved:
                quiz.moved = False
                first, last = (start + row for row in quiz.focus)
                # As much of the question as fits, and the part that matters for certain.
                room = max(1, pane.height - 2 if pane.height > 12 else pane.height - 1)
                top = min(first, max(start, last - room))
                self.text.reveal(top, min(len(lines) - 1, top + room))
        return lines

    def own_keys(self) -> list[Key]:
        keys = super().own_keys()
        if not self.quiz or not self.text_is_shown:
            return keys
        asked, attempt = self.quiz.keys(), self.quiz.attempt
        crosshair = any(key.name == "arrows" for key in keys)
        wants_arrows = crosshair and bool(attempt.options) and not attempt.settled
        if not self._in_quiz and (wants_arrows or self._quiz_is_out_of_sight()):
            # Until then the arrows scroll or move the crosshair, and Enter must not answer.
            asked = [key._replace(rank=9) for key in asked if key.keys not in ("up down", "enter")]
            rank = 2 if self.quiz.veils else 7 if attempt.settled else 4
            asked.append(Key("enter", "question", self._go_to_quiz, "Go to the question", rank))
        elif attempt.options and not attempt.settled:
            # The options need the room more than the figure's controls need a second footer row.
            keys = [key._replace(rank=key.rank and max(key.rank, NEEDED + 1)) for key in keys]
        stepping = [key for key in keys if key.name in ("arrows", "←→")]
        first = asked + stepping if wants_arrows and self._in_quiz else stepping + asked
        return first + [key for key in keys if key not in stepping]

    def press(self, key: str) -> None:
        if not self.field and key in ("left", "right", "pageup", "x", "tab"):
            self._in_quiz = key == "tab"
        super().press(key)

    def stop_work(self) -> None:
        super().stop_work()
        if self.figure.held and not (self.quiz and self.quiz.veils):  # That was queued too.
            self.figure.change(lambda scene: scene.viewed(veiled=False))

    def wheel(self, by: int) -> None:
        self._in_quiz = False
        super().wheel(by)

    def clicked(self, action: str | None, x: int, y: int) -> None:
        kind, _, rest = (action or "").partition(":")
        if kind == "option" and self.quiz:
            self.quiz.click(int(rest))
        elif kind == "link":
            self.follow(rest)
        else:
            super().clicked(action, x, y)

    def follow(self, link: str) -> None:
        raise NotImplementedError

    def glossary_key(self, show: Callable[[Place], object]) -> Key:
        def open_glossary(_: str) -> None:
            from tui.screens.glossary import GlossaryScreen

            self.go(GlossaryScreen(show))

        return Key("g", "glossary", open_glossary, "Search the glossary", 8)

    def _quiz_is_out_of_sight(self) -> bool:
        start, end = self._quiz_rows
        return self.text.top < start and not self.text.shows(end, end)

    def _go_to_quiz(self, _: str) -> None:
        self._in_quiz = True
        self.text.reveal(*self._quiz_rows)
