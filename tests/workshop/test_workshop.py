import json
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from tests.driving import tutor
from tests.workshop.test_wrong_solutions import defined
from tui.cli.main import main
from tui.course.course import load_course
from tui.draw.canvas import Pane
from tui.figures.core.scene import Scene, render
from tui.screens.workshop import WorkshopScreen
from tui.workshop import child, marking, running
from tui.workshop.bench import examine
from tui.workshop.exercises import exercises, write_starters
from tui.workshop.marking import TASKS, mark

BY_FUNCTION = {exercise.function: exercise for exercise in exercises()}
each_exercise = pytest.mark.parametrize("exercise", exercises(), ids=lambda one: one.module)


@pytest.fixture
def solved(tmp_path):
    for exercise in exercises():
        (tmp_path / exercise.file).write_text(exercise.solution)
    return tmp_path


@pytest.fixture
def in_process(monkeypatch):
    """For what is said about answers. A process of its own matters only to how they are got."""

    def run_calls(folder, exercise, calls, *, arrays):
        function = defined(exercise.function, (folder / exercise.file).read_text())
        outcomes, printed = [], child.Printed(folder)
        for call in json.loads(json.dumps(calls)):
            action = partial(function, *(child.prepared(one, arrays) for one in call))
            result = child.outcome(action, printed, exercise.file)
            outcomes.append(running.Outcome(**json.loads(json.dumps(result))))
            if outcomes[-1].error:
                break
        return outcomes

    monkeypatch.setattr(marking, "run_calls", run_calls)


def verdict_of(folder, function, source):
    exercise = BY_FUNCTION[function]
    (folder / exercise.file).write_text(source)
    return mark(folder, exercise, np.random.default_rng(1))


@each_exercise
def test_every_starter_fails_at_its_own_line(solved, exercise):
    verdict = verdict_of(solved, exercise.function, exercise.starter_file)
    assert not verdict.passed
    assert verdict.lines[0].startswith(f"{exercise.file}:")


@each_exercise
def test_every_solution_passes_and_draws_the_engines_picture(solved, exercise):
    checked = examine(solved, exercise)
    assert checked.verdict.passed, checked.verdict.lines
    for pane in (Pane(78, 15), Pane(74, 33)):
        assert "matches the engine's" in render(Scene(checked.figure), pane).caption


@each_exercise
def test_an_exercise_and_its_lesson_link_to_each_other(exercise):
    lesson = load_course().find(exercise.lesson).lesson
    assert exercise.file in lesson.pages[-1].text


# Each is the solution with one thing changed, and words from the reply that it should get.
# ruff: noqa: E501
SLIPS = [
    ("mse", "(a - b) ** 2", "a - b", "not squared"),
    ("mse", "(a - b) ** 2", "abs(a - b)", "absolute"),
    ("mse", " / len(y)", "", "Divide"),
    ("mse", "sum(squares) / len(y)", "(sum(squares) / len(y)) ** 0.5", "square root"),
    ("error_rate", "!=", "==", "share that is right"),
    ("error_rate", " / len(labels)", "", "a count"),
    ("knn_vote", "key=distance", "key=distance, reverse=True", "farthest"),
    ("knn_vote", "[:k]", "[:1]", "Only the nearest"),
    ("knn_vote", "math.dist(points[i], query)", "sum(points[i]) - sum(query)", "not squared"),
    ("bias_variance", "(mean - truth) ** 2", "mean - truth", "not squared"),
    ("bias_variance", "(p - mean)", "(p - truth)", "from the truth"),
    ("bias_variance", "sum(gaps) / n", "sum(gaps) / (n - 1)", "not n − 1"),
    ("rss", "(v - mean) ** 2", "v - mean", "add up to zero"),
    ("rss", "(v - mean) ** 2", "abs(v - mean)", "their sizes"),
    ("rss", "for v in y)", "for v in y) / len(y)", "their sum"),
    ("best_cut", "(a + b) / 2 for a, b in gaps]\n", "a for a, b in gaps]\n    x = [a - 0.5 for a in x]\n", "<="),
    ("best_cut", "rss(left) + rss(right)", "rss(left) / len(left) + rss(right) / len(right)", "mean squares"),
    ("grow", "len(y) < min_split", "len(y) <= min_split", "not when rows <= min_split"),
    ("grow", "range(len(X[0]))", "range(1)", "At "),
    ("predict", '] < tree["cut"]', '] <= tree["cut"]', "<= for <"),
    ("gini", "p * (1 - p)", "p * p", "purity"),
    ("entropy", "-sum", "sum", "minus sign"),
    ("entropy", "math.log(", "math.log2(", "bits"),
    ("split_gini", "total / (len(left) + len(right))", "(gini(left) + gini(right)) / 2", "not weighted"),
    ("split_gini", "total / (len(left) + len(right))", "gini(left) + gini(right)", "added but not weighted"),
    ("link_strength", "(len(below) - 1)", "len(below)", "minus 1"),
    ("link_strength", " / (len(below) - 1)", "", "whole saving"),
    ("link_strength", "= leaves(node)", '= [node["left"], node["right"]]', "two children"),
    ("pruning_sequence", "[(0, len(splits(tree)) + 1)]", "[]", "Start with the whole tree"),
    ("cross_validate", " if folds[i] != fold", "", "training MSE"),
    ("cross_validate", "** 2", "** 2 * len(y) / list(folds).count(fold) / len(set(folds))", "sizes differ"),
    ("bag", "for rows in samples", "for rows in map(set, samples)", "repeats"),
    ("bag", "sum(model(row) for model in models) / len(models)", "__import__('statistics').median(m(row) for m in models)", "median"),
    ("bag", "[X[i] for i in rows], [y[i] for i in rows]", "X, y", "all the rows"),
]  # fmt: skip


