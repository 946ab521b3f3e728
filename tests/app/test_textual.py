"""It is an ordinary Textual app, and gives a guest no way to the machine that it runs on."""

import ast
import importlib
import pkgutil
import re
from functools import cache
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st
from textual.dom import DOMNode
from textual.driver import Driver

import tui
from tests.driving import make_session, tutor
from tui.draw.canvas import Canvas, Pane
from tui.draw.roles import Role
from tui.widgets.canvas_view import _changed_width

SOURCES = sorted(Path(tui.__file__).parent.rglob("*.py"))


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


@cache
def classes_in(module):
    source = Path(importlib.import_module(module).__file__).read_text(encoding="utf-8")
    return {node.name: node for node in ast.parse(source).body if isinstance(node, ast.ClassDef)}


@cache
def names_set_in(cls):
    """A class's methods, and the attributes that it sets on itself."""
    node = classes_in(cls.__module__)[cls.__name__]
    names = {
        each.name for each in node.body if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef)
    }
    attributes = (each for each in ast.walk(node) if isinstance(each, ast.Attribute))
    return names | {each.attr for each in attributes if isinstance(each.ctx, ast.Store)}


def test_nothing_private_is_imported():
    """Our own modules may start with an underscore, but no name that is taken from one may."""
    ours = r"from (?:tui|engine)\b\S* "
    statement = re.compile(rf"^ *(?:{ours})?((?:from \S+ )?import (?:\([^)]*|.*))", re.M)
    for path in SOURCES:
        for found in statement.findall(path.read_text(encoding="utf-8")):
            assert not any(map(is_private, re.findall(r"\w+", found))), (path, found)


def test_no_private_name_of_textual_is_replaced():
    packages = [
        importlib.import_module(f"tui.{name}") for name in ("screens", "widgets", "terminal")
    ]
    found = (m.name for p in packages for m in pkgutil.walk_packages(p.__path__, f"{p.__name__}."))
    ours = [
        cls
        for module in map(importlib.import_module, ["tui.app", *found])
        for cls in vars(module).values()
        if isinstance(cls, type) and cls.__module__ == module.__name__
        if issubclass(cls, DOMNode | Driver)
    ]
    assert len(ours) > 20
    for cls in ours:
        parents = [base for base in cls.__mro__ if base.__module__.startswith("textual.")]
        theirs = {name for base in parents for name in (*vars(base), *names_set_in(base))}
        assert not set(filter(is_private, names_set_in(cls) & theirs)), cls


async def test_no_binding_leads_to_a_palette_a_file_or_a_shell():
    async with tutor(session=make_session(served=True)) as learner:
        bound = learner.screen.active_bindings.values()
        actions = {each.binding.action for each in bound if each.node is learner.app}
        assert actions <= {"quit", "repaint", "screen.help"}


async def test_a_message_is_never_markup_or_control_codes():
    async with tutor() as learner:
        learner.screen.say("E[x] [/] [@click=app.quit]here[/] \x1b[2J")
        await learner.settle()
        await learner.click("here")
        assert learner.app.is_running
        learner.screen.say("E[x] [/] \x1b[2J")
        await learner.settle()
        assert "E[x] [/] [2J" in learner.words


async def test_a_window_that_is_too_small_says_so_and_recovers():
    async with tutor("splitting:grow", size=(39, 11)) as learner:
        assert "This window is too small" in learner.words
        await learner.pilot.resize_terminal(80, 24)
        await learner.press("right")
        assert "Split 1" in learner.words
        assert learner.screen.figure.size == (78, 15)


strokes = st.lists(
    st.tuples(
        st.integers(-2, 16),
        st.just(0),
        st.text("ab  ▀家", max_size=7),
        st.sampled_from([Role.TEXT, Role.STRONG]),
        st.sampled_from([None, Role.BAR]),
    ),
    max_size=6,
)


@given(strokes, strokes)
def test_a_row_is_repainted_as_far_as_it_has_changed_and_no_further(before, after):
    old, new = Canvas(Pane(16, 1)), Canvas(Pane(16, 1))
    for canvas, writes in ((old, before), (new, before + after)):
        for write in writes:
            canvas.write(*write)
    was, now = (list(zip(c.chars[0], c.inks[0], c.papers[0], strict=True)) for c in (old, new))
    width = _changed_width(old, new, 0)
    assert was[width:] == now[width:]
    assert width == 0 or was[max(0, width - 2) : width] != now[max(0, width - 2) : width]
    assert width == 16 or width == 0 or now[width][0]
