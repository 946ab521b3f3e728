"""The way in: what to do today, where you are in the course, and everything else.

Lessons, practice and the lab are imported when they are opened, so that it need not wait for them.
"""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from engine.wording import counted
from tui.course.course import Place
from tui.course.lesson import Lesson
from tui.draw.canvas import Line, Pane, Span, width_of
from tui.draw.roles import Role
from tui.learner import sitting
from tui.learner.coach import Coach, Today
from tui.screens.home.elsewhere import elsewhere
from tui.screens.home.pictures import banner
from tui.screens.home.stock import Stock, take_stock
from tui.screens.menus import enter
from tui.screens.ways import FINDING, Finding, read_aside, sit
from tui.widgets.canvas_view import CanvasView, Words
from tui.widgets.host import host
from tui.widgets.jobs import Jobs
from tui.widgets.menu import Item, Menu, heading

_WIDEST = 104
_PICTURES = 4


class HomeScreen(Finding):
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
    BINDINGS = [
        enter("open"),
        Binding("right", "to_lessons", "column", key_display="←→", tooltip="Change column"),
        Binding("left", "to_start"),
        # The menus pass these on at their ends.
        Binding("down", "to_lessons(True)"),
        Binding("up", "to_start(True)"),
        Binding("1", "watch(1)", key_display="1-9", tooltip="Open the page with that number"),
        *(Binding(str(number), f"watch({number})") for number in range(2, 10)),
        *FINDING,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._start, self._lessons = Menu(id="start"), Menu(id="lessons")
        self._banner, self._detail = CanvasView(id="banner"), Words(classes="detail")
        self._was_left = False
        self.stocktaking = Jobs(self)
        """Apart from `jobs`, since nothing waits for it."""
        self._stock: Stock | None = None
        self._set_work: list[Item] = []
        self._drawn: object = None
        notice = self.session.progress.store.notice
        self.message = notice or next(map(str, self.session.course.faults), "")
        self._find_places()

    @property
    def _menu(self) -> Menu:
        """The column that the learner is in."""
        return self._lessons if self.focused is self._lessons else self._start

    def compose_body(self) -> ComposeResult:
        yield self._banner
        yield Horizontal(self._start, self._lessons, id="columns")
        yield self._detail

    def on_screen_suspend(self) -> None:
        self._was_left = True
        self.jobs.cancel()
        self.stocktaking.cancel()

    def on_screen_resume(self) -> None:
        if self._was_left:
            self.session.progress.store.reload()
            self._find_places()
            self._start.action_first()
            self.set_focus(self._start)
        self.call_after_refresh(self._take_stock)

    def heading(self) -> tuple[str, Line]:
        words = [self.session.name, self._stock.score if self._stock else ""]
        score = Span(": ".join(filter(None, words)), Role.DIM)
        name = "stattutor › " * (self.app.size.width >= 100)
        return name + self.session.course.title, [score]

    def update_body(self) -> None:
        width, height = min(_WIDEST, self.app.size.width - 2), self.app.size.height
        rows = min(10, 6 + (height - 24) // 2) if width >= 70 and height >= 22 else 0
        room = Pane(width, rows, host(self).glyphs)
        pictured = self._highlights[: _PICTURES * bool(rows)]
        if (room, pictured) != self._drawn:
            self._drawn, self._banner.display = (room, pictured), bool(rows)
            self._banner.styles.height = rows
            self._banner.show(banner(pictured, room))
        self._start.fill(self._start_items(len(pictured)))
        self._lessons.fill(self._lesson_items(room.sized((width - 3) * 6 // 11 - 4)))
        for menu in (self._start, self._lessons):
            menu.set_class(menu is not self._menu, "-resting")
        self._detail.show(self._menu.detail)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "watch":
            return parameters[0] in range(1, len(self._highlights) + 1)
        if action in ("to_lessons", "to_start"):
            return not self.prompt
        return action != "back" and super().check_action(action, parameters)

    def action_choose(self) -> None:
        self._menu.action_select()

    def action_to_lessons(self, from_above: bool = False) -> None:
        if from_above and self._menu is self._start:
            self._lessons.action_first()
        self.set_focus(self._lessons)

    def action_to_start(self, from_below: bool = False) -> None:
        if from_below and self._menu is self._lessons:
            self._start.action_last()
        self.set_focus(self._start)

    def action_watch(self, number: int) -> None:
        self.look_up(self._highlights[number - 1][0])

    def look_up(self, place: Place) -> None:
        read_aside(self, str(place))

    def _read(self, place: Place, at: int | None) -> None:
        from tui.screens.lesson import LessonScreen

        self.go(LessonScreen(place, at))

    def _find_places(self) -> None:
        course = self.session.course
        self._last = self.session.progress.last_place(course)
        found = ((course.get(name), words) for name, words in course.highlights[:9])
        self._highlights = [(place, words) for place, words in found if place]

    def _take_stock(self) -> None:
        def done(stock: Stock) -> None:
            start, lessons = self._start, self._lessons
            chosen, self._stock = start.item, stock
            if desk := self.session.desk:
                from tui.screens.practice.due import way_in

                self._set_work = way_in(self, desk)
            self.update_body()
            # New rows must not slide another under the learner's finger.
            lines = [item.line for item in start.items]
            if chosen and chosen.line in lines:
                start.highlighted = lines.index(chosen.line)
            if self._last and self._menu is start:
                lessons.highlighted = self._row_of(self._last.lesson)
                middle = lessons.highlighted - lessons.size.height // 2
                lessons.scroll_to(y=middle, animate=False, immediate=True)
            self.jobs.when_idle(self._warm_up, 0.1)

        if self.is_active:
            _ = self.session.progress.replayed  # Only the loop may bring this up to date.
            self.stocktaking.run(partial(take_stock, self.session.coach), done, self.say)

    def _warm_up(self) -> None:
        """While the learner reads the menu, load what Enter would open."""
        import tui.screens.lesson  # noqa: F401
        from tui.course.story import FIGURE_ROOM, Story
        from tui.figures.core.scene import render

        place = self._last or self.session.course.start
        if place and (scene := Story(place.page).scene(0)):
            render(scene, FIGURE_ROOM)

    def _start_items(self, pictured: int) -> list[Item]:
        items = [heading("Today")]
        if place := self._last or self.session.course.start:
            label = f"Continue: {place.lesson.title}" if self._last else "Start the course"
            detail = f"Press Enter to carry on with {place.lesson.title} › {place.page.title}."
            detail = detail if self._last else f"Press Enter to begin. {place.lesson.question}"
            line = [Span(label, Role.STRONG)]
            items.append(Item(line, partial(self._read, place, None), detail))
        items += self._set_work
        if self._stock:
            items += self._suggestions(self._stock.today)
        if self._highlights[pictured:]:
            items += [Item([]), heading("Watch one work")]
        for number, (place, words) in enumerate(self._highlights[pictured:], pictured + 1):
            line = [Span(f"{number} ", Role.KEY), Span(words)]
            items.append(Item(line, partial(self.look_up, place), place.lesson.summary))
        has_skills = bool(self._stock and self.session.coach.skills)
        room = (self._start.size.height or self.app.size.height) - len(items) - 1
        places = elsewhere(self, has_skills=has_skills, room=room)
        return [*items, *[Item([])] * (len(places) < room), heading("Explore"), *places]

    def _suggestions(self, today: Today) -> list[Item]:
        items = []

        def offer(label: str, make: Callable[[Coach], sitting.Sitting], detail: str) -> None:
            items.append(Item([Span(label)], partial(sit, self, make), detail))

        if today.review:
            label = f"Review: {counted(len(today.review), 'problem')}"
            offer(label, sitting.review, "Fresh problems, on what you are nearest to forgetting.")
        if lesson := today.checkpoint:
            detail = f"See what has stuck from “{lesson.title}”. There are no hints."
            offer(f"Checkpoint: {lesson.title}", partial(sitting.checkpoint, lesson=lesson), detail)
        if skill := today.practise:
            detail = f"{skill.title}: with help at first, until three in a row are right."
            offer(f"Practise: {skill.title}", partial(sitting.practice, skill=skill), detail)
        if today.placement:
            detail = "Know some of this already? At most 12 problems find where to start."
            offer("Placement: find your level", sitting.placement, detail)
        return items

    def _lesson_items(self, pane: Pane) -> list[Item]:
        items: list[Item] = []
        for title, lessons in self.session.course.parts:
            items.append(heading(title or "Lessons"))
            for lesson in lessons:
                known = self._stock.lessons if self._stock else {}
                mark, detail = known.get(lesson.id, ([], lesson.summary))
                is_here = bool(self._last and self._last.lesson is lesson)
                room = pane.width - width_of(mark, pane)
                name = pane.shorten(lesson.title, room - 1 - 2 * is_here) + " ◂" * is_here
                name += " " * (room - pane.measure(name))
                line = [Span(name, Role.STRONG if is_here else Role.TEXT), *mark]
                items.append(Item(line, partial(self._resume, lesson), detail))
        return items

    def _row_of(self, lesson: Lesson) -> int:
        rows = [row for _, lessons in self.session.course.parts for row in (None, *lessons)]
        return rows.index(lesson)

    def _resume(self, lesson: Lesson) -> None:
        from tui.screens.page import COVER

        course, progress = self.session.course, self.session.progress
        last, tally = progress.last_place(course, lesson.id), progress.tally(lesson)
        if last and (tally.pages_seen < tally.pages or last == self._last):
            self._read(last, None)
        elif first := course.get(lesson.id):
            self._read(first, COVER)
        else:
            self.say(str(lesson.faults[-1]))
