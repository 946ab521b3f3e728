"""docs/book.md: its commands run, and the pages and skills that it names exist."""

import re
import shlex
from pathlib import Path

import pytest

from tests.cli.fitting import json_of, run
from tui.course.course import load_course

DOCS = Path(__file__).parents[2] / "docs"
BOOK = (DOCS / "book.md").read_text("utf-8")
COMMANDS = re.findall(r"^stattutor (.+)$", BOOK, re.MULTILINE)
FEW_TREES = {
    "fit forest": "--trees 10",
    "fit boost": "--trees 10",
    "fit bart": "--trees 5 --burn-in 5 --sweeps 10",
    "compare": "--folds 2 --trees 10 --set boost.trees=10 --set bart.trees=2 --set bart.sweeps=10",
}


@pytest.mark.parametrize("command", [c for c in COMMANDS if not c.startswith("lab")])
def test_each_command_prints_its_report(command):
    fewer = [flags for start, flags in FEW_TREES.items() if command.startswith(start)]
    words = shlex.split(command if "trees=" in command else " ".join([command, *fewer]))
    status, out, err = run(*(re.sub(r"^trees=.*", "trees=5,10", word) for word in words))
    assert (status, err) == (0, "")
    assert "Mean" in out if words[0] == "summary" else "baseline" in out.lower()


@pytest.mark.parametrize("command", [c for c in COMMANDS if c.startswith("lab")])
def test_each_lab_opens_on_its_rows(command, monkeypatch):
    opened = []
    monkeypatch.setattr("tui.cli.lab.require_terminal", lambda: None)
    monkeypatch.setattr("tui.app.run_tutor", lambda _, screen: opened.append(screen) or 0)
    assert run(*shlex.split(command)) == (0, "", "")
    assert opened[0].args[2].rows.data.p > 1


def test_every_page_skill_and_link_exists():
    course = load_course(None)
    pages = {f"{lesson.id}:{page.id}" for lesson in course.lessons for page in lesson.pages}
    named = set(re.findall(r"`([a-z-]+:[a-z-]+)`", BOOK))
    skills = set(re.findall(r"\*([a-z-]+)\*", BOOK))
    assert named
    assert named <= pages
    assert skills
    assert skills <= {skill["id"] for skill in json_of("skills")}
    assert all((DOCS / link).exists() for link in re.findall(r"\]\((.+?\.md)", BOOK))


def test_every_exercise_of_the_three_chapters_is_accounted_for():
    named = set(re.findall(r"\b\d\.\d+\b", BOOK.partition("## Not covered")[2]))
    counts = {2: 10, 5: 9, 8: 12}
    assert {f"{chapter}.{i + 1}" for chapter, n in counts.items() for i in range(n)} <= named


def test_leaving_one_out_finds_the_quadratic_whatever_the_seed():
    options = {"target": "y", "folds": 100, "sweep": "degree=1..4"}
    first, second = (json_of("fit", "poly", "quadratic", seed=seed, **options) for seed in (0, 1))
    errors = [own["cv_error"] for own in first["sweep"]]
    assert errors == pytest.approx([own["cv_error"] for own in second["sweep"]])
    assert errors[0] > 3 * errors[1]
