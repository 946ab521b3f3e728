"""The way in: continue, watch something work, or pick a lesson.

Whatever it opens is imported then, so that it appears without waiting for numpy.
"""

from functools import partial
from pathlib import Path

from tui.course.course import Place
from tui.course.files import OURS
from tui.course.lesson import Lesson
from tui.draw.canvas import Canvas, Line, Pane, Span
from tui.draw.numbers import count
from tui.draw.roles import Role
from tui.draw.text import paragraph
from tui.learner.progress import Tally
from tui.learner.review import review_queue
from tui.screens.base import TutorScreen
from tui.widgets.field import Field
from tui.widgets.keys import Key
from tui.widgets.menu import Item, Menu

_WIDEST = 104
_DETAIL_ROWS = 4


class HomeScreen(TutorScreen):
    def __init__(self) -> None:
        super().__init__()
        self._menus = Menu("start"), Menu("lessons")
        self._side = 0
        self._take_stock()
        notice = self.session.progress.store.notice
        self.message = notice or next(map(str, self.session.course.faults), "")

    def on_mount(self) -> None:
        if self.app.screen is self:
            self.worker.when_idle(self._warm_up, 0.05)

    def on_screen_suspend(self) -> None:
        self.worker.cancel()

    def _warm_up(self) -> None:
        """While the learner reads the menu, load what Enter would open."""
        import tui.screens.lesson  # noqa: F401
        from tui.course.staging import opening_scene
        from tui.figures.core.scene import render

        place = self._last or next(self.session.course.places())
        if place.page.figure:
            render(opening_scene(place.page.figure), Pane(78, 15))

    def resumed(self) -> None:
        self.session.progress.store.reload()
        self._take_stock()

    def heading(self) -> tuple[str, Line]:
        done = sum(tally.done for tally in self._tallies.values())
        who = f"{self.session.name}, " if self.session.name else ""
        score = f"{who}{done} of {count(len(self._tallies), 'lesson')} done"
        return f"stattutor › {self.session.course.title}", [Span(score, Role.DIM)]

    def own_keys(self) -> list[Key]:
        up_down, *others = self._menus[self._side].keys()
        keys = [up_down._replace(action=self._move), *others]
        keys.append(Key("left right", "column", self._cross, "Go to the other column", 4))
        for number, (place, words) in enumerate(self._highlights, 1):
            keys.append(Key(str(number), "", partial(self._learn, place), words, 9))
        return [*keys, Key("g", "glossary", self._glossary, "Search the glossary", 7)]

    def clicked(self, action: str | None, x: int, y: int) -> None:
        for side, menu in enumerate(self._menus):
            if menu.click(action or ""):
                self._side = side

    def body(self, pane: Pane) -> Canvas:
        width = min(pane.width, _WIDEST)
        left = pane.sized((width - 3) // 2)
        right = pane.sized(width - left.width - 3)
        roomy = pane.height >= 28
        self._menus[0].fill(self._start_items(left.sized(left.width - 2)))
        self._menus[1].fill(self._lesson_items(right.sized(right.width - 2), roomy))
        tallest = max(len(self._menus[0].items) + 1 + _DETAIL_ROWS, len(self._menus[1].items))
        x, y = (pane.width - width) // 2, max(0, pane.height - tallest) // 3
        rows = min(len(self._menus[0].items), pane.height - _DETAIL_ROWS)

        canvas = Canvas(pane)
        canvas.paste(self._menus[0].draw(left.sized(height=rows), active=not self._side), x, y)
        lessons = self._menus[1].draw(right.sized(height=pane.height - y), active=self._side == 1)
        canvas.paste(lessons, x + left.width + 3, y)
        item = self._menus[self._side].item
        for row, line in enumerate(paragraph(item.detail if item else "", left, Role.LIVE)):
            canvas.write_line(x, y + rows + 1 + row, line)
        return canvas

    def _take_stock(self) -> None:
        course, progress = self.session.course, self.session.progress
        self._tallies = {lesson.id: progress.tally(lesson) for lesson in course.lessons}
        self._last = progress.last_place(course)
        found = ((course.get(name), words) for name, words in course.highlights[:9])
        self._highlights = [(place, words) for place, words in found if place]
        self._side = self._menus[0].index = 0

    def _start_items(self, pane: Pane) -> list[Item]:
        items = [Item([Span("Begin", Role.STRONG)])]
        if place := self._last or next(self.session.course.places(), None):
            label = f"Continue: {place.lesson.title}" if self._last else "Start the course"
            detail = f"Press Enter to open “{place.page.title}”."
            line = [Span(pane.shorten(label, pane.width), Role.STRONG)]
            items.append(Item(line, partial(self._learn, place), detail))
        if self._highlights:
            items += [Item([]), Item([Span("Watch one work", Role.STRONG)])]
        for number, (place, words) in enumerate(self._highlights, 1):
            line = [Span(f"{number} ", Role.KEY), Span(words)]
            items.append(Item(line, partial(self._learn, place), place.lesson.summary))
        # It runs the learner's code on this machine, and links to our own lessons.
        has_workshop = not self.session.served and self.session.course.folder == OURS
        workshop = Item([Span("Workshop")], self._workshop, "Write the algorithms in Python.")
        return [
            *items,
            Item([]),
            Item([Span("Practise and explore", Role.STRONG)]),
            Item([Span("Review")], self._review, "Questions come back, the missed ones first."),
            Item([Span("Lab")], self._lab, "Every figure, on a table that you choose."),
            *[workshop] * has_workshop,
            Item([Span("Glossary")], self._glossary, "Every term, and the page that explains it."),
            Item([Span("Settings")], self._settings, "Theme, colours and characters."),
        ]

    def _lesson_items(self, pane: Pane, roomy: bool) -> list[Item]:
        items: list[Item] = []
        for title, lessons in self.session.course.parts:
            items += [Item([])] * (roomy and bool(items))
            items.append(Item([Span(title or "Lessons", Role.STRONG)]))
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

    def _move(self, key: str) -> None:
        by = 1 if key == "down" else -1
        if not self._menus[self._side].move(by) and self._side + by in (0, 1):
            self._side += by
            self._menus[self._side].move(-by * len(self._menus[self._side].items))

    def _cross(self, key: str) -> None:
        self._side = int(key == "right")

    def _resume(self, lesson: Lesson) -> None:
        course, tally = self.session.course, self._tallies[lesson.id]
        last = self.session.progress.last_place(course, lesson.id)
        if place := (tally.pages_seen < tally.pages and last) or course.get(lesson.id):
            self._learn(place)
        else:
            self.say(str(lesson.faults[-1]))

    def _learn(self, place: Place, _: str = "") -> None:
        from tui.screens.lesson import LessonScreen

        self.go(LessonScreen(place))

    def _review(self) -> None:
        from tui.screens.review import ReviewScreen

        if queue := review_queue(self.session.course, self.session.progress):
            self.go(ReviewScreen(queue))
        else:
            self.say(
                "There is nothing to review yet. Questions come here once you have tried them."
            )

    def _lab(self) -> None:
        from tui.screens.lab.sources import SourceScreen

        self.go(SourceScreen())

    def _workshop(self) -> None:
        folder = self.session.progress.setting("workshop", "my-trees")
        self.ask(Field("Folder for your files:", self._open_workshop, folder))

    def _open_workshop(self, typed: str) -> None:
        from tui.screens.workshop import WorkshopScreen
        from tui.workshop.exercises import write_starters

        if not (typed := typed.strip()):
            return
        try:
            write_starters(folder := Path(typed).expanduser().resolve())
        except (OSError, RuntimeError) as error:  # The second is for a ~name that is nobody's.
            self.say(f"'{typed}' cannot be the folder: {getattr(error, 'strerror', error)}")
        else:
            self.session.progress.set("workshop", str(folder))
            self.go(WorkshopScreen(folder, typed))

    def _glossary(self, _: str = "") -> None:
        from tui.screens.glossary import GlossaryScreen

        self.go(GlossaryScreen(self._learn))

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
