"""Reading the course. Enter leads through every beat, page and lesson of the main path."""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual.binding import Binding

from engine.errors import InputError
from tui.course.course import PROJECT_LINK, Place, load_course
from tui.course.story import Story
from tui.draw.canvas import Line, Span
from tui.draw.roles import Role
from tui.figures.core.scene import forget
from tui.learner import sitting
from tui.learner.coach import Coach
from tui.screens import cards
from tui.screens.menus import ChoiceScreen
from tui.screens.page import COVER, PageScreen
from tui.screens.page_lists import PagesScreen
from tui.screens.ways import CHECKPOINT, EXAM, FINDING, Finding, open_project, sit
from tui.widgets.canvas_view import CanvasView
from tui.widgets.figure_view import SOON
from tui.widgets.host import saving_later

END = sys.maxsize
"""A page's last stop or, on a lesson's last page, the card that follows it."""
_WATCH_EVERY = 0.5
_MOST_DOTS = 16
_DEEPEST = 8
"""Screens, beyond which a page that is looked up takes the place of the last. Each holds memory."""
_ONE_ROW = 120
"""Columns that hold the keys of both a figure and its lesson."""


class LessonScreen(Finding, PageScreen):
    BINDINGS = [
        Binding("enter", "zoom(False)", tooltip="Bring the text back"),
        Binding("enter", "return", "go back", tooltip="Go back to where you were"),
        Binding("enter", "onward", "next", tooltip="Go on to the next thing"),
        Binding(
            "backspace",
            "backward",
            "previous",
            key_display="Bksp",
            tooltip="Go back to the thing before",
        ),
        Binding("tab", "link", "link", tooltip="Follow a link in the text"),
        Binding("n", "turn(1)", "next page", tooltip="Next page"),
        Binding("p", "turn(-1)", tooltip="Previous page"),
        Binding("l", "pages", "pages", tooltip="List this lesson's pages"),
        Binding("asterisk", "bookmark", "bookmark", tooltip="Bookmark this page, or stop doing so"),
        CHECKPOINT,
        EXAM,
        Binding("o", "project", "project", tooltip="Open the project"),
        *FINDING,
    ]

    def __init__(self, place: Place, at: int | None = 0, *, aside: bool = False) -> None:
        """`at` is a stop of the page, `COVER`, or None for where the learner left it.

        An `aside` is only being looked up: it does not move the learner's place, and it ends by
        going back.
        """
        super().__init__()
        if at is None:
            at = self.session.progress.last_beat(place)
            at = COVER if not at and place.page is place.lesson.first_page else at
        self.place, self.at, self._aside = place, at, aside
        self.figure.eager = not self.session.served

    def on_mount(self) -> None:
        self.turn_to(self.place, self.at)
        if not self.session.served:
            self.set_interval(_WATCH_EVERY, self._reload_if_saved)

    def on_unmount(self) -> None:
        if not self._aside:
            forget()

    def turn_to(self, place: Place, at: int = 0) -> None:
        # The course may have been reloaded since `place` was found in it.
        course = self.session.course
        place = course.get(str(place)) or course.get(place.lesson.id) or next(course.places())
        if place.lesson is not self.place.lesson:
            forget()
        story, self._stamp = self.open(place), _stamp(place.page.path)
        later = course.turn(place, 1)
        while later and not later.page.figure:
            later = course.turn(later, 1)
        self.figure.following = later and Story(later.page)
        if at <= COVER:
            self.show_card(partial(cards.cover, course, place.lesson), COVER)
            self.figure.prepare(story, self.figure_room, SOON)
            self._keep_place()
        elif at >= len(story.stops) and self._ends_lesson:
            ending = partial(cards.ending, self.session.coach, place.lesson, course.turn(place, 1))
            self.show_card(ending, len(story.stops))
            self._keep_place()
        else:
            self.tell(min(at, len(story.stops) - 1))

    def tell(self, at: int) -> None:
        super().tell(at)
        self._keep_place()

    def heading(self) -> tuple[str, Line]:
        lesson, page = self.place
        if not self.telling:
            return lesson.title, []
        main, stops = lesson.main_pages, len(self.telling.story.stops)
        where = f"page {main.index(page) + 1} of {len(main)}" if page in main else "optional"
        marked = self.place in self.session.progress.bookmarks(self.session.course)
        dots = min(stops, _MOST_DOTS) * (stops > 1)
        done = -(-(self.at + 1) * dots // stops)
        sign = "●" * done + "·" * (dots - done) + " " * bool(dots) + where
        name = f"{page.title}: by hand" if self.is_by_hand else page.title
        title = f"{lesson.title} › {name}"
        fits = len(title + sign) + 6 <= self.app.size.width
        return title if fits else name, [Span("★ " * marked, Role.KEY), Span(sign, Role.DIM)]

    def key_rows(self) -> int:
        """The keys change from beat to beat, and the footer must keep still."""
        return 1 + (self.has_figure and self.app.size.width < _ONE_ROW)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        coach, lesson, telling = self.session.coach, self.place.lesson, self.telling
        is_ending = not telling and self.at != COVER
        match action:
            case "onward":
                return not (telling and telling.asking)
            case "return":
                return self._aside and bool(telling and not telling.onward())
            case "link":
                return self.reading is self.text and bool(self.text.links)
            case "checkpoint":
                return is_ending and bool(cards.skills_in(coach, lesson))
            case "exam":
                return is_ending and cards.examined_part(coach, lesson) is not None
            case "project":
                return is_ending and cards.leads_to_project(coach.course, lesson)
        return super().check_action(action, parameters)

    def look_up(self, place: Place) -> None:
        is_deep = self._aside and len(self.app.screen_stack) >= _DEEPEST
        (self.app.switch_screen if is_deep else self.go)(LessonScreen(place, aside=True))

    def follow(self, link: str) -> None:
        if link == PROJECT_LINK:
            return open_project(self)
        try:
            self.look_up(self.session.course.follow(link, self.place.lesson))
        except InputError as error:
            self.say(f"That link leads outside the tutor: {link}" if "//" in link else str(error))

    def on_canvas_view_clicked(self, click: CanvasView.Clicked) -> None:
        if click.action.startswith("link:"):
            self.follow(click.action.removeprefix("link:"))

    def action_onward(self) -> None:
        beyond = self.session.course.turn(self.place, 1)
        if ahead := self.telling and self.telling.onward():
            self.tell(ahead.at)
        elif self._aside:
            self.action_back()
        elif self.at == COVER:
            self.tell(0)
        elif self.telling and self._ends_lesson:
            self.turn_to(self.place, END)
        elif beyond:
            self.turn_to(beyond, COVER if self._ends_lesson else 0)
        else:
            self.action_back()

    def action_backward(self) -> None:
        self.action_zoom(False)
        lesson, before = self.place.lesson, self.session.course.turn(self.place, -1)
        if behind := self.telling and self.telling.back():
            self.tell(behind.at)
        elif self._aside:
            self.action_back()
        elif self.at == COVER:
            if before:
                self.turn_to(before, END)
        elif not self.telling:
            self.tell(len(self.quiz.story.stops) - 1)
        elif before and before.lesson is lesson:
            self.turn_to(before, len(self.open(before).stops) - 1)
        else:
            self.turn_to(Place(lesson, lesson.first_page), COVER)

    def action_return(self) -> None:
        self.action_back()

    def action_link(self) -> None:
        links = [(words, partial(self.follow, link)) for link, words in self.text.links.items()]
        if len(links) == 1:
            links[0][1]()
        else:
            links = links[::-1] if self.telling else links  # The latest beat's come first.
            self.go(ChoiceScreen("Links", "Which would you like to follow?", links))

    def action_turn(self, by: int) -> None:
        if by > 0 and self.at == COVER:
            self.tell(0)
        elif beyond := self.session.course.turn(self.place, by):
            self._move_to(beyond)
        elif by > 0:
            self.turn_to(self.place, END)

    def action_pages(self) -> None:
        self.go(PagesScreen(self.place, self._move_to))

    def action_bookmark(self) -> None:
        progress = self.session.progress
        keep = self.place not in progress.bookmarks(self.session.course)
        progress.bookmark(self.place, keep)
        self.say("Bookmarked. Home lists your bookmarks." if keep else "The bookmark is gone.")

    def action_checkpoint(self) -> None:
        sit(self, partial(sitting.checkpoint, lesson=self.place.lesson))

    def action_exam(self) -> None:
        if (part := cards.examined_part(self.session.coach, self.place.lesson)) is not None:
            sit(self, partial(sitting.exam, part=part))

    def action_project(self) -> None:
        open_project(self)

    @property
    def _ends_lesson(self) -> bool:
        beyond = self.session.course.turn(self.place, 1)
        return not beyond or beyond.lesson is not self.place.lesson

    def _move_to(self, place: Place) -> None:
        """Turning the page on purpose makes this the learner's place."""
        self._aside = False
        self.action_zoom(False)
        self.turn_to(place)

    def _keep_place(self) -> None:
        if not self._aside:
            with saving_later(self):
                self.session.progress.visit(self.place, max(0, self.at))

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
            self.session.coach = Coach(course, self.session.progress)
            if self.prompt:
                self.prompt.action_close(False)
            self.turn_to(place, self.at)
            self.text.top = top


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
