"""The figures of many trees, on tables that no lesson uses."""

import re
from contextlib import suppress

import numpy as np
import pytest

from engine import work
from engine.ensembles.tuning import best_of
from engine.errors import InputError
from tests.driving import scene_of
from tests.engine.making import dataset
from tui.draw.canvas import Pane
from tui.draw.palette import plain
from tui.draw.roles import Role
from tui.figures.core import catalogue
from tui.figures.core.scene import Scene, render

RNG = np.random.default_rng(0)
GAPPY = np.where(RNG.random((80, 3)) < [0.2, 0.2, 0], np.nan, RNG.random((80, 3)))
TABLES = {
    "gaps": dataset(GAPPY, np.isnan(GAPPY[:, 0]) + RNG.random(80)),
    "gaps on a line": dataset(GAPPY[:, 0], RNG.random(80)),
    "gaps and many classes": dataset(GAPPY, np.arange(80) % 9, 9),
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
    ("boosting", {"splits": 0, "rate": 1.0}),
    ("importance", {}),
    ("importance", {"measure": "both", "decoys": True, "label_levels": 5}),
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


def test_boosting_with_no_size_given_takes_the_one_that_cross_validation_chose():
    scene = Scene(catalogue.kind("boosting")(data="carseats", splits=0, rate=0.3)).at(999)
    best = best_of(scene.figure.on_folds.trials(None, None))
    assert scene.fact("count") == best.trees
    assert scene.fact("test_error") == pytest.approx(best.loss)


@pytest.mark.parametrize(("measure", "fact"), [("shuffling", "rise"), ("splits", "drop")])
def test_predictors_are_ranked_by_the_measure_on_show(measure, fact):
    scene = Scene(catalogue.kind("importance")(trees=20, measure=measure))
    forest = scene.figure.forest
    scores = forest.importance if measure == "shuffling" else forest.split_importance
    assert [scene.at(step).fact(fact) for step in range(10)] == sorted(scores, reverse=True)


@pytest.mark.parametrize("pane", [Pane(78, 15), Pane(74, 33)])
def test_the_comparison_says_what_each_method_was_given_and_chose(pane):
    scene = scene_of("boosting:compare").changed({"fold_count": 2, "step": 5})
    rows = plain(render(scene, pane).canvas)
    trees = scene.figure.comparison.scores[5].chosen["trees"]
    assert any("boosting" in row and f"{min(trees)}–{max(trees)} trees" in row for row in rows)
    assert any("forest 100 trees, m = 3" in row and "boosting λ = 0.1" in row for row in rows)


@pytest.mark.parametrize("splits", [1, 2])
def test_boostings_error_marks_sit_at_their_values(splits):
    scene = scene_of("boosting:depth").changed({"panels": "second", "splits": splits, "step": 99})
    canvas = render(scene, Pane(78, 15)).canvas
    ticks = {
        float(found[1]) / 100: y
        for y, row in enumerate(plain(canvas))
        if (found := re.match(r" *(\d+)%", row))
    }
    row_of = np.poly1d(np.polyfit(list(ticks), list(ticks.values()), 1))
    for fact, ink in (("train_error", Role.TRAIN), ("test_error", Role.TEST)):
        marked = [
            y
            for y in range(canvas.height)
            for char, own in zip(canvas.chars[y], canvas.inks[y], strict=True)
            if own == ink
            and char != " "
            and not "\u2800" <= char <= "\u28ff"
            and not char.isalpha()
        ]
        assert np.mean(marked) == pytest.approx(row_of(scene.fact(fact)), abs=0.5)
