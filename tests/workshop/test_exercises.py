"""Each exercise: its starter, its solution, its lesson and its picture."""

import subprocess
import sys

import pytest

from tests.workshop.solutions import BY_FUNCTION, verdict_of
from tui.cli.main import main
from tui.course.course import load_course
from tui.draw.canvas import Pane
from tui.draw.palette import plain
from tui.figures.core.scene import Scene, draw_picture, render
from tui.workshop.demos import compared
from tui.workshop.exercises import exercises
from tui.workshop.marking import Verdict, verdict_on

each_exercise = pytest.mark.parametrize("exercise", exercises(), ids=lambda one: one.module)


def caption_of(folder, function, source):
    exercise = BY_FUNCTION[function]
    (folder / exercise.file).write_text(source)
    figure = compared(folder, exercise, verdict_on(folder, exercise))
    return render(Scene(figure), Pane(78, 15)).caption


@each_exercise
def test_every_starter_fails_at_its_own_line(solved, in_process, exercise):
    verdict = verdict_of(solved, exercise.function, exercise.starter_file)
    assert not verdict.passed
    assert verdict.lines[0].startswith(f"{exercise.file}:")


def test_check_passes_every_solution(solved):
    assert main(["workshop", str(solved), "--check"]) == 0


def test_check_writes_only_missing_starters_and_fails_until_all_pass(tmp_path, capsys):
    (first := tmp_path / "ex01_mse.py").write_text(exercises()[0].solution)
    assert main(["workshop", str(tmp_path), "--check"]) == 1
    assert f"1 of {len(exercises())} exercises pass" in capsys.readouterr().out
    assert first.read_text() == exercises()[0].solution


def test_the_solutions_add_up_to_a_working_model(solved):
    last = exercises()[-1]
    script = last.starter[last.starter.index("if __name__") :]
    (solved / last.file).write_text(f"import random\nrandom.seed(0)\n{last.solution}\n{script}")
    printed = subprocess.check_output([sys.executable, solved / last.file], text=True)
    _, one_tree, bagged = (float(line.split()[-1]) for line in printed.splitlines())
    assert 1 < bagged < one_tree


@each_exercise
def test_an_exercise_and_its_lesson_link_to_each_other(exercise):
    lesson = load_course().find(exercise.lesson).lesson
    assert exercise.file in lesson.pages[-1].text


@each_exercise
def test_every_solution_draws_the_engines_picture(solved, in_process, exercise):
    figure = compared(solved, exercise, Verdict(True, []))
    for pane in (Pane(78, 15), Pane(74, 33)):
        assert "matches the engine's" in render(Scene(figure), pane).caption


@pytest.mark.parametrize("height", [33, 34])
def test_pictures_that_match_look_the_same(solved, in_process, height):
    figure = compared(solved, BY_FUNCTION["rss"], Verdict(True, []))
    rows = plain(draw_picture(Scene(figure), Pane(74, height)))
    middle = rows.index("The engine")
    assert rows[1:middle] == rows[middle + 1 :]


def test_a_right_answer_with_another_picture_is_called_right(solved, in_process):
    source = BY_FUNCTION["best_cut"].solution.replace("(a + b) / 2", "b")
    assert "right too" in caption_of(solved, "best_cut", source)


def test_a_print_in_a_loop_does_not_cost_the_picture(solved):
    printing = "    for v in y:\n        print(v, 'x' * 999)\n    return"
    source = BY_FUNCTION["rss"].solution.replace("    return", printing)
    assert "matches the engine's" in caption_of(solved, "rss", source)


@pytest.mark.parametrize(
    ("start", "words"),
    [
        ("return [0, 0] or", "answers have the right shape"),
        ("assert len(y) < 99; return", "passes, but did not get through"),
    ],
)
def test_the_caption_says_why_there_is_no_picture(solved, in_process, start, words):
    assert words in caption_of(solved, "rss", BY_FUNCTION["rss"].solution.replace("return", start))
