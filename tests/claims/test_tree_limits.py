"""What the lesson on the limits of a tree says about its figures."""

from dataclasses import replace

import numpy as np
import pytest

from engine.assessment.validation import held_out_predictions
from engine.trees.growth import grow
from engine.trees.rules import Rules
from tests.driving import scene_of

RESAMPLES = range(5)


@pytest.mark.parametrize("resamples", RESAMPLES)
def test_two_questions_name_most_penguins_in_any_units(resamples):
    scene = scene_of("tree-limits:readable", resamples)
    assert scene.fact("leaves") == 3
    assert scene.fact("train_error") < 0.12
    rows, figure = scene.figure.train, scene.figure
    metres = replace(rows, x=rows.x / [1000, 1])
    assert np.array_equal(grow(metres, figure.rules).predict(metres.x), figure.tree.predict(rows.x))


@pytest.mark.parametrize("resamples", RESAMPLES)
def test_the_line_wins_on_a_diagonal_and_the_tree_on_a_square(resamples):
    level = scene_of("tree-limits:rotate", resamples)
    diagonal, square = level.at(3), level.changed({"shape": "square"})
    assert max(level.fact("tree_error"), level.fact("line_error")) < 0.1
    assert diagonal.fact("angle") == 45
    assert diagonal.fact("tree_error") > diagonal.fact("line_error") + 0.02
    assert diagonal.fact("leaves") > 2
    assert 2 * square.fact("tree_error") < square.fact("line_error")


@pytest.mark.parametrize("resamples", RESAMPLES)
def test_a_few_close_rivals_take_turns_at_the_root(resamples):
    scene = scene_of("tree-limits:unstable", resamples).changed({"step": "last"})
    assert 2 <= scene.fact("openers") <= 5
    assert scene.fact("favourite") in ("weight", "cylinders", "displacement")


@pytest.mark.parametrize("resamples", RESAMPLES)
def test_no_size_of_tree_comes_near_the_linear_model(resamples):
    guess, tree, _, linear = scene_of("tree-limits:accuracy", resamples).figure.comparison.scores
    assert 3 * linear.error < tree.error < guess.error


def test_the_opening_staircase_has_several_stairs_and_the_level_boundary_is_a_draw():
    level = scene_of("tree-limits:rotate")
    assert level.fact("tree_error") == pytest.approx(level.fact("line_error"), abs=0.01)
    assert level.at(3).fact("leaves") >= 6


def test_an_unpruned_tree_does_not_close_the_gap():
    figure = scene_of("tree-limits:accuracy").figure
    rows, deep = figure.train, Rules(min_split=2, min_leaf=1)
    said = held_out_predictions(rows, figure.folds(), lambda train, x: grow(train, deep).predict(x))
    assert rows.error(said) > 0.9 * figure.comparison.scores[1].error
