"""Questions brought back, the missed ones first."""

from tui.course.course import Place
from tui.draw.canvas import Line, Span
from tui.draw.roles import Role
from tui.learner.review import Due
from tui.screens.lesson import LessonScreen
from tui.screens.page import PageScreen
from tui.widgets.keys import Key


class ReviewScreen(PageScreen):
    def __init__(self, queue: list[Due]) -> None:
        super().__init__()
        self._queue, self._index = queue, 0
        self._turn(0)

    def heading(self) -> tuple[str, Line]:
        missed = "missed before, " if self._queue[self._index].missed else ""
        where = f"{missed}{self._index + 1} of {len(self._queue)}"
        return f"Review › {self.place.lesson.title}", [Span(where, Role.DIM)]

    def own_keys(self) -> list[Key]:
        last = self._index + 1 == len(self._queue)
        return [
            *super().own_keys(),
            Key("n", "finish" if last else "next", lambda _: self._turn(1), "Next question", 0),
            Key("p", "previous", lambda _: self._turn(-1), "Previous question", 6),
            Key("/", "read its page", lambda _: self._read(self.place), rank=5),
            self.glossary_key(self._read),
        ]

    def follow(self, link: str) -> None:
        self._read(self.place)

    def _read(self, place: Place) -> None:
        self.go(LessonScreen(place))

    def _turn(self, by: int) -> None:
        if self._index + by == len(self._queue):
            self.back()
        elif self._index + by >= 0:
            self._index += by
            due = self._queue[self._index]
            self.show(due.place, only=due.question)