@pytest.mark.parametrize(("function", "right", "wrong", "words"), SLIPS)
def test_a_slip_is_recognised(solved, in_process, function, right, wrong, words):
    solution = BY_FUNCTION[function].solution
    assert right in solution
    verdict = verdict_of(solved, function, solution.replace(right, wrong))
    assert not verdict.passed
    assert words in verdict.lines[0]


def test_every_named_slip_is_tested():
    for function, task in TASKS.items():
        tested = [words for name, _, _, words in SLIPS if name == function]
        assert [said for said in task.slips if not any(w in said for w in tested)] == []


@pytest.mark.parametrize(
    ("function", "old", "new"),
    [
        ("knn_vote", "range(len(points))", "reversed(range(len(points)))"),
        ("knn_vote", "max(votes,", "max(sorted(votes, reverse=True),"),
        ("best_cut", "cuts, key", "cuts[::-1], key"),
        ("best_cut", "(a + b) / 2", "b"),
        ("grow", "min(options)", "min(options, key=lambda o: (round(o[0], 9), -o[1]))"),
        ("pruning_sequence", "min(splits(tree),", "min(splits(tree)[::-1],"),
    ],
)
def test_any_way_of_breaking_ties_passes(solved, in_process, function, old, new):
    solution = BY_FUNCTION[function].solution
    assert old in solution
    assert verdict_of(solved, function, solution.replace(old, new)).passed


@pytest.mark.parametrize(
    ("function", "source"),
    [
        ("mse", "def mse(y, p):\n    return ((y - p) ** 2).mean()"),
        ("error_rate", "import numpy as np\ndef error_rate(a, b):\n    return np.mean(a != b)"),
        ("gini", "def gini(a):\n    return 1 - sum((a.count(c) / len(a)) ** 2 for c in set(a))"),
    ],
)
def test_numpy_and_plain_python_both_pass(solved, function, source):
    assert verdict_of(solved, function, source).passed


def test_a_failure_shows_a_smallest_input_with_both_answers(solved):
    source = BY_FUNCTION["rss"].solution.replace("return", "return 1e6 if len(y) > 2 else")
    lines = verdict_of(solved, "rss", source).lines
    assert lines[-3].count(",") == 2
    assert lines[-2].startswith("  expected: ")
    assert lines[-1] == "  yours: 1000000"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return (1 +", "ex01_mse.py:2: SyntaxError"),
        ("while True: pass", "ex01_mse.py:2: It was still running"),
        ("return sum(iter(int, 1))", "ex01_mse.py:2: It was still running"),
        ("while True: print('x' * 999)", "ex01_mse.py:2: It printed over"),
        ("print(4.5)", "Use return, not print"),
        ("return mse(y, p)", "ex01_mse.py:2: A function calls itself"),
        ("return input()", "ex01_mse.py:2: It asked for input"),
        ("raise SystemExit", "ex01_mse.py:2: It stopped the program"),
        ("return y[99]", "ex01_mse.py:2: IndexError"),
        ("return list(range(10**6))", "It returned over"),
        pytest.param(
            "return bytearray(4 << 30)",
            "ex01_mse.py:2: It used too much memory",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has the limit"),
        ),
    ],
)
def test_an_accident_gets_a_message_with_the_learners_line(solved, monkeypatch, body, words):
    if "still running" in words:
        monkeypatch.setattr(running, "SECONDS", 0.6)
    assert words in verdict_of(solved, "mse", f"def mse(y, p):\n    {body}\n").lines[0]


@pytest.mark.parametrize(
    ("body", "start"),
    [
        ("while True: rss(list(range(9999)))", "ex06_best_cut.py:3: It was still running"),
        ("return rss(y) + best_cut(x, y)", "ex06_best_cut.py:3: A function calls itself"),
        ("return rss([])", "ex06_best_cut.py:3: ZeroDivisionError"),
        ("return eval('1 +')", "ex06_best_cut.py:3: SyntaxError"),
    ],
)
def test_a_helper_that_works_is_not_blamed(solved, monkeypatch, body, start):
    if "still running" in start:
        monkeypatch.setattr(running, "SECONDS", 1.0)
    source = f"from ex05_rss import rss\ndef best_cut(x, y):\n    {body}\n"
    assert verdict_of(solved, "best_cut", source).lines[0].startswith(start)


