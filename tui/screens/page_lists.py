"""Lists that lead to pages: a lesson's own, and the bookmarks."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.binding import Binding

from tui.course.course import Place
from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.screens.menus import MenuScreen
from tui.screens.ways import read_aside
from tui.widgets.menu import Item


class PagesScreen(MenuScreen):
    BINDINGS = [Binding("l", "back")]

    def __init__(self, here: Place, show: Callable[[Place], object]) -> None:
        super().__init__(f"{here.lesson.title} › Pages", here.lesson.question)
        self._here, self._show = here, show

    def on_mount(self) -> None:
        self.menu.fill(self.items(), at=self._here.lesson.pages.index(self._here.page))

    def items(self) -> Sequence[Item]:
        lesson, progress = self._here.lesson, self.session.progress
        seen = {visit.page for visit in progress.visits() if visit.lesson == lesson.id}
        marked, main, items = progress.bookmarks(self.session.course), lesson.main_pages, []
        for page in lesson.pages:
            place = Place(lesson, page)
            note = "you are here" if place == self._here else "seen" * (page.id in seen)
            notes = ", ".join(filter(None, ["optional" * page.optional, note]))
            line = [
                Span(f"{main.index(page) + 1 if page in main else '':>2}  ", Role.DIM),
                Span(page.title),
                Span(" ★" * (place in marked), Role.KEY),
                Span(f"  {notes}", Role.DIM),
            ]
            items.append(Item(line, partial(self.close_then, partial(self._show, place))))
        return items


class BookmarksScreen(MenuScreen):
    BINDINGS = [Binding("asterisk", "remove", "remove", tooltip="Remove this bookmark")]

    def __init__(self) -> None:
        super().__init__("Bookmarks")

    @property
    def _places(self) -> list[Place]:
        return self.session.progress.bookmarks(self.session.course)

    def items(self) -> Sequence[Item]:
        return [
            Item(
                [Span(f"{place.lesson.title} › ", Role.DIM), Span(place.page.title)],
                partial(read_aside, self, str(place)),
            )
            for place in self._places
        ] or [Item([Span("There are none. Press * on a page to keep it here.", Role.DIM)])]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("remove", "choose"):
            return bool(self._places)
        return super().check_action(action, parameters)

    def action_remove(self) -> None:
        self.session.progress.bookmark(self._places[self.menu.highlighted or 0], keep=False)
        self.changed()
