"""The figures of many trees, on tables that no lesson uses."""

from contextlib import suppress

import numpy as np
import pytest

from engine import work
from engine.errors import InputError
from tests.engine.making import dataset
from tui.draw.canvas import Pane
from tui.draw.palette import plain
from tui.figures.core import catalogue
from tui.figures.core.scene import Scene, render

RNG = np.random.default_rng(0)
TABLES = {
    "constant": dataset(np.ones((30, 2)), np.ones(30)),
    "one label": dataset(RNG.integers(3, size=60), RNG.random(60), levels=[3]),
    "rare class": dataset(RNG.integers(3, size=(60, 2)), np.arange(60) < 1, 2, [3, 3]),
    "classes on a line": dataset(RNG.random(60), np.arange(60) % 2, 2),
    "wide": dataset(RNG.random((40, 30)), RNG.random(40)),
    "two rows": dataset([[0, 1], [1, 0]], [0, 1]),
}
FOR_ANY_TABLE = [
    ("forest", {}),
    ("forest", {"show": "newest"}),
    ("boosting", {}),
    ("boosting", {"show": "residuals"}),
    ("importance", {}),
    ("importance", {"method": "boosting"}),
    ("compare-methods", {"fold_count": 3}),
]
FOR_SOME = [
    "choose-m", "codings", "forest-draws", "level-groups",
    "many-levels", "out-of-bag", "top-splits",
]  # fmt: skip


def look_at(figure):
    for step in (0, 999):
        for scene in (Scene(figure).at(step), Scene(figure).at(step).pressed("x")):
            for pane in (Pane(78, 15), Pane(30, 9)):
                assert render(scene, pane).caption
            assert set(figure.facts(scene.view)) == set(figure.FACTS)
            assert figure.working(scene.view)
            assert figure.describe(scene.view)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(("kind", "settings"), FOR_ANY_TABLE)
def test_any_table_can_be_shown(kind, settings, table):
    look_at(catalogue.kind(kind)(data=TABLES[table], trees=5, **settings))


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("kind", FOR_SOME)
def test_a_table_is_shown_or_refused_with_a_message(kind, table):
    with suppress(InputError):
        look_at(catalogue.kind(kind)(data=TABLES[table]))


def test_the_key_for_m_goes_round_through_bagging():
    scene, seen = Scene(catalogue.kind("forest")(data=TABLES["wide"], trees=2)), []
    for _ in range(5):
        seen.append(scene.fact("drawn"))
        scene = scene.pressed("m")
    assert seen == [10, 15, 30, 1, 10]


def test_the_picked_bar_is_always_in_view():
    scene = Scene(catalogue.kind("importance")(data=TABLES["wide"], trees=5))
    for step in range(30):
        rows = plain(render(scene.at(step), Pane(78, 15)).canvas)
        assert [row.split()[0] for row in rows if "◂" in row] == [scene.at(step).fact("name")]


@pytest.mark.parametrize("kind", ["forest", "boosting", "importance", "compare-methods"])
def test_the_work_can_be_cancelled_and_then_done_again(kind):
    def cancel(_):
        raise work.Cancelled

    scene = Scene(catalogue.kind(kind)(data=TABLES["wide"], trees=3))
    with work.watched(cancel), pytest.raises(work.Cancelled):
        render(scene, Pane(78, 15))
    assert render(scene, Pane(78, 15)).caption
