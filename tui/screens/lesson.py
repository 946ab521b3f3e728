"""Reading the course page by page."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from engine.errors import InputError
from tui.course.course import Place, load_course
from tui.course.staging import opening_scene
from tui.draw.canvas import Line, Span
from tui.draw.roles import Role
from tui.screens.page import PageScreen
from tui.widgets.keys import Key

_WATCH_EVERY = 0.5
_COACHING = {
    "right": ("Press ", "→", " to step the figure. Try it now."),
    "n": ("When you have read the page, press ", "n", " for the next."),
}


class LessonScreen(PageScreen):
    def __init__(self, place: Place) -> None:
        super().__init__()
        self._learnt = set(self.session.progress.setting("learnt", "").split())
        self.figure.eager = not self.session.served
        self.turn_to(place)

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
        frame = self.figure.frame
        view = frame.scene.view if frame else None
        held = view is not None and bool(view.veiled or view.cursor)
        at_end = frame.scene.view.step + 1 == frame.steps if frame else bool(self.figure.error)
        steps = self.figure.is_open and not held and not at_end
        for key, (before, name, after) in _COACHING.items():
            if key not in self._learnt and (key != "right" or steps):
                words = (Span(f" {before}"), Span(name, Role.KEY), Span(f"{after} "))
                return [Span(w.text, w.ink, Role.CHOSEN, f"key:{key}") for w in words]
        return []

    def press(self, key: str) -> None:
        if key in _COACHING and key not in self._learnt and not self.field:
            self._learnt.add(key)
            self.session.progress.set("learnt", " ".join(sorted(self._learnt)))
        super().press(key)

    def own_keys(self) -> list[Key]:
        lesson, page = self.place
        onward = "next" if page is not lesson.pages[-1] else "next lesson"
        return [
            *super().own_keys(),
            Key("n", onward, lambda _: self._turn(1), "Next page", 0),
            Key("p", "previous", lambda _: self._turn(-1), "Previous page", 6),
            self.glossary_key(self._look_up),
        ]

    def follow(self, link: str) -> None:
        try:
            self._look_up(self.session.course.follow(link, self.place.lesson))
        except InputError as error:
            self.say(f"That link leads outside the tutor: {link}" if "//" in link else str(error))

    def resumed(self) -> None:
        self.session.progress.visit(self.place)

    def _look_up(self, place: Place) -> None:
        """On a screen of its own, so that Esc comes back here."""
        self.go(LessonScreen(place))

    def on_mount(self) -> None:
        if not self.session.served:
            self.set_interval(_WATCH_EVERY, self._reload_if_saved)

    def _turn(self, by: int) -> None:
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
            self.session.course, self.field, self.message = course, None, ""
            self.turn_to(place)
            self.text.top = top
        self.redraw()


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
