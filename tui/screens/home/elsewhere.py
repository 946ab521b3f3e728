"""The places that home leads to, besides lessons and practice. Each is imported when opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tui.course.files import OURS
from tui.draw.canvas import Span
from tui.screens.base import TutorScreen
from tui.screens.ways import Finding, open_project
from tui.widgets.menu import Item


def elsewhere(home: Finding, *, has_skills: bool, room: int) -> list[Item]:
    """If they need more rows than `room`, two that have keys of their own give way."""
    session = home.session
    is_ours = session.course.folder == OURS
    # It runs the learner's code on this machine, and links to our own lessons.
    has_workshop = is_ours and not session.served
    has_bookmarks = bool(session.progress.bookmarks(session.course))
    has_formulas = any(place.page.blocks["formulas"] for place in session.course.places())
    rows: list[tuple[bool, str, Callable[[Finding], object], str]] = [
        (
            has_skills,
            "Map of skills",
            _map,
            "Your levels, and any practice, checkpoint or mock exam.",
        ),
        (has_bookmarks, "Bookmarks", _bookmarks, "The pages that you have marked with *."),
        (True, "Lab", _lab, "Every figure, on a table that you choose."),
        (is_ours, "Project", open_project, "Your own analysis, guided from question to report."),
        (has_workshop, "Workshop", _workshop, "Write the algorithms in Python."),
        (True, "Glossary", Finding.action_glossary, "Every term, and the page that explains it."),
        (has_formulas, "Formula sheet", Finding.action_formulas, "Every formula, in one place."),
        (True, "Settings", _settings, "Theme, colours and characters."),
    ]
    items = {name: Item([Span(name)], partial(go, home), say) for has, name, go, say in rows if has}
    for name in ("Glossary", "Formula sheet"):
        if len(items) > room:
            items.pop(name, None)
    return list(items.values())


def _map(home: TutorScreen) -> None:
    from tui.screens.home.skill_map import MapScreen

    home.go(MapScreen())


def _bookmarks(home: TutorScreen) -> None:
    from tui.screens.finding import BookmarksScreen

    home.go(BookmarksScreen())


def _lab(home: TutorScreen) -> None:
    def load() -> Callable[[], TutorScreen]:
        from tui.screens.lab.sources import SourceScreen

        return SourceScreen

    home.go_slowly(load, "Opening the lab")


def _workshop(home: TutorScreen) -> None:
    folder = home.session.progress.setting("workshop", "my-trees")
    home.ask("Folder for your files:", partial(_open_workshop, home), folder)


def _open_workshop(home: TutorScreen, typed: str) -> None:
    from tui.workshop.exercises import write_starters

    def load() -> Callable[[], TutorScreen]:
        from tui.screens.workshop import WorkshopScreen

        return partial(WorkshopScreen, folder, typed)

    if not (typed := typed.strip()):
        return
    try:
        write_starters(folder := Path(typed).expanduser().resolve())
    except (OSError, RuntimeError) as error:  # The second is for a ~name that is nobody's.
        home.say(f"'{typed}' cannot be the folder: {getattr(error, 'strerror', error)}")
    else:
        home.session.progress.set("workshop", str(folder))
        home.go_slowly(load, "Opening the workshop")


def _settings(home: TutorScreen) -> None:
    from tui.screens.settings import SettingsScreen

    home.go(SettingsScreen())
