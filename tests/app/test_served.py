"""No key, menu item or prompt gives a served learner a way to the host."""

import sys
from contextlib import closing, contextmanager
from functools import partial

import pytest

from engine import loading
from tests.classroom.assignments.classes import QUIZ, Class
from tests.classroom.auditing import trespass
from tests.driving import make_session, tutor
from tests.project.doing import write_flats
from tests.project.test_project_screens import TAKE
from tui.course.course import load_course
from tui.learner.session import Session
from tui.screens.base import TutorScreen
from tui.screens.project.checklist import ProjectScreen
from tui.widgets.menu import Menu

# These only leave, or move about on the same screen.
_UNTRIED = {"escape", "b", "q", "ctrl+c", "up", "down", "left", "right", "home", "end"}
_listeners = []
sys.addaudithook(lambda *heard: [listener(*heard) for listener in _listeners])


@contextmanager
def trespasses(own, offered):
    found = set()
    _listeners.append(lambda *heard: found.add(trespass(*heard, own, offered)))
    try:
        yield found
    finally:
        _listeners.clear()
        found.discard(None)


class Explorer:
    """Tries every move on each kind of screen that it can reach, and types a path where it can."""

    def __init__(self, learner, path):
        self.learner, self.path, self.seen = learner, str(path), set()

    async def explore(self, reopen=None):
        screen = self.learner.screen
        if (name := type(screen).__name__.removesuffix("Screen")) in self.seen:
            return
        self.seen.add(name)
        for move in self._moves(screen):
            await (make := partial(self._make, type(screen), reopen, move))()
            await self.explore(make)

    def _moves(self, screen):
        """Its keys, offered or not, then the ends of its menu: the middle is more of the same."""
        kinds = (kind for kind in type(screen).__mro__ if issubclass(kind, TutorScreen))
        bindings = (one for kind in kinds for one in vars(kind).get("BINDINGS", ()))
        keys = {key for one in bindings for key in one.key.split(",")}
        items = [item.line for menu in screen.query(Menu)[:1] for item in menu.items if item.choose]
        items = [line for line in items if "BART" not in line[0].text]  # It takes seconds to fit.
        items = items if len(items) < 12 else items[:1] + items[-4:]
        return [*items, *sorted(keys - _UNTRIED), "?"]

    async def _make(self, kind, reopen, move):
        learner = self.learner
        while kind in map(type, learner.app.screen_stack) and type(learner.screen) is not kind:
            assert learner.app.is_running
            await learner.press("escape")
        if type(learner.screen) is not kind and reopen:
            await reopen()
        if isinstance(move, str):
            await learner.press(move)
        for menu in learner.screen.query(Menu)[:1]:
            if move in (lines := [item.line for item in menu.items]):
                menu.highlighted = lines.index(move)
                menu.action_select()
                await learner.settle()
        if learner.screen.prompt:
            learner.screen.prompt.field.value = self.path
            await learner.press("enter")
        if learner.screen.prompt:
            await learner.press("escape")


@pytest.fixture
def secret(tmp_path, monkeypatch):
    """A table that the teacher has not offered, in the folder where the server was started."""
    (host := tmp_path / "host").mkdir()
    monkeypatch.chdir(host)
    loading.load()
    return write_flats(host / "secret.csv")


async def test_no_move_on_any_screen_reaches_a_file_or_a_program(tmp_path, secret):
    tables = (write_flats(tmp_path / "flats.csv"),)
    with closing(Class(tmp_path)) as taught, trespasses([taught.roster.folder], tables) as found:
        taught.course = load_course()
        taught.assign(QUIZ.replace('"double", "larger"', '"mse"'))
        desk = taught.connect()
        session = Session(taught.course, desk.coach.progress, served=True, tables=tables, desk=desk)
        found.clear()
        async with tutor(session=session) as learner:
            await (explorer := Explorer(learner, secret)).explore()
        secret.read_bytes()
    assert found == {f"open {secret}"}  # The line above, which shows that it was listening.
    assert {"Assignment", "Help", "Lab", "Lesson", "Reading", "Rows", "Settings"} < explorer.seen


@pytest.mark.parametrize(("enters", "screen"), [(0, "Step"), (12, "Report")])
async def test_nor_does_any_in_the_project(tmp_path, secret, enters, screen):
    tables = (write_flats(tmp_path / "flats.csv"),)
    session = make_session(served=True, tables=tables)
    with trespasses([], tables) as found:
        async with tutor(session=session, opening=ProjectScreen) as learner:
            await learner.press("enter")
            await learner.press("enter", "end", *TAKE, *TAKE)
            for _ in range(enters):
                await learner.press("enter")
            await (explorer := Explorer(learner, secret)).explore()
    assert not found
    assert screen in explorer.seen
