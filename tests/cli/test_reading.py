"""`read`, `search` and `formulas`."""

import re

import pytest

from tui.cli.main import main
from tui.course.course import load_course
from tui.course.glossary import declared
from tui.course.search import search_course

COURSE = load_course()


@pytest.fixture
def printed(capsys):
    def run(*argv):
        assert main(argv) == 0
        return capsys.readouterr().out

    return run


def test_a_handout_opens_with_its_question_and_keeps_the_answers_for_the_end(printed):
    lesson = COURSE.lesson("splitting")
    handout, answered = printed("read", "splitting"), printed("read", "splitting", "--answers")
    assert lesson.question in " ".join(handout.split())[:200]
    assert re.search(r"About\s\d+\sminutes. In the book: ISL 8.1.1", handout)
    assert answered.startswith(handout) and "Answer" not in handout
    numbers = re.findall(r"^Question (\d+)", handout, re.MULTILINE)
    assert numbers == re.findall(r"^Answer (\d+): \S", answered, re.MULTILINE) != []
    assert not re.search(r"\w=\w|<!--|\(#", answered)
    assert handout.count("\nStep ") <= 3 * len(lesson.pages)


def test_a_beat_is_printed_alone_under_its_own_picture(printed):
    out = printed("read", "splitting:grow", "--beat", "2")
    assert "Split 1, Years < 4.5" in out and "The first split is" in out
    assert "Now grow" not in out and "117.5" not in out
    assert "▸" in out or "◂" in out
    assert out.count("\n") <= 25


@pytest.mark.parametrize(
    ("query", "page"),
    [
        ("weakest link", "pruning:weakest-link"),
        ("GÍNI", "impurity:measures"),
        ("standardized", "knn:units"),
        ("recursive bin", "splitting:grow"),
        ("recursive binary splitti", "splitting:grow"),
        ("terminal nodes", "trees:parts"),
    ],
)
def test_search_puts_the_page_that_defines_a_thing_first(printed, query, page):
    assert printed("search", *query.split()).split()[0] == page


@pytest.mark.parametrize(("symbol", "name"), [("ε", "epsilon"), ("λ", "lambda"), ("ŷ", "y hat")])
def test_a_symbol_is_found_by_its_name(symbol, name):
    assert search_course(COURSE, symbol) == search_course(COURSE, name) != []


@pytest.mark.parametrize("query", ["zebra", "", "(*"])
def test_a_search_that_finds_nothing_says_so(capsys, query):
    assert main(["search", query]) == 1
    assert "No page has" in capsys.readouterr().out


def test_the_formula_sheet_has_every_formula_on_one_page(printed):
    sheet = printed("formulas")
    assert all(one.meaning in " ".join(sheet.split()) for one in declared(COURSE, "formulas"))
    assert 30 < sheet.count("\n") <= 66
    assert max(map(len, printed("--ascii", "formulas").split("\n"))) <= 80
