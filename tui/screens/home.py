"""The way in: continue, watch something work, or pick a lesson.

Whatever it opens is imported then, so that it appears without waiting for numpy.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import Static

from tui.course.course import Place
from tui.course.files import OURS
from tui.course.lesson import Lesson
from tui.draw.canvas import Line, Pane, Span
from tui.draw.numbers import count
from tui.draw.roles import Role
from tui.learner.progress import Tally
from tui.screens.base import TutorScreen
from tui.screens.menus import enter
from tui.screens.ways import FINDING, Finding, sit
from tui.widgets.canvas_view import content
from tui.widgets.host import host
from tui.widgets.menu import Item, Menu, heading

_WIDEST_COLUMN = 50


class HomeScreen(Finding):
    BINDINGS = [
        enter("open"),
        Binding("right", "cross(1)", "column", key_display="←→", tooltip="Go to the other column"),
        Binding("left", "cross(0)"),
        # The menus pass these on at their ends.
        Binding("down", "cross(1, 'first')"),
        Binding("up", "cross(0, 'last')"),
        Binding("1", "watch(1)", key_display="1 to 9", tooltip="Open a page to watch one work"),
        *(Binding(str(number), f"watch({number})") for number in range(2, 10)),
        *FINDING,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._menus = Menu(id="start"), Menu(id="lessons")
        self._menus[1].add_class("-resting")
        self._detail = Static(classes="detail")
        self._side, self._was_left = 0, False
        notice = self.session.progress.store.notice
        self.message = notice or next(map(str, self.session.course.faults), "")
        self._take_stock()

    def compose_body(self) -> ComposeResult:
        with Vertical(id="start-side"):
            yield self._menus[0]
            yield self._detail
        yield self._menus[1]

    def on_mount(self) -> None:
        self.jobs.when_idle(self._warm_up, 0.3)

    def on_screen_suspend(self) -> None:
        self._was_left = True
        self.jobs.cancel()

    def on_screen_resume(self) -> None:
        if self._was_left:
            self.session.progress.store.reload()
            self._take_stock()
            self._menus[0].action_first()
            self.set_focus(self._menus[0])

    def on_descendant_focus(self) -> None:
        if self.focused in self._menus:
            self._side = int(self.focused is self._menus[1])
            self.changed()

    def _warm_up(self) -> None:
        """While the learner reads the menu, load what Enter would open."""
        import tui.screens.lesson  # noqa: F401
        from tui.course.staging import opening_scene
        from tui.figures.core.scene import render

        place = self._last or next(self.session.course.places())
        if place.page.figure:
            render(opening_scene(place.page.figure), Pane(78, 15))

    def heading(self) -> tuple[str, Line]:
        done = sum(tally.done for tally in self._tallies.values())
        who = f"{self.session.name}, " if self.session.name else ""
        score = f"{who}{done} of {count(len(self._tallies), 'lesson')} done"
        return f"stattutor › {self.session.course.title}", [Span(score, Role.DIM)]

    def update_body(self) -> None:
        width, height = self.app.size
        row = Pane(min(_WIDEST_COLUMN, (width - 5) // 2) - 3, 1, host(self).glyphs)
        self._menus[0].fill(self._start_items())
        self._menus[1].fill(self._lesson_items(row, roomy=height >= 30))
        for side, menu in enumerate(self._menus):
            menu.set_class(side != self._side, "-resting")
        item = self._menus[self._side].item
        detail = content([Span(item.detail if item else "", Role.LIVE)], self)
        self._detail.update(detail, layout=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "watch":
            return parameters[0] in range(1, len(self._highlights) + 1)
        if action == "cross" and self.prompt:
            return False
        return action != "back" and super().check_action(action, parameters)

    def action_choose(self) -> None:
        self._menus[self._side].action_select()

    async def action_cross(self, side: int, end: str = "") -> None:
        if side != self._side:
            self._side = side
            self.set_focus(self._menus[side])
            if end:
                await self._menus[side].run_action(end)

    def action_watch(self, number: int) -> None:
        self._learn(self._highlights[number - 1][0])

    def _take_stock(self) -> None:
        course, progress = self.session.course, self.session.progress
        self._tallies = {lesson.id: progress.tally(lesson) for lesson in course.lessons}
        self._last = progress.last_place(course)
        found = ((course.get(name), words) for name, words in course.highlights[:9])
        self._highlights = [(place, words) for place, words in found if place]

    def _start_items(self) -> list[Item]:
        items = [heading("Begin")]
        if place := self._last or self.session.course.start:
            label = f"Continue: {place.lesson.title}" if self._last else "Start the course"
            detail = f"Press Enter to open “{place.page.title}”."
            line = [Span(label, Role.STRONG)]
            items.append(Item(line, partial(self._learn, place, None), detail))
        if self._highlights:
            items += [Item([]), heading("Watch one work")]
        for number, (place, words) in enumerate(self._highlights, 1):
            line = [Span(f"{number} ", Role.KEY), Span(words)]
            items.append(Item(line, partial(self._learn, place), place.lesson.summary))
        # It runs the learner's code on this machine, and links to our own lessons.
        has_workshop = not self.session.served and self.session.course.folder == OURS
        workshop = Item([Span("Workshop")], self._workshop, "Write the algorithms in Python.")
        return [
            *items,
            Item([]),
            heading("Practise and explore"),
            Item([Span("Review")], self._review, "Questions come back, the missed ones first."),
            Item([Span("Lab")], self._lab, "Every figure, on a table that you choose."),
            *[workshop] * has_workshop,
            Item(
                [Span("Glossary")],
                self.action_glossary,
                "Every term, and the page that explains it.",
            ),
            Item([Span("Settings")], self._settings, "Theme, colours and characters."),
        ]

    def _lesson_items(self, pane: Pane, roomy: bool) -> list[Item]:
        items: list[Item] = []
        for title, lessons in self.session.course.parts:
            items += [Item([])] * (roomy and bool(items))
            items.append(heading(title or "Lessons"))
            for lesson in lessons:
                tally = self._tallies[lesson.id]
                mark = _mark(tally)
                room = pane.width - pane.measure(mark.text) - 1
                name = pane.shorten(lesson.title, room)
                line = [Span(name + " " * (room + 1 - pane.measure(name))), mark]
                detail = (
                    f"{lesson.summary} Seen {tally.pages_seen} of {count(tally.pages, 'page')}; "
                    f"answered {tally.answered} of {tally.questions}."
                )
                detail = detail if tally.pages_seen else lesson.summary
                items.append(Item(line, partial(self._resume, lesson), detail))
        return items

    def _resume(self, lesson: Lesson) -> None:
        course, tally = self.session.course, self._tallies[lesson.id]
        last = self.session.progress.last_place(course, lesson.id)
        if place := (tally.pages_seen < tally.pages and last) or course.get(lesson.id):
            self._learn(place, None)
        else:
            self.say(str(lesson.faults[-1]))

    def _learn(self, place: Place, at: int | None = 0) -> None:
        from tui.screens.lesson import LessonScreen

        self.go(LessonScreen(place, at))

    def _review(self) -> None:
        sit(self, "review")

    def _lab(self) -> None:
        def load() -> Callable[[], TutorScreen]:
            from tui.screens.lab.sources import SourceScreen

            return SourceScreen

        self.go_slowly(load, "Opening the lab")

    def _workshop(self) -> None:
        folder = self.session.progress.setting("workshop", "my-trees")
        self.ask("Folder for your files:", self._open_workshop, folder)

    def _open_workshop(self, typed: str) -> None:
        from tui.workshop.exercises import write_starters

        def load() -> Callable[[], TutorScreen]:
            from tui.screens.workshop import WorkshopScreen

            return partial(WorkshopScreen, folder, typed)

        if not (typed := typed.strip()):
            return
        try:
            write_starters(folder := Path(typed).expanduser().resolve())
        except (OSError, RuntimeError) as error:  # The second is for a ~name that is nobody's.
            self.say(f"'{typed}' cannot be the folder: {getattr(error, 'strerror', error)}")
        else:
            self.session.progress.set("workshop", str(folder))
            self.go_slowly(load, "Opening the workshop")

    look_up = _learn

    def _settings(self) -> None:
        from tui.screens.settings import SettingsScreen

        self.go(SettingsScreen())


def _mark(tally: Tally) -> Span:
    if tally.done:
        return Span("✓ done", Role.GOOD)
    if not tally.pages_seen:
        return Span("")
    share = (tally.pages_seen + tally.answered) / (tally.pages + tally.questions)
    return Span(f"{min(share, 0.99):.0%}", Role.DIM)
