import subprocess
import sys

import pytest

from tui.cli.main import main
from tui.course.course import load_course
from tui.course.skills import skills_of

OWN = '[mine]\ntitle = "Mine"\npage = "first:grow"\nproblems = ["mse"]\n'


def test_every_lesson_has_a_skill_on_a_real_page_after_all_that_it_needs():
    course = load_course()
    skills = list(skills_of(course).values())
    assert {course.find(skill.page).lesson for skill in skills} == set(course.lessons)
    lessons = [lesson.id for lesson in course.lessons]
    assert [skill.lesson for skill in skills] == sorted(
        (s.lesson for s in skills), key=lessons.index
    )
    for i, skill in enumerate(skills):
        assert set(skill.needs) <= {earlier.id for earlier in skills[:i]}


def test_skills_load_without_numpy_and_practice_starts_without_numba():
    script = """
import sys
from tui.course.course import load_course
from tui.course.skills import skills_of
skills = skills_of(load_course()).values()
assert "numpy" not in sys.modules
[skill.problem(seed) for skill in skills for seed in (0, 1)]
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_borrowed_lesson_brings_its_skills_and_keeps_their_order(tmp_path):
    lessons = '["stattutor:methods", "stattutor:knn", "stattutor:pruning", "stattutor:learning"]'
    (tmp_path / "course.toml").write_text(f'id = "mine"\n[[part]]\nlessons = {lessons}')
    skills = skills_of(load_course(tmp_path))
    assert {skill.lesson for skill in skills.values()} == {"methods", "knn", "pruning", "learning"}
    # It needs error-rate, which is not borrowed, and which rests on name-variables.
    assert skills["knn-vote"].needs == ("knn-regression", "name-variables")
    assert next(iter(skills)) == "name-variables"
    assert {skills["knn-vote"].problem(seed).id for seed in range(8)} == {
        "knn-vote",
        "pick-the-neighbours",
    }


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (OWN + 'needs = ["box-rs"]', "Did you mean 'box-rss'?"),
        (OWN + 'needs = ["mine"]', "need each other: mine."),
        (OWN.replace("grow", "grew"), "grew"),
        (OWN.replace(":grow", ""), "Name the page in full"),
        (OWN.replace("mse", "msee"), "There is no problem 'msee', as there is no problems/msee."),
        (OWN.replace("mse", "my_sum"), "small letters, digits and hyphens"),
        (OWN.replace('["mse"]', "[]"), "Give the skill"),
        (OWN.replace("mine", "best-cut"), "A borrowed lesson has a skill"),
        (OWN.replace("title", "titel"), "Did you mean 'title'?"),
        ("mine = 3", "Head each skill"),
    ],
)
def test_check_names_what_is_wrong_with_a_skill(tmp_path, capsys, source, words):
    main(["new", str(tmp_path)])
    (tmp_path / "skills.toml").write_text(source)
    capsys.readouterr()
    assert main(["check", str(tmp_path)]) == 1
    report = capsys.readouterr().out
    assert report.startswith("skills.toml:")
    assert words in report
