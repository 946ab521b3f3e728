import json
import runpy
from importlib.metadata import version
from pathlib import Path

import pytest

from engine.errors import OUT_OF_MEMORY
from tests.driving import make_session
from tui.cli.main import main
from tui.course.course import load_course
from tui.course.glossary import terms_of
from tui.course.question import questions_of

ROOT = Path(__file__).parents[2]


def test_our_course_has_no_faults(capsys):
    assert main(["check"]) == 0, capsys.readouterr().out
    # A lesson that is told in beats is held to the advice too.
    lessons = load_course().lessons
    told = tuple(f"{one.id}.md:" for one in lessons if any(p.is_in_beats for p in one.pages))
    assert [row for row in capsys.readouterr().out.split("\n") if row.startswith(told)] == []


def test_the_version_is_the_packages(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"stattutor {version('stattutor')}\n"


def test_a_commands_help_keeps_its_capitals(capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--help"])
    assert "Serve the course to a class over SSH." in capsys.readouterr().out


def test_running_out_of_memory_is_one_message(capsys, monkeypatch):
    monkeypatch.setattr("tui.cli.listing.run", lambda _: bytearray(2**62))
    assert main(["list"]) == 2
    assert capsys.readouterr().err == f"stattutor: {OUT_OF_MEMORY}\n"


def test_the_course_is_as_large_as_it_should_be(capsys):
    assert main(["list", "--json"]) == 0
    lessons = json.loads(capsys.readouterr().out)
    pages = [page for lesson in lessons for page in lesson["pages"]]
    assert len(lessons) == 24
    assert {tuple(page) for page in pages} == {
        ("id", "title", "figure", "questions", "beats", "optional")
    }
    assert sum(page["figure"] is not None for page in pages) >= 50
    assert sum(page["questions"] for page in pages) >= 80
    for lesson in lessons:
        assert sum(page["questions"] for page in lesson["pages"]) >= 3
        assert lesson["pages"][-1]["id"] == "recap"


def test_every_question_has_a_hint_and_every_term_one_page():
    course = load_course()
    questions = [question for place in course.places() for question in questions_of(place.page)]
    assert [q.id for q in questions if not q.hint and not q.problem] == []
    names = [term.name.lower() for term in terms_of(course)]
    assert [name for name in set(names) if names.count(name) > 1] == []


def test_the_reference_is_not_stale():
    script = runpy.run_path(str(ROOT / "scripts" / "reference.py"))
    assert script["TARGET"].read_text("utf-8") == script["reference"](), "Run: make reference"


def test_list_shows_progress(capsys):
    session = make_session()
    session.progress.visit(session.course.find("knn:boundary"))
    assert main(["list"]) == 0
    (row,) = [row for row in capsys.readouterr().out.split("\n") if row.startswith("  knn ")]
    assert " 1/" in row


def test_read_prints_the_step_asked_for_within_the_size(capsys):
    assert main(["--ascii", "read", "splitting:grow", "--step", "2", "--size", "70x20"]) == 0
    out = capsys.readouterr().out
    assert out.isascii()
    assert max(map(len, out.split("\n"))) <= 70
    assert "from 115.06 to 91.33" in " ".join(out.split())


def test_without_pictures_the_words_give_every_box(capsys):
    assert main(["read", "splitting:grow", "--step", "2", "--no-pictures"]) == 0
    words = " ".join(capsys.readouterr().out.split())
    assert "│" not in words
    assert "(Years ≥ 4.5 and Hits ≥ 117.5) has 83 rows and predicts 6.74" in words


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        (["lern"], "Did you mean 'learn'"),
        (["learn", "prunning"], "Did you mean 'pruning'"),
        (["read", "knn:boundry"], "Did you mean 'boundary'"),
        (["read", "knn", "--stpe", "2"], "Did you mean '--step'"),
        (["read", "knn", "--size", "big"], "COLUMNSxROWS"),
        (["read"], "LESSON"),
        (["read", "splitting", "--beat", "1"], "needs a page"),
        (["read", "splitting:grow", "--beat", "0"], "counting from 1"),
        (["--course", "nowhere", "list"], "course.toml"),
    ],
)
def test_a_mistake_gets_one_clear_message(argv, words, capsys):
    assert main(argv) != 0
    out, err = capsys.readouterr()
    assert out == ""
    assert words in err
    assert err.count("\n") == 1
