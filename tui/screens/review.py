"""Questions brought back, the missed ones first."""

from textual.binding import Binding

from tui.draw.canvas import Line, Span
from tui.draw.roles import Role
from tui.learner.review import Due
from tui.screens.page import PageScreen


class ReviewScreen(PageScreen):
    BINDINGS = [
        Binding("n", "finish", "finish", tooltip="Finish the review"),
        Binding("n", "turn(1)", "next", tooltip="Next question"),
        Binding("p", "turn(-1)", "previous", tooltip="Previous question"),
        Binding("slash", "read", "read its page", tooltip="Read the question's page"),
    ]

    def __init__(self, queue: list[Due]) -> None:
        super().__init__()
        self._queue, self._index = queue, 0

    def on_mount(self) -> None:
        self.action_turn(0)

    def heading(self) -> tuple[str, Line]:
        missed = "missed before, " if self._queue[self._index].missed else ""
        where = f"{missed}{self._index + 1} of {len(self._queue)}"
        return f"Review › {self.place.lesson.title}", [Span(where, Role.DIM)]

    def follow(self, link: str) -> None:
        self.action_read()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "finish":
            return self._index + 1 == len(self._queue)
        return super().check_action(action, parameters)

    def action_finish(self) -> None:
        self.action_zoom(False)
        self.action_back()

    def action_read(self) -> None:
        self.look_up(self.place)

    def action_turn(self, by: int) -> None:
        if self._index + by >= 0:
            self._index += by
            due = self._queue[self._index]
            self.show(due.place, only=due.question)