def test_a_helper_that_is_wrong_is_named_first(solved):
    (solved / "ex05_rss.py").write_text(BY_FUNCTION["rss"].solution.replace("** 2", ""))
    verdict = verdict_of(solved, "best_cut", BY_FUNCTION["best_cut"].solution)
    assert verdict.lines[0].startswith("ex05_rss.py does not pass yet")


def test_a_slow_import_has_time_of_its_own(solved, monkeypatch):
    (library := solved / "site").mkdir()
    (library / "heavy.py").write_text("import time\ntime.sleep(1.5)")
    source = f"import sys; sys.path.append({str(library)!r})\nimport heavy\n"
    source += BY_FUNCTION["mse"].solution
    monkeypatch.setattr(running, "SECONDS", 1.0)
    assert verdict_of(solved, "mse", source).passed
    monkeypatch.setattr(running, "IMPORT_SECONDS", 0.7)
    assert verdict_of(solved, "mse", source).lines[0].startswith("ex01_mse.py:2: This import")


def test_a_stray_print_passes_and_is_pointed_out(solved):
    source = BY_FUNCTION["rss"].solution.replace("    return", "    print(mean)\n    return")
    verdict = verdict_of(solved, "rss", source)
    assert verdict.passed
    assert "ex05_rss.py:3" in verdict.lines[-1]


def test_check_writes_only_missing_starters_and_passes_only_when_all_do(solved, in_process, capsys):
    assert main(["workshop", str(solved), "--check"]) == 0
    for exercise in exercises()[1:]:
        (solved / exercise.file).unlink()
    assert main(["workshop", str(solved), "--check"]) == 1
    assert f"1 of {len(exercises())} exercises pass" in capsys.readouterr().out
    assert (solved / "ex01_mse.py").read_text() == exercises()[0].solution


def test_the_solutions_add_up_to_a_working_model(solved):
    last = exercises()[-1]
    script = last.starter[last.starter.index("if __name__") :]
    (solved / last.file).write_text(f"import random\nrandom.seed(0)\n{last.solution}\n{script}")
    printed = subprocess.check_output([sys.executable, solved / last.file], text=True)
    _, one_tree, bagged = (float(line.split()[-1]) for line in printed.splitlines())
    assert 1 < bagged < one_tree


async def test_a_save_is_checked_and_hints_come_in_stages(tmp_path):
    write_starters(tmp_path)
    first = exercises()[0]

    async def save(source, words):
        (tmp_path / first.file).write_text(source)
        while words not in learner.words:
            await learner.pilot.pause(0.05)
        await learner.settle()

    async with tutor(size=(80, 24), opening=partial(WorkshopScreen, tmp_path, "w")) as learner:
        assert "Open w/ex01_mse.py in your editor" in learner.words
        await save(first.solution.replace("** 2", ""), "not squared")
        assert "differs from the engine's" in learner.words
        await learner.press("h")
        assert "Hint 1" in learner.words and "Hint 2" not in learner.words
        await learner.press("h", "h")
        assert "return sum(squares)" in learner.words
        await learner.press("escape")
        await save(first.solution, "passes")
        await learner.press("n")
        assert "ex02_error_rate.py" in learner.words
        await learner.press("/")
        assert learner.screen.place.lesson.id == "bayes"


async def test_home_opens_the_workshop_in_a_folder_that_it_remembers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my-trees").write_text("not a folder")
    async with tutor(size=(80, 24)) as learner:
        await learner.click("Workshop")
        await learner.press("enter")
        assert "'my-trees' cannot be the folder" in learner.words
        await learner.click("Workshop")
        await learner.press("2", "enter")
        assert "Open my-trees2/ex01_mse.py" in learner.words
    assert (tmp_path / "my-trees2" / "ex01_mse.py").exists()
    async with tutor() as learner:
        await learner.click("Workshop")
        assert learner.screen.prompt.field.value == str(tmp_path.resolve() / "my-trees2")


def test_a_right_answer_with_another_picture_is_called_right(solved):
    exercise = BY_FUNCTION["best_cut"]
    (solved / exercise.file).write_text(exercise.solution.replace("(a + b) / 2", "b"))
    caption = render(Scene(examine(solved, exercise).figure), Pane(78, 15)).caption
    assert "right too" in caption


async def test_exercises_off_screen_are_checked_even_if_the_first_check_is_cut_short(
    solved, in_process
):
    async with tutor() as learner:
        learner.screen.go(WorkshopScreen(solved, "w"))
        await learner.press("n")
        while learner.text.count("✓") < len(exercises()):
            await learner.pilot.pause(0.05)
        assert "·" not in learner.text.splitlines()[0]
