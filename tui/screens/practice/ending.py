"""How a sitting went, and what to study next."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.wording import counted
from tui.course.skills import Skill
from tui.draw.canvas import Span
from tui.draw.roles import Role
from tui.learner import news
from tui.learner.coach import Coach
from tui.learner.sitting import Sitting, algorithm, practice
from tui.screens.menus import MenuScreen
from tui.screens.ways import read_aside
from tui.widgets.menu import Item, heading

_MOST_CHANGES = 5


class EndingScreen(MenuScreen):
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._summary = sitting, sitting.summary()
        super().__init__(sitting.title, news.score(self._summary))

    def items(self) -> Sequence[Item]:
        items = self._changes()
        if self._summary.study:
            items += [Item([])] * bool(items) + [heading("Study next")]
        for skill in self._summary.study:
            place = self.session.course.get(skill.page)
            where = f"{place.lesson.title} › {place.page.title}" if place else skill.page
            read = [Span("Read      ", Role.KEY), Span(skill.title)]
            again = [Span("Practise  ", Role.KEY), Span(skill.title, Role.DIM)]
            items += [
                Item(read, partial(read_aside, self, skill.page), where),
                Item(again, partial(self._start, practice, skill), "Fresh problems, with help."),
            ]
        if self._sitting.offers_algorithm:
            skill = self._sitting.skill
            words = [Span("Be the algorithm  ", Role.KEY), Span(skill.title, Role.DIM)]
            detail = "Make its moves yourself, on a picture."
            items += [Item([]), Item(words, partial(self._start, algorithm, skill), detail)]
        return [*items, *[Item([])] * bool(items), Item([Span("Done")], self.action_back)]

    def _changes(self) -> list[Item]:
        """Placement may credit dozens of skills, which must not hide what to do next."""
        changes, items = self._summary.changes, []
        for skill, was, now in changes[:_MOST_CHANGES]:
            mark = Span("▲ ", Role.GOOD) if now > was else Span("▼ ", Role.BAD)
            items.append(Item([mark, *news.change(skill, was, now)]))
        if rest := len(changes[_MOST_CHANGES:]):
            items.append(Item([Span(f"  and {counted(rest, 'other skill')}", Role.DIM)]))
        return items

    def _start(self, sitting: Callable[[Coach, Skill], Sitting], skill: Skill) -> None:
        from tui.screens.practice.screen import PracticeScreen

        # After a test there may be a dozen skills to study, so their list is kept to come back to.
        go = self.go if len(self._summary.study) > 1 else self.app.switch_screen
        go(PracticeScreen(sitting(self.session.coach, skill)))
