"""Reading the course page by page."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from textual import events
from textual.binding import Binding

from engine.errors import InputError
from tui.course.course import Place, load_course
from tui.course.staging import opening_scene
from tui.draw.canvas import Line, Span
from tui.draw.roles import Role
from tui.screens.page import PageScreen

_WATCH_EVERY = 0.5
_COACHING = {
    "right": ("Press ", "→", " to step the figure. Try it now."),
    "n": ("When you have read the page, press ", "n", " for the next."),
}


class LessonScreen(PageScreen):
    BINDINGS = [
        Binding("n", "next_lesson", "next lesson", tooltip="Next page"),
        Binding("n", "turn(1)", "next", tooltip="Next page"),
        Binding("p", "turn(-1)", "previous", tooltip="Previous page"),
    ]

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place
        self._learnt = set(self.session.progress.setting("learnt", "").split())
        self.figure.eager = not self.session.served

    def on_mount(self) -> None:
        self.turn_to(self.place)
        if not self.session.served:
            self.set_interval(_WATCH_EVERY, self._reload_if_saved)

    def turn_to(self, place: Place) -> None:
        # The course may have been reloaded since `place` was found in it.
        course = self.session.course
        place = course.get(str(place)) or course.get(place.lesson.id) or next(course.places())
        self.show(place)
        self._stamp = _stamp(place.page.path)
        self.session.progress.visit(place)
        places = list(self.session.course.places())
        blocks = (later.page.figure for later in places[places.index(place) + 1 :])
        block = next(filter(None, blocks), None)
        self.figure.following = partial(opening_scene, block) if block else None

    def heading(self) -> tuple[str, Line]:
        lesson, page = self.place
        number, total = lesson.pages.index(page) + 1, len(lesson.pages)
        return f"{lesson.title} › {page.title}", [Span(f"page {number} of {total}", Role.DIM)]

    def status(self) -> Line:
        if status := super().status():
            return status
        if self.is_choosing or self.figure.held or self.prompt:  # The question needs every row.
            return []
        frame = self.figure.frame
        view = frame.scene.view if frame else None
        held = view is not None and bool(view.veiled or view.cursor)
        at_end = frame.scene.view.step + 1 == frame.steps if frame else bool(self.figure.error)
        steps = self.figure.is_open and not held and not at_end
        for key, (before, name, after) in _COACHING.items():
            if key not in self._learnt and (key != "right" or steps):
                return [Span(before, Role.LIVE), Span(name, Role.KEY), Span(after, Role.LIVE)]
        return []

    def on_key(self, event: events.Key) -> None:  # type: ignore[override]
        if event.key in _COACHING and event.key not in self._learnt and not self.prompt:
            self._learnt.add(event.key)
            self.session.progress.set("learnt", " ".join(sorted(self._learnt)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next_lesson":
            return self.place.page is self.place.lesson.pages[-1]
        return super().check_action(action, parameters)

    def follow(self, link: str) -> None:
        try:
            self.look_up(self.session.course.follow(link, self.place.lesson))
        except InputError as error:
            self.say(f"That link leads outside the tutor: {link}" if "//" in link else str(error))

    def on_screen_resume(self) -> None:
        self.session.progress.visit(self.place)

    def action_next_lesson(self) -> None:
        self.action_turn(1)

    def action_turn(self, by: int) -> None:
        places = list(self.session.course.places())
        index = places.index(self.place) + by
        if index >= len(places):
            self.say("That was the last page. Esc goes home, where you can review the questions.")
        elif index >= 0:
            self.turn_to(places[index])

    def _reload_if_saved(self) -> None:
        if self.app.screen is not self or (stamp := _stamp(self.place.page.path)) == self._stamp:
            return
        self._stamp, top = stamp, self.text.top
        try:
            course = load_course(self.session.course.folder)
            place = course.get(str(self.place)) or course.find(self.place.lesson.id)
        except InputError as error:
            self.say(str(error))
        else:
            self.session.course, self.message = course, ""
            if self.prompt:
                self.prompt.action_close(False)
            self.turn_to(place)
            self.text.top = top


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
