"""The places that home leads to, besides lessons and practice."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tui.course.files import OURS
from tui.draw.canvas import Span
from tui.screens.base import Opening, TutorScreen
from tui.screens.home.skill_map import MapScreen
from tui.screens.page_lists import BookmarksScreen
from tui.screens.settings import SettingsScreen
from tui.screens.ways import Finding, open_project
from tui.widgets.menu import Item


def elsewhere(home: Finding, *, has_skills: bool, room: int) -> list[Item]:
    """If they need more rows than `room`, two that have keys of their own give way."""
    session, course = home.session, home.session.course
    items: dict[str, Item] = {}

    def offer(name: str, choose: Callable[[], object], detail: str) -> None:
        items[name] = Item([Span(name)], choose, detail)

    if has_skills:
        detail = "Your levels, and any practice, checkpoint or mock exam."
        offer("Map of skills", lambda: home.go(MapScreen()), detail)
    if session.progress.bookmarks(course):
        detail = "The pages that you have marked with *."
        offer("Bookmarks", lambda: home.go(BookmarksScreen()), detail)
    offer("Lab", partial(_open_lab, home), "Every figure, on a table that you choose.")
    if course.folder == OURS:
        detail = "Your own analysis, guided from question to report."
        offer("Project", partial(open_project, home), detail)
    # It links to our own lessons, and runs the learner's code on this machine.
    if course.folder == OURS and not session.served:
        offer("Workshop", partial(_ask_for_folder, home), "Write the algorithms in Python.")
    offer("Glossary", home.action_glossary, "Every term, and the page that explains it.")
    if any(place.page.blocks["formulas"] for place in course.places()):
        offer("Formula sheet", home.action_formulas, "Every formula, in one place.")
    offer("Settings", lambda: home.go(SettingsScreen()), "Theme, colours and characters.")
    for name in ("Glossary", "Formula sheet"):
        if len(items) > room:
            items.pop(name, None)
    return list(items.values())


def _open_lab(home: TutorScreen) -> None:
    def load() -> Opening:
        from tui.screens.lab.sources import SourceScreen

        return SourceScreen

    home.go_slowly(load, "Opening the lab")


def _ask_for_folder(home: TutorScreen) -> None:
    folder = home.session.progress.setting("workshop", "my-trees")
    home.ask("Folder for your files:", partial(_open_workshop, home), folder)


def _open_workshop(home: TutorScreen, typed: str) -> None:
    from tui.workshop.exercises import write_starters

    def load() -> Opening:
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
