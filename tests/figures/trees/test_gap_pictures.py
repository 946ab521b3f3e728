"""Rules, diagrams and maps say which way gaps go, and show the rows that have them."""

from dataclasses import replace

import numpy as np
import pytest

from engine.data.dataset import MISSING, Dataset, Variable
from engine.trees.growth import grow
from engine.trees.rules import Rules
from tests.engine.trees.examples import table
from tui.draw.canvas import Pane
from tui.draw.glyphs import Glyphs
from tui.draw.palette import plain
from tui.figures.core.figure import View
from tui.figures.parts.plane import Plane
from tui.figures.parts.tree_pictures import TreeView
from tui.figures.parts.tree_words import rule_text
from tui.figures.parts.values import class_look, papers_of

STUMP = Rules(min_split=2, min_leaf=1, max_leaves=2)


def stump(gap_response):
    x, y = [1, 2, 3, 4, np.nan, np.nan], [0, 0, 9, 9, gap_response, gap_response]
    data = replace(table(x, y), features=(Variable("age"),))
    tree = grow(data, STUMP)
    return TreeView(tree, data, ~tree.is_leaf)


@pytest.mark.parametrize(
    ("response", "question", "no"),
    [
        (0, "age < 2.5 or missing", "age ≥ 2.5"),
        (9, "age < 2.5 (not missing)", "age ≥ 2.5 or missing"),
        (99, "age is known", "age is missing"),
    ],
)
def test_a_rule_says_where_its_gaps_went(response, question, no):
    tree = stump(response).tree
    assert (rule_text(tree, 0), rule_text(tree, 0, left=False)) == (question, no)


def test_the_gaps_are_named_however_many_levels_go_with_them():
    label = Variable("town", (*"abcdefg", MISSING))
    data = Dataset(np.c_[np.arange(8.0)], 1.0 * (np.arange(8) == 6), (label,), Variable("y"))
    assert rule_text(grow(data, STUMP), 0) == "town is a, b, 4 others or missing"


@pytest.mark.parametrize("glyphs", list(Glyphs))
@pytest.mark.parametrize("width", [14, 24, 60])
@pytest.mark.parametrize("response", [0, 9, 99])
def test_however_tight_the_diagram_it_marks_the_gaps_branch(response, width, glyphs):
    title, *rows = plain(stump(response).diagram(Pane(width, 7, glyphs)))
    (branches,) = (row.strip() for row in rows if "?" in row)
    assert branches[-1 if response else 0] == "?"
    assert "? missing" in title


@pytest.mark.parametrize("pane", [Pane(38, 13), Pane(74, 18)])
@pytest.mark.parametrize("j", [0, 1])
def test_rows_that_lack_a_shown_predictor_are_counted_and_drawn_in_their_own_box(j, pane):
    x = np.random.default_rng(0).random((60, 2))
    x[:12, j] = np.nan
    names = Variable("a"), Variable("b")
    data = Dataset(x, 1.0 * np.isnan(x[:, j]), names, Variable("y", ("no", "yes")))
    tree, plane = grow(data, STUMP), Plane(data)
    chart = TreeView(tree, data, ~tree.is_leaf).partition_chart(pane, plane, View())
    cells = [(chart.row(b), chart.column(a)) for a, b in zip(*plane.places_of(data), strict=True)]
    canvas = chart.finish()
    assert "? 12 missing" in "".join(plain(canvas))
    assert [canvas.papers[y][x] for y, x in cells[:12]] == papers_of(data, data.y[:12]).tolist()
    assert class_look(1)[0] in {canvas.chars[y][x] for y, x in cells[:12]}
    band = (chart.x, chart.y)[j]
    assert max(at for at, _ in band.ticks) < band.gaps_from
