"""The words, arithmetic and pictures that the tree figures share."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.data.dataset import Dataset, Variable
from engine.errors import InputError
from engine.trees.growth import grow
from engine.trees.partitions import is_tree_shaped
from tests.driving import scene_of
from tests.engine.trees.examples import FULL, mixed, table
from tui.course.problems.small_trees import random_tree
from tui.draw.canvas import Pane
from tui.draw.palette import plain
from tui.draw.roles import SHADES
from tui.figures.core import catalogue
from tui.figures.core.scene import Scene, render
from tui.figures.parts.confusion import draw_confusion
from tui.figures.parts.sums import worked
from tui.figures.parts.tree_pictures import TreeView
from tui.figures.parts.tree_sketch import corners
from tui.figures.parts.tree_words import cut_text

SMALL = Pane(78, 15)
ON_ANY_DATA = (
    "alpha-units", "box-mean", "cut-search", "fold-sizes", "fold-trees", "gap-split", "link-guess",
    "tree-by-hand", "tree-confusion", "tree-cost", "tree-cv", "tree-drop", "tree-growth",
    "tree-size", "tree-tour", "weakest-link",
)  # fmt: skip
AWKWARD = {
    "three rows": table([1, 2, 3], [1, 5, 2]),
    "constant response": table(np.arange(40), np.ones(40)),
    "constant predictor": table(np.ones(40), np.arange(40)),
    "tiny": table(1e-20 * np.arange(60), 1e-12 * np.sin(np.arange(60) / 5)),
    "huge": table(1e15 + np.arange(60), 1e14 * np.sin(np.arange(60) / 5)),
    "gaps": table(np.where(np.arange(60) % 4, np.arange(60.0), np.nan), np.arange(60) % 7),
    "only gaps": table(np.full(40, np.nan), np.arange(40)),
    "levels": mixed(0),
    "classes": mixed(1, classes=8),
    "world": "three",
}


def value(text):
    return float(text.replace(",", ""))


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.floats(-1e18, 1e18), st.integers(0, 16), st.floats(1, 9))
def test_a_printed_cut_divides_the_rows_as_the_real_one_does(low, places, size):
    high = max(low + size * max(abs(low), 1e-9) / 10**places, np.nextafter(low, np.inf))
    assert low < value(cut_text(grow(table([low, high], [0, 1]), FULL), 0)) <= high


@pytest.mark.parametrize("gap", [30, 1, 1 / 24, 3 / 86_400, 0.2 / 86_400])
def test_a_printed_date_divides_the_rows_as_the_real_one_does(gap):
    days = np.array([[18_000.0], [18_000.0 + gap]])
    data = Dataset(days, np.arange(2.0), (Variable("when", is_date=True),), Variable("y"))
    moment, _, seconds = cut_text(grow(data, FULL), 0).removesuffix(" s").partition(" + ")
    since = datetime.fromisoformat(moment) - datetime(1970, 1, 1)
    assert days[0, 0] < since / timedelta(days=1) + float(seconds or 0) / 86_400 <= days[1, 0]


@pytest.mark.parametrize("seed", range(10))
def test_a_sketchs_boxes_fill_the_square_and_are_tree_shaped(seed):
    boxes = corners(random_tree(np.random.default_rng(seed), list("abcde")))
    assert np.ptp(boxes, axis=2).prod(axis=1).sum() == 100
    assert is_tree_shaped(boxes)


def test_a_long_name_is_shortened_and_its_threshold_is_not():
    data = Dataset(np.c_[[1e6, 1e6 + 1]], np.arange(2.0), (Variable("n" * 90),), Variable("y"))
    tree = grow(data, FULL)
    assert "… < 1,000,000.5" in "".join(
        plain(TreeView(tree, data, ~tree.is_leaf).diagram(Pane(30, 9)))
    )


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.floats(0, 1e6), st.floats(0, 1e6))
def test_a_worked_sum_adds_up_as_shown(a, b):
    first, second, total = map(value, worked(lambda x, y: x + y, [a, b], [1, 1, 1]))
    assert first + second == pytest.approx(total, abs=1e-6)
    assert total == pytest.approx(a + b, abs=0.051)


@pytest.mark.parametrize("resamples", range(3))
def test_the_captions_of_growth_add_up(resamples):
    growth = scene_of("splitting:grow", resamples)
    for step in range(1, 12):
        said = render(growth.at(step), SMALL).caption
        before, after, drop = map(
            value, re.search(r"from (\S+) to (\S+), .* (\S+)\.", said).groups()
        )
        assert before - after == pytest.approx(drop)


def test_the_weakest_links_caption_has_the_strength_that_the_picture_has():
    frame = render(scene_of("pruning:weakest-link").at(1), SMALL)
    assert "saves 3.79 per" in frame.caption
    assert "─3.79─" in "".join(plain(frame.canvas))


def test_a_tour_of_real_rows_is_resampled_unless_it_is_fixed():
    tour = catalogue.kind("tree-tour")
    free, fixed = Scene(tour()).at(1), Scene(tour(fixed=True))
    assert free.pressed("r").fact("prediction") != free.fact("prediction")
    assert fixed.pressed("r") == fixed


@pytest.mark.parametrize("kind", ["cut-search", "tree-by-hand"])
def test_a_cut_is_slid_over_the_rows_that_have_no_gap(kind):
    rows = AWKWARD["gaps"]
    gappy, clean = (
        Scene(catalogue.kind(kind)(data=data)).at(3)
        for data in (rows, rows.rows(~np.isnan(rows.x[:, 0])))
    )
    assert gappy.figure.facts(gappy.view) == clean.figure.facts(clean.view)
    said = render(clean, SMALL).caption
    assert render(gappy, SMALL).caption == f"{said} Left out for gaps: 15 rows."


def test_every_species_is_in_the_key_beside_the_links():
    shown = "".join(plain(render(scene_of("impurity:prune"), SMALL).canvas))
    assert re.search("■. Gentoo", shown)


@pytest.mark.parametrize("step", range(1, 7))
def test_at_80_columns_every_box_of_the_opening_splits_has_its_name(step):
    rows = plain(render(scene_of("splitting:grow").at(step), SMALL).canvas)[:13]
    names = set(re.findall(r"R\d+", " ".join(row[42:] for row in rows)))
    assert names == {f"R{i + 1}" for i in range(step + 1)}


def test_a_crowded_map_names_only_the_newest_boxes():
    rows = plain(render(scene_of("splitting:grow").pressed("end"), SMALL).canvas)[:13]
    assert set(re.findall(r"R\d+", " ".join(row[42:] for row in rows))) == {"R3", "R19"}


@pytest.mark.parametrize("kind", ON_ANY_DATA)
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_is_drawn_or_refused_in_words(kind, name):
    scene = Scene(catalogue.kind(kind)(data=AWKWARD[name]))
    with suppress(InputError):
        for key in ("home", "right", "c", "v", "c", "u", "end", "r"):
            scene = render(scene.pressed(key), SMALL).scene
            figure, view = scene.figure, scene.view
            assert set(figure.facts(view)) == set(figure.FACTS)
            assert figure.working(view)
            assert figure.describe(view)


def test_a_long_sequence_is_thinned_but_keeps_both_ends_and_both_choices():
    figure = catalogue.kind("tree-cv")(data=mixed(0, n=1500), min_split=2, min_leaf=1, fold_count=3)
    choice = figure.choice
    assert figure.steps <= 82 < len(choice.tested) / 5
    assert {0, len(choice.tested) - 1, choice.best, choice.one_se} <= set(figure.subtrees)


def test_the_confusion_matrix_has_a_row_for_each_true_class():
    data, said = table(np.arange(5), [0, 0, 0, 1, 1], classes=2), np.array([0.0, 1, 1, 1, 1])
    rows = [row.split() for row in plain(draw_confusion(Pane(40, 7), data, said))]
    assert [row[-2:] for row in rows[3:5]] == [["[1]", "2"], ["0", "[2]"]]


def test_of_many_long_named_classes_the_commonest_are_shown_and_told_apart():
    names = tuple(f"a very long name for class {i:02}" for i in range(40))
    y = np.repeat(np.arange(40.0), np.arange(40) + 1)
    data = Dataset(y[:, None], y, (Variable("x"),), Variable("y", names))
    text = "\n".join(plain(draw_confusion(Pane(38, 13), data, y)))
    assert "of 40 classes" in text
    assert re.search(r"39 +(0 +)+\[40\]", text)


def test_a_staircase_loses_its_tints_once_they_would_be_stripes():
    def is_tinted(scene):
        papers = render(scene, SMALL).canvas.papers
        return any(paper in SHADES for row in papers for paper in row[SMALL.width // 2 :])

    scene = scene_of("splitting:stopping")
    assert is_tinted(scene)
    assert not is_tinted(scene.pressed("end"))


def test_a_tiny_saving_is_told_in_words():
    said = render(scene_of("splitting:stopping").pressed("end"), SMALL).caption
    assert "saves next to nothing" in said


def test_the_bars_of_one_chart_all_group_their_thousands():
    shown = "\n".join(plain(render(scene_of("categories:order"), Pane(74, 33)).canvas))
    assert len(re.findall(r"\b\d,\d{3}\b", shown)) > 3
    assert not re.search(r"\d{4}", shown)


@pytest.mark.parametrize("height", range(13, 40))
def test_the_methods_compared_are_evenly_spaced(height):
    lines = plain(render(scene_of("tree-limits:accuracy"), Pane(78, height)).canvas)
    rows = [y for y, line in enumerate(lines) if y and re.search("[●◆]", line)]
    assert len(rows) == 4
    assert len(set(np.diff(rows))) == 1


def test_the_cost_lines_are_named_so_that_they_do_not_pass_for_ticks():
    shown = "\n".join(plain(render(scene_of("pruning:skips"), SMALL).canvas))
    assert re.findall(r"[│┤](\d lea\w+)", shown) == ["1 leaf", "2 leaves", "3 leaves"]
    assert "─ 3 leaves ─" in shown
