"""The shared pictures of thresholds, sweeps, dependence and a first look."""

import numpy as np
import pytest

from engine.assessment.fitting import Settings, fit, seeded_folds
from engine.assessment.scores import Decision
from engine.assessment.sweeps import sweep
from engine.data.dataset import Dataset, Variable
from engine.ensembles.dependence import partial_dependence
from tui.draw.canvas import Pane
from tui.draw.glyphs import Glyphs
from tui.draw.palette import plain
from tui.draw.roles import CLASSES
from tui.figures.parts.dependence_curves import dependence_text, draw_dependence
from tui.figures.parts.first_look import draw_boxes, draw_pairs, draw_shares, draw_two
from tui.figures.parts.roc_curves import draw_threshold
from tui.figures.parts.sweep_curves import draw_sweep
from tui.tables.table import Column

RNG = np.random.default_rng(0)
X = np.column_stack([RNG.normal(size=200), RNG.integers(0, 3, 200), RNG.normal(size=200)])
FEATURES = (Variable("age"), Variable("town", ("Ayr", "Bath", "Cork")), Variable("noise"))
BUYS = Dataset(
    X, 1.0 * (X[:, 0] + RNG.normal(size=200) > 1), FEATURES, Variable("b", ("No", "Yes"))
)
SPENDS = Dataset(X, 3 * X[:, 0] + X[:, 1], FEATURES, Variable("spend"))
PANES = [Pane(78, 13), Pane(74, 29), Pane(118, 20), Pane(30, 7, Glyphs.ASCII)]


def text(canvas):
    return "\n".join(plain(canvas))


@pytest.mark.parametrize("pane", PANES[:3])
def test_the_counts_beside_the_curve_are_those_of_the_threshold(pane):
    scores = fit(BUYS, Settings("linear"), seeded_folds(200), decision=Decision(1, 0.2)).scores
    flagged = scores.estimates[1] >= 0.2
    found = int((flagged & (BUYS.y == 1)).sum())
    shown = text(draw_threshold(pane, scores))
    assert f"[{found}]" in shown
    assert f"{found}/{flagged.sum()}" in shown


def test_dependence_of_a_line_is_that_line():
    found = partial_dependence(lambda x: x[None, :, 1] * 2, SPENDS, [1])
    assert "from 0 at town = Ayr to 4.00 at town = Cork" in dependence_text(found, SPENDS)
    for pane in PANES:
        assert "town" in text(draw_dependence(pane, found, SPENDS))


@pytest.mark.parametrize("pane", PANES)
def test_a_sweep_names_its_setting(pane):
    swept = sweep(SPENDS.columns([0]), Settings("poly"), {"degree": [1, 2, 3]}, seeded_folds(200))
    assert "degree" in text(draw_sweep(pane, swept, [1], training=True))


def test_a_box_stands_on_its_median_and_shares_count_their_rows():
    by = Column(Variable("side", ("low", "high")), np.repeat([0.0, 1.0], 5))
    number = Column(Variable("size"), np.array([0, 1, 2, 3, 4, 6, 7, 8, 9, 10.0]))
    rows = text(draw_boxes(Pane(78, 13), number, by)).splitlines()
    low, high = (next(r for r in rows if name in r).index("█") for name in ("low", "high"))
    ticks = next(row for row in rows if "└" in row)
    assert (ticks[low], ticks[high]) == ("2", "8")
    late = Column(Variable("late", ("no", "yes")), 1.0 * (number.values > 8))
    assert "40% of 5" in text(draw_shares(Pane(78, 13), by, late))


def test_shares_give_each_class_its_usual_colour_however_common_it_is():
    by = Column(Variable("side", ("low", "high")), np.repeat([0.0, 1.0], 3))
    kind = Column(Variable("kind", ("ant", "bee", "cat")), np.array([0, 2, 2, 2, 2, 2.0]))
    canvas = draw_shares(Pane(78, 13), by, kind)
    key = text(canvas).splitlines()[0]
    assert [canvas.inks[0][key.index(name) - 2] for name in ("ant", "cat")] == [*CLASSES[:3:2]]


@pytest.mark.parametrize("pane", PANES)
def test_any_two_columns_can_be_drawn_gaps_and_all(pane):
    gappy = np.where(RNG.random(X.shape) < 0.1, np.nan, X)
    columns = [*map(Column, FEATURES, gappy.T), Column(BUYS.target, BUYS.y)]
    for across in columns:
        for up in columns:
            assert up.name in text(draw_two(pane, across, up, columns[-1]))
    assert "age" in text(draw_pairs(pane, columns))


@pytest.mark.parametrize(("pane", "shown"), [(PANES[0], 9), (PANES[1], 20)])
def test_dependence_on_many_levels_names_each_on_a_line_highest_first(pane, shown):
    town = Variable("town", tuple(f"Town{i:02}" for i in range(20)))
    data = Dataset(np.arange(40.0)[:, None] % 20, np.zeros(40), (town,), Variable("y"))
    found = partial_dependence(lambda x: x[None, :, 0], data, [0])
    lines = [
        line for line in text(draw_dependence(pane, found, data)).split("\n") if "Town" in line
    ]
    assert (len(lines), lines[0][:6], lines[-1][:6]) == (shown, "Town19", "Town00")
    places = [line.index("●") for line in lines]
    assert places == sorted(places, reverse=True)
