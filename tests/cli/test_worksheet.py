import json

import pytest

from tui.cli.main import main
from tui.course.course import load_course
from tui.course.skills import skills_of


@pytest.fixture
def sheet(capsys):
    def run(*args):
        assert main(list(args)) == 0
        return capsys.readouterr().out

    return run


def test_json_has_each_skill_s_problems_with_their_steps(sheet):
    args = "worksheet", "weighted-gini", "mse", "--count", "20", "--seed", "7", "--json"
    problems = json.loads(sheet(*args))
    assert [one["skill"] for one in problems] == ["weighted-gini"] * 20 + ["mse"] * 20
    assert len({one["ask"] for one in problems}) == 40
    for one in problems:
        assert list(one) == ["skill", "ask", "answer", "steps"]
        assert [list(step) for step in one["steps"]] == [["ask", "answer"]] * len(one["steps"])
        assert one["answer"] == one["steps"][-1]["answer"]
    assert json.loads(sheet(*args)) == problems


def test_the_sheet_says_its_seed_and_the_answers_come_after_the_same_problems(sheet):
    questions = sheet("worksheet", "weakest-link")
    seed = questions.split("\n")[0].split()[-1]
    answered = sheet("worksheet", "weakest-link", "--seed", seed, "--answers")
    assert answered.startswith(questions)
    assert "Answers" not in questions
    assert "3 (4) " in answered


def test_every_skill_prints_within_80_columns_of_ascii(sheet):
    skills = skills_of(load_course())
    text = sheet("--ascii", "worksheet", *skills, "--count", "2", "--seed", "1", "--answers")
    assert text.isascii()
    assert max(map(len, text.split("\n"))) <= 80


def test_a_figure_can_be_given_in_words(sheet):
    assert "The root asks X" in sheet("worksheet", "read-tree", "--no-pictures")
    assert "The root asks X" in json.loads(sheet("worksheet", "read-tree", "--json"))[0]["ask"]


def test_a_skill_with_few_problems_repeats_them_to_fill_the_sheet(sheet):
    problems = json.loads(sheet("worksheet", "correlated-trees", "--count", "200", "--json"))
    assert len(problems) == 200


@pytest.mark.parametrize(
    ("args", "words"),
    [(["gini"], "There is no skill"), (["mse", "--count", "0"], "at least 1")],
)
def test_a_mistake_is_named(capsys, args, words):
    assert main(["worksheet", *args]) == 2
    assert words in capsys.readouterr().err


def test_an_algorithm_on_paper_has_its_first_picture_and_gives_no_move_away(sheet):
    text = sheet("worksheet", "knn-vote", "--count", "2", "--seed", "1")
    assert text.count("★ new point") == 1
    assert "(2) Which is the second nearest?\n" in text
    assert "✓" not in text
