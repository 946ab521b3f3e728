"""The guided project's choices, feedback and report."""

import json
import re
import shlex
from dataclasses import replace

import numpy as np
import pytest

from engine.errors import InputError
from tests.driving import make_session
from tests.lab.tables import shops
from tests.project.doing import begin, take, up_to, without, write_flats
from tui.analysis.choices import Choices
from tui.cli.main import main
from tui.draw.canvas import Pane
from tui.project import report
from tui.project.keeping import resumed
from tui.project.steps import (
    ASK,
    BASELINE,
    COMPARE,
    EXPLAIN,
    HOLD_OUT,
    LOOK,
    STEPS,
    TEST,
    TUNE,
    project_of,
    retasked,
    toggled,
)
from tui.tables.options import ReadOptions


@pytest.fixture
def flats(tmp_path):
    return write_flats(tmp_path / "flats.csv")


def written(project):
    return "".join(report.markdown(report.parts(project, Pane(78, 0))))


def test_nothing_before_the_last_step_depends_on_a_test_row(flats, tmp_path):
    def everything_shown(project):
        scenes = [step.opening(project) for step in STEPS[HOLD_OUT.number :]]
        said = [step.remarks(scene) for step, scene in zip(STEPS[1:-1], scenes, strict=False)]
        drawn = [s.figure.draw(s.view, Pane(78, 13)).chars for s in scenes]
        return said, drawn, [s.figure.caption(s.view) for s in scenes]

    def spoil(rows):
        rows[first.sealed.set_aside] = rows[first.sealed.set_aside][::-1, ::-1] * 7

    first = up_to(TEST, begin(flats))
    second = up_to(TEST, begin(write_flats(tmp_path / "other.csv", change=spoil)))
    assert everything_shown(first) == everything_shown(second)
    assert take(TEST, first, 2)[1] != take(TEST, second, 2)[1]


def test_once_the_test_rows_are_open_no_choice_can_change(flats):
    project, _ = take(TEST, up_to(TEST, begin(flats)), 2)
    for step in STEPS:
        with pytest.raises(InputError, match="final"):
            take(step, project, 1)
    with pytest.raises(InputError, match="final"):
        without(project, "floor")


def test_the_test_rows_cannot_be_redrawn(flats):
    project = up_to(LOOK, begin(flats))
    for step in (ASK, HOLD_OUT):
        with pytest.raises(InputError, match="set aside"):
            take(step, project, 0)


def test_a_leak_is_pointed_out_and_dropping_it_undoes_the_tuning_but_not_the_tries(flats):
    project = up_to(EXPLAIN, begin(flats))
    assert "! 'deposit' alone all but gives 'rent' away" in take(LOOK, project)[1]
    assert "! 'deposit' dwarfs the rest" in take(EXPLAIN, project)[1]
    mended = without(project, "deposit")
    assert (mended.choices.done, mended.choices.picks) == (LOOK.number, {})
    assert "!" not in take(LOOK, mended)[1]
    assert up_to(EXPLAIN, mended).tries == 2 * project.tries == 18


def test_repeating_a_choice_keeps_later_ones_and_changing_it_does_not(flats):
    project = up_to(TEST, begin(flats))
    assert take(TUNE, project)[0].choices.done == TEST.number
    assert take(BASELINE, project, 4)[0].choices.done == TEST.number
    assert take(TUNE, project, 0)[0].choices.done == COMPARE.number


def test_poor_choices_are_doubted_and_sound_ones_are_not(flats):
    project = up_to(HOLD_OUT, begin(flats))
    doubted = ["!" in take(HOLD_OUT, project, i)[1] for i in range(5)]
    assert doubted == [True, True, False, False, True]
    project = up_to(COMPARE, without(up_to(LOOK, project), "deposit"))
    assert sum("!" not in take(BASELINE, project, i)[1] for i in range(5)) == 1
    assert "fits the training rows better" in take(TUNE, project, 0)[1]
    assert "!" not in take(TUNE, project, 4)[1]
    assert "!" not in take(COMPARE, project, 0)[1]  # The truth is a straight line.
    assert "! It trails linear model" in take(COMPARE, take(TUNE, project, 0)[0], 1)[1]
    project = up_to(TEST, project)
    assert "! The model makes little use of 'floor'" in take(EXPLAIN, project, 1)[1]
    assert ["!" in take(TEST, project, i)[1] for i in range(3)] == [True, True, False]


def test_a_second_project_on_a_table_says_that_its_test_is_not_fresh(flats):
    unopened = up_to(TEST, begin(flats))
    opened, _ = take(TEST, unopened, 2)
    for before, is_stale in ((unopened, False), (opened, True)):
        again = begin(flats, begin("auto", before.choices).choices)
        assert ("earlier project" in take(HOLD_OUT, up_to(HOLD_OUT, again), 2)[1]) == is_stale


