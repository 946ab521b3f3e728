import io
import json
from datetime import date

import pytest

from tests.learner.pupil import sums
from tui.cli.main import main
from tui.course.course import load_course
from tui.course.skills import Skill, skills_of


@pytest.fixture
def practise(monkeypatch, capsys):
    def run(*argv, typing=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typing)))
        assert main(argv) == 0
        out = capsys.readouterr().out
        assert "\x1b" not in out
        return " ".join(out.split())

    return run


@pytest.fixture
def known_answers(monkeypatch):
    monkeypatch.setattr(Skill, "problem", lambda _, seed, among=(): sums(seed))


def skills(practise, *course):
    return {skill["id"]: skill for skill in json.loads(practise(*course, "skills", "--json"))}


def test_a_newcomer_has_only_new_skills_and_nothing_due(practise):
    for skill in skills(practise).values():
        assert list(skill) == ["id", "title", "page", "needs", "level", "due"]
        assert (skill["level"], skill["due"]) == ("new", None)
    said = practise("practice")
    assert "nothing to review" in said and "--placement" in said


def test_practice_fades_to_proficient_and_asks_for_the_decimal_mark_once(practise, known_answers):
    typing = ["", "lots", "1.250", "comma", "2", "1.248", "1250", "1.250"]
    said = practise("practice", "noise-term", typing=typing)
    assert said.count("Which do you use?") == 1 and "not a number" in said
    assert "3 of 3 problems right first time, without help. Now proficient" in said
    skill = skills(practise)["noise-term"]
    assert skill["level"] == "proficient" and date.fromisoformat(skill["due"])
    assert "noise-term proficient Split Y into f(X) and ε (review " in practise("skills")
    assert "Which do you use?" not in practise("practice", "noise-term", typing=["1.250"])


def test_hints_slips_and_the_offer_of_a_skill_beneath(practise, known_answers):
    typing = ["jump", "1246", "hint", "hint", "show", "", "9", "skip", "yes"]
    said = practise("practice", "noise-term", typing=typing)
    for words in (
        "No. Add them.",
        "Step 1 of 3. The left? Hint 1 of 3: Look left.",
        "2 of 3: 1 + 1",
    ):
        assert words in said
    assert f"(yes or no) yes Practise: {skills(practise)['name-variables']['title']}" in said


def test_help_and_again_work_at_a_worked_example(practise, known_answers):
    said = practise("practice", "noise-term", typing=["help", "again", "", "9"])
    example, problem = said.split("Problem 1 of")
    assert "again: repeat the problem." in example and example.count("Step 1 of 3") == 2
    assert "No. Try again, or type 'hint'." in problem


def test_a_test_refuses_hints_and_ends_on_what_to_study(practise, known_answers):
    said = practise("practice", "--checkpoint", "learning", typing=["hint", "9", "i don't know"])
    assert "cannot use 'hint'" in said and "0 of 2 problems right first time" in said
    assert "Study next:" in said and "stattutor read learning:" in said


@pytest.mark.parametrize("skill", skills_of(load_course()))
def test_every_skill_can_be_practised_in_ascii(practise, skill):
    said = practise("--ascii", "practice", skill, typing=["", "hint", "again", "show"])
    assert f"stattutor practice {skill}" in said
    assert "Hint 1 of 3" in said and said.isascii()


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (["noise-trem"], "noise-term"),
        (["--exam", "0"], "no part 0"),
        (["--exam", "5"], "The last is 4"),
        (["--checkpoint", "nope"], "no lesson 'nope'"),
        (["--algorithm"], "needs a skill. These have one: knn-vote"),
        (["mse", "--algorithm"], "no algorithm to perform"),
        (["noise-term", "--placement"], "not allowed with"),
    ],
)
def test_a_mistake_names_its_cause(capsys, argv, cause):
    assert main(["practice", *argv]) == 2
    assert cause in capsys.readouterr().err


def test_another_course_has_its_own_skills_and_levels(practise, known_answers, tmp_path):
    (tmp_path / "course.toml").write_text('id = "mine"\n[[part]]\nlessons = ["stattutor:learning"]')
    course = ["--course", str(tmp_path)]
    assert "Now proficient" in practise(*course, "practice", "--placement", typing=["1250"] * 12)
    assert {skill["level"] for skill in skills(practise, *course).values()} == {"proficient"}
    assert {skill["level"] for skill in skills(practise).values()} == {"new"}
    assert "Mock exam" in practise(*course, "practice", "--exam", "1")
