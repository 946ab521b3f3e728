"""Ways from one screen to another, and their keys. What they open is imported only then."""

from collections.abc import Callable
from functools import partial

from textual.binding import Binding

from tui.course.course import Place
from tui.learner.coach import Coach
from tui.learner.sitting import Sitting
from tui.screens.base import Opening, TutorScreen

FINDING = [
    Binding("slash", "search", "search", tooltip="Search the pages and terms"),
    Binding("g", "glossary", "glossary", tooltip="Search the glossary"),
    Binding("f", "formulas", "formulas", tooltip="The formula sheet"),
]
READ = Binding("r", "read", "read", tooltip="Read the page that teaches this skill")
PERFORM = Binding("p", "perform", "be the algorithm", tooltip="Make its moves on a picture")
CHECKPOINT = Binding("c", "checkpoint", "checkpoint", tooltip="Take this lesson's checkpoint")
EXAM = Binding("m", "exam", "mock exam", tooltip="Sit this part's mock exam")


class Finding(TutorScreen):
    """The actions for the `FINDING` keys."""

    def look_up(self, place: Place) -> None:
        """Open a page that has been found."""
        raise NotImplementedError

    def action_search(self) -> None:
        from tui.screens.searching import SearchScreen

        self.go(SearchScreen(self.look_up))

    def action_glossary(self) -> None:
        from tui.screens.searching import GlossaryScreen

        self.go(GlossaryScreen(self.look_up))

    def action_formulas(self) -> None:
        from tui.screens.formulas import FormulaScreen

        self.go(FormulaScreen())


def sit(screen: TutorScreen, make: Callable[[Coach], Sitting]) -> None:
    coach = screen.session.coach

    def load() -> Opening:
        from tui.screens.practice.screen import PracticeScreen

        return partial(PracticeScreen, make(coach))

    screen.go_slowly(load, "Setting the problems")


def open_project(screen: TutorScreen) -> None:
    def load() -> Opening:
        from tui.screens.project.checklist import ProjectScreen

        return ProjectScreen

    screen.go_slowly(load, "Opening your project")


def read_aside(screen: TutorScreen, page: str) -> None:
    """Open LESSON:PAGE without moving the learner's place. Its end, or Esc, comes back."""
    from tui.screens.lesson import LessonScreen

    if place := screen.session.course.get(page):
        screen.go(LessonScreen(place, aside=True))
    else:
        screen.say(f"This course has no page {page}.")