@pytest.mark.parametrize(
    ("table", "method", "final"),
    [("hitters", "forest", 2), ("penguins", "knn", 1), ("oj", "knn", 0), ("auto", "boost", 2),
     ("carseats", "knn", 2)],
)  # fmt: skip
def test_the_reports_command_gives_the_reports_errors(table, method, final, capsys):
    project, _ = take(COMPARE, up_to(COMPARE, begin(table), method), final)
    project, _ = take(TEST, up_to(TEST, project), 2)
    repeat = written(project).split("```sh\n")[1].split("\n")[0]
    assert main([*shlex.split(repeat)[1:], "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["cv_error"], found["test_error"]) == pytest.approx(
        (project.final.cv_error, project.tested.test_error)
    )


def test_the_report_keeps_the_learners_text_as_text_and_names_no_folder(flats):
    flats.write_text(flats.read_text().replace("area", "<b>*area*</b>"))
    project, _ = take(TEST, up_to(TEST, without(up_to(LOOK, begin(flats)), "deposit")), 1)
    text = written(project.choosing(conclusion="# [Size](http://x) wins"))
    assert r"\# \[Size\]" in text
    assert "<b>" not in "".join(text.split("```")[::2])
    assert str(flats.parent) not in text
    assert "The test MSE is" in text
    assert "There are 300 rows" in text
    assert f"{project.tested.test_error:,.0f}" in text.split("\n")[2]


def test_the_report_is_for_other_readers_and_keeps_the_cautions(flats):
    project, _ = take(HOLD_OUT, up_to(HOLD_OUT, begin(flats)), 0)
    project, said = take(TEST, up_to(TEST, without(project, "deposit")), 0)
    assert "Do not report" in said
    text = written(project).split("```sh")[0]
    assert "No single answer does better than the mean" in text
    assert "It leans most on 'area'," in text.split("##")[0]
    assert "\n\nCaution: With so few test rows" in text
    assert not re.search(r"(?i)\byour?s?\b|\breport\b|--[a-z]", text)


def test_a_project_opens_on_the_first_column_that_is_worth_predicting(tmp_path):
    scene = ASK.opening(begin(shops(tmp_path)))
    assert scene.fact("name") == "size [m]"
    assert ASK.opening(project_of(ASK.chosen(scene.at(0)))).fact("name") == "id"


def test_a_fifth_is_held_out_unless_another_share_is_picked(flats):
    assert take(HOLD_OUT, up_to(HOLD_OUT, begin(flats)))[0].choices.holdout == 0.2


def test_choices_survive_being_stored(flats):
    choices = up_to(TEST, without(up_to(LOOK, begin(flats)), "floor")).choices
    choices = replace(choices, options=ReadOptions(missing=("?",), kinds=(("a", "date"),)))
    assert Choices.loads(choices.dumps()) == choices
    assert Choices.loads("") == Choices()


def test_a_table_that_has_changed_or_gone_or_is_not_the_classes_is_refused(flats):
    choices, session = up_to(LOOK, begin(flats)).choices, make_session()
    session.progress.store.close()
    with pytest.raises(InputError, match="no longer has"):
        resumed(choices, replace(session, served=True))
    assert resumed(choices, replace(session, served=True, tables=(flats,))).choices == choices
    write_flats(flats, 301)
    with pytest.raises(InputError, match="has changed"):
        resumed(choices, session)
    flats.unlink()
    with pytest.raises(InputError, match="no longer where"):
        resumed(choices, session)


def test_what_cannot_be_analysed_is_refused_with_the_reason(flats):
    with pytest.raises(InputError, match="needs 30 rows"):
        up_to(HOLD_OUT, begin(write_flats(flats, 12)))
    project = without(without(up_to(LOOK, begin(write_flats(flats))), "area"), "deposit")
    with pytest.raises(InputError, match="no usable predictor"):
        without(project, "floor")
    with pytest.raises(InputError, match="is the response"):
        without(project, "rent")
    with pytest.raises(InputError, match="logarithm"):
        toggled(LOOK.opening(project).at(2), "log")


def test_the_response_can_be_logged_or_taken_as_classes(flats):
    scene = ASK.opening(begin(flats)).at(1)
    kinds = {project_of(each).data.classes for each in (ASK.chosen(scene), retasked(scene))}
    assert kinds == {0, 9}
    project = up_to(LOOK, begin(flats))
    logged = project_of(toggled(LOOK.opening(project), "log"))
    assert logged.data.y == pytest.approx(np.log(project.data.y))
