"""A key has one meaning, whichever figure it is pressed in."""

import pytest

from tests.driving import scene_of
from tui.course.course import load_course
from tui.figures.core import catalogue
from tui.figures.core.keys import KEYS
from tui.figures.core.settings import settings_of

# Add a name only if it has the meaning that KEYS gives its key.
SETTINGS = {
    "a": "n trees",
    "d": "data gaps_among layout prior shape",
    "e": "decoys gap noise plant",
    "j": "degree df max_leaves min_leaf size splits",
    "k": "fold_count k rate",
    "m": "by_mean coding criterion gap method standardise",
    "o": "x0",
    "v": "box marks method panel predictor rows show",
}
MOVES = {
    "a": "add",
    "c": "check cut prune",
    "m": "draw:",
    "u": "undo",
    "v": "class next",
    "y": "take",
    "+": "raise",
    "-": "lower",
}


def test_no_figure_takes_a_key_of_the_screens():
    assert {*SETTINGS, *MOVES} <= set(KEYS)
    assert not set(KEYS) & set("bfghilnpqrstwxz0?/*")


@pytest.mark.parametrize("name", catalogue.names())
def test_a_setting_has_the_key_for_what_it_changes(name):
    keyed = {n: s.key for n, s in settings_of(catalogue.kind(name)).items() if s.key}
    assert len(set(keyed.values())) == len(keyed)
    assert [n for n, key in keyed.items() if n not in SETTINGS[key].split()] == []


@pytest.mark.parametrize("name", [str(p) for p in load_course().places() if p.page.figure])
def test_a_move_has_the_key_for_what_it_does(name):
    scene = scene_of(name)
    for key, label in scene.figure.actions(scene.view).items():
        assert label.split()[0] in MOVES[key].split()
        assert key not in scene.control_labels()
