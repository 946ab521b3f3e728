"""Walking a tree, and reading it as rules."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from tests.cli.fitting import SETS
from tests.lab.tables import CASES, TARGETS, bench_of, page, shops, write
from tui.draw.canvas import Pane
from tui.draw.palette import plain
from tui.figures.core.figure import View
from tui.figures.core.scene import Scene, render
from tui.lab.typed_rows import typed_value

KEYS = ["up", "down", "left", "right", "enter", "home", "end", "pagedown", "v", "=", "j"]


@pytest.fixture(scope="module")
def seats():
    return bench_of(SETS / "carseats.csv", "Sales")


def walker_of(bench):
    return bench.scene(page("Walk the tree")).figure


def pressed(walker, *keys):
    for key in keys:
        walker = Scene(walker).pressed(key).figure if len(key) == 1 else walker.moved(key)
    return walker


def lines(walker, pane=Pane(78, 20)):  # noqa: B008
    return plain(walker.draw(View(), pane))


def test_each_rule_read_literally_picks_out_its_leafs_rows(seats):
    outline, data = walker_of(seats).outlines[1], seats.models.data
    columns = {f.name: (f, x) for f, x in zip(data.features, data.x.T, strict=True)}
    for leaf in outline.leaves.tolist():
        holds = np.ones(data.n, dtype=bool)
        for test in re.match(r"If (.*), predict", outline.rule(leaf))[1].split(" and "):
            name, sign, rest = test.split(" ", 2)
            feature, x = columns[name]
            if sign == "is":
                holds &= np.isin(np.array(feature.levels)[x.astype(int)], re.split(", | or ", rest))
            else:
                holds &= (x < float(rest)) == (sign == "<")
        assert np.array_equal(holds, outline.tree.apply(data.x) == leaf)


def test_folding_hides_a_branch_and_counts_its_leaves(seats):
    walker = walker_of(seats)
    shown = [line for line in lines(pressed(walker, "enter")) if line]
    assert len(shown) == 2
    assert f"+ all rows  {walker.outline.tree.leaves} leaves" in shown[1]
    assert lines(pressed(walker, "enter", "enter")) == lines(walker)


def test_unfolding_all_lists_every_node(seats):
    walker = pressed(walker_of(seats), "j", "=")
    assert sum(map(bool, lines(walker, Pane(100, 200)))) == 1 + len(walker.outline.tree.n)


def test_right_follows_the_row_down_to_the_leaf_that_predicts_it(seats):
    row = seats.models.data.x[17]
    walker = pressed(walker_of(seats).following(tuple(row)), "home", *["right"] * 12)
    assert walker.outline.tree.prediction[walker.node] == seats.models.fit().predict(row[None])[0]


@given(keys=st.lists(st.sampled_from(KEYS), max_size=25), height=st.integers(10, 30))
def test_the_chosen_line_is_always_on_screen(seats, keys, height):
    canvas = render(Scene(pressed(walker_of(seats), *keys)), Pane(60, height)).canvas
    assert sum(line.startswith("▸") for line in plain(canvas)) == 1


def test_the_foot_of_a_very_deep_tree_can_be_read():
    walker = walker_of(bench_of(CASES / "deep_chain.csv", "side"))
    chosen = next(line for line in lines(pressed(walker, "=", "end")) if line.startswith("▸"))
    assert re.search(r"x ≥ 11\d\d", chosen)


def test_typed_values_are_read_as_the_table_was(tmp_path):
    study = bench_of(shops(tmp_path), "profit", log=("size [m]",)).models.study
    assert typed_value(study, 0, "1,200") == pytest.approx(np.log(1200))
    assert study.rows.data.features[1].levels[int(typed_value(study, 1, "東京"))] == "東京"
    assert typed_value(study, 2, "1970-01-11") == 10
    for j, text, said in (
        (0, "-1", "above 0"),
        (0, "big", "a number"),
        (1, "x", "no level"),
        (2, "soon", "a date"),
    ):
        with pytest.raises(InputError, match=said):
            typed_value(study, j, text)


def test_a_typed_number_takes_the_tables_decimal_comma():
    file = "semicolon_decimal_comma.csv"
    study = bench_of(CASES / file, TARGETS[file]).models.study
    assert typed_value(study, 0, "1,250") == 1.25


@pytest.mark.parametrize(("like", "side"), [(0, "x < 19.5 or missing"), (9, "x ≥ 19.5 or missing")])
def test_the_walker_says_which_way_a_gap_goes(tmp_path, like, side):
    columns = {"x": [*range(40), *[""] * 10], "y": [0] * 20 + [9] * 20 + [like] * 10}
    bench = bench_of(write(tmp_path / "t.csv", columns), "y")
    walker = walker_of(bench)
    assert f"A row that lacks x goes where {side}" in " ".join(walker.working(View()))
    followed = walker.following((typed_value(bench.models.study, 0, ""),))
    assert f"{side} (it is missing" in " ".join(followed.working(View()))
