from datetime import UTC, datetime

import pytest

from tests.classroom.assignments.classes import DUE, HOMEWORK, LATE, QUIZ
from tests.classroom.enrolling import add
from tui.classroom.pigeonhole import assignments


@pytest.fixture
def assign(taught, command):
    def run(text, status=0):
        taught.file.write_text(text)
        return command("assign", taught.file, status=status)

    return run


def test_times_are_in_the_class_zone_and_setting_again_updates(taught, assign):
    add(taught.roster, "Zoë O'Neill")
    assert "due Sun 1 Feb 2099, 23:59 GMT" in assign(HOMEWORK).out
    more = f"{LATE}extensions = {{ zoe.oneill = 2099-07-01T12:00:00 }}\nclean = 2"
    assert assign(HOMEWORK + more).out.startswith("Updated HW1")
    (one,) = assignments(taught.roster)
    assert (one.due, one.clean, one.late_credit) == (DUE, 2, 0.7)
    assert one.extensions == {"zoe.oneill": datetime(2099, 7, 1, 11, tzinfo=UTC).timestamp()}


# ruff: noqa: E501
@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HOMEWORK + "dew = 1", 8, "Did you mean 'due'"),
        (HOMEWORK.replace("points = 10\n", ""), 1, "needs points"),
        (HOMEWORK.replace('"hw1"', '"HW 1"'), 1, "small letters"),
        (HOMEWORK.replace('"homework"', '"exam"'), 3, "The kind is"),
        (HOMEWORK.replace('"larger"', '\n  "lager",\n'), 5, "Did you mean 'larger'"),
        (HOMEWORK.replace('"larger"', '"double"'), 4, "twice"),
        (HOMEWORK.replace('"double", "larger"', ""), 4, "Give some skills"),
        (HOMEWORK.replace("= 10", "= nan"), 5, "number above 0"),
        (HOMEWORK.replace("= 10", "= true"), 5, "number above 0"),
        (HOMEWORK.replace("London", "Lundon"), 6, "Did you mean 'Europe/London'"),
        (HOMEWORK.replace("Europe/London", "../Europe"), 6, "no time zone"),
        (HOMEWORK.replace("T23:59:00", ""), 7, "date and time"),
        (HOMEWORK.replace("T23:59:00", " at noon"), 7, "not valid TOML"),
        (HOMEWORK.replace("2099-02-01T23:59", "2027-03-28T01:30"), 7, "London skip 01:30"),
        (HOMEWORK.replace("2099-02-01T23:59", "2027-10-31T01:30"), 7, "London repeat 01:30"),
        (HOMEWORK + "opens = 2099-03-01T00:00:00", 8, "open before"),
        (HOMEWORK + LATE.replace("0.7", "70"), 8, "credit takes a number above 0, up to 1"),
        (HOMEWORK + LATE.replace("02-08", "01-08"), 8, "before the assignment is due"),
        (HOMEWORK + "late = 0.7", 8, "Write late ="),
        (HOMEWORK + "[extensions]\nada = 2099-03-01T00:00:00\nbob = 2099-03-01T00:00:00", 10, "Did you mean 'bo'"),
        (HOMEWORK + 'lessons = ["second"]', 8, "cannot go in lessons"),
        (HOMEWORK + 'void = ["first"]', 8, "cannot go in void"),
        (HOMEWORK + "clean = 2.5", 8, "whole number"),
        (HOMEWORK + "minutes = 30", 8, "does not take minutes"),
        (QUIZ + "extra_minutes = { ada = 5 }", 8, "Give minutes too"),
    ],
    ids=lambda value: str(value)[-20:],
)  # fmt: skip
def test_a_wrong_file_is_refused_with_its_line(taught, assign, text, line, cause):
    said = assign(text, status=2).err
    assert f"assignment.toml:{line}: " in said
    assert cause in said
    assert not assignments(taught.roster)


def test_what_would_lose_or_muddle_marks_is_refused(assign, command):
    assign(HOMEWORK)
    assert "was set as a homework" in assign(QUIZ.replace("q1", "hw1"), status=2).err
    assert "has this title" in assign(QUIZ.replace("Quiz 1", "hw1"), status=2).err
    assert "assignments in another course" in command("course", "--built-in", status=2).err


def test_a_fault_in_a_problem_is_found_when_it_is_set(taught, assign):
    taught.edit("double", "2 * total", "2 * totl")
    assert "double.toml:" in assign(HOMEWORK, status=2).err
