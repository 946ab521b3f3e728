"""What the teacher gets: marks, filled gradebooks, the report by skill, and `watch`."""

import csv
import io
import json
import re
import shutil
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.classroom.assignments.classes import HOMEWORK, QUIZ, solve, solve_all
from tests.terminal.terminal import TUTOR, Terminal

EXPORTS = Path(__file__).parents[1] / "exports"
FILLED = {
    "canvas": """Student,ID,SIS User ID,SIS Login ID,Section,HW1 (501)
    Points Possible,,,,,10
"One, Learner",42,0012345,lone,STAT 1,10
"Two, Learner",43,0012346,ltwo,STAT 1,
"Two, Learner",44,0012347,ltwo2,STAT 2,3.33
""",
    "moodle": """First name,Last name,ID number,Institution,Department,Email address,\
Assignment: HW1 (Real)
Learner,One,0012345,,,lone@example.edu,10
Learner,Two,0012346,,,ltwo@example.edu,
Learner,Two,0012347,,,ltwo2@example.edu,3.33
""",
    "brightspace": """OrgDefinedId,Username,HW1 Points Grade <Numeric MaxPoints:10>,\
End-of-Line Indicator
#0012345,#lone,10,#
#0012346,#ltwo,,#
#0012347,#ltwo2,3.33,#
""",
    "blackboard": """"Last Name","First Name","Username","Student ID",\
"HW1 [Total Pts: 10 Score] |337483"
"One","Learner","lone","0012345","10"
"Two","Learner","ltwo","0012346",""
"Two","Learner","ltwo2","0012347","3.33"
""",
}


@pytest.fixture
def filled(taught, command, tmp_path):
    """Fills in a system's export, after these changes to it."""
    taught.roster.remove(["ada", "bo"])
    command("add", EXPORTS / "canvas.csv")
    taught.assign(HOMEWORK)
    solve_all(taught.connect("lone").open("hw1"))
    solve_all(taught.connect("ltwo2").open("hw1"), 2)

    def run(system, changes=(), *flags, status=0, out="out.csv"):
        text = (EXPORTS / f"{system}.csv").read_text()
        for old, new in dict(changes).items():
            assert old in text
            text = text.replace(old, new)
        (export := tmp_path / "export.csv").write_text(text, "utf-8")
        said = command("marks", "--into", export, "--out", tmp_path / out, *flags, status=status)
        if status:
            return said.err
        return (tmp_path / out).read_text("utf-16" if "xls" in out else "utf-8"), said.err

    return run


def test_marks_are_a_row_a_learner_and_a_column_an_assignment(filled, taught, command):
    taught.assign(QUIZ.replace("2099", "2001"))
    assert re.search(r"\nLearner Two +ltwo2 +0 +3\.33\n", command("marks").out)
    assert {row["login"]: row["marks"] for row in json.loads(command("marks", "--json").out)} == {
        "lone": {"hw1": 10, "q1": 0},
        "ltwo": {"hw1": None, "q1": 0},
        "ltwo2": {"hw1": 3.33, "q1": 0},
    }
    rows = list(csv.reader(io.StringIO(command("marks", "--csv").out)))
    assert rows[0] == ["name", "login", "id", "Quiz 1", "HW1"]
    assert rows[2] == ["Learner Two", "ltwo", "'0012346", "0.0", ""]


def test_every_layout_goes_back_with_only_its_identity_columns_and_ours(filled):
    assert {system: filled(system)[0] for system in FILLED} == FILLED
    assert filled("blackboard", out="out.xls")[0] == FILLED["blackboard"].replace(",", "\t")


def test_people_are_matched_on_ids_and_anyone_missing_is_named(filled):
    text, said = filled("blackboard", {'"lone","0012345"': '"other","0099"', '"Two"': '"One"'})
    assert text.splitlines()[1:] == FILLED["blackboard"].replace("Two", "One").splitlines()[2:]
    assert "not on the roster, and so left out: Learner One (other)" in said
    assert "not in the export, and so left out: lone" in said
    assert "leading zeros (12345)" in filled("canvas", {"0012345": "12345"})[1]
    assert "Nobody in it" in filled("moodle", {}, "--match", "email address", status=2)
    assert "no column of ids" in filled("moodle", {}, "--match", "ID", status=2)
    assert filled("moodle", {}, "--match", "id number")[0] == FILLED["moodle"]


def test_a_name_that_a_spreadsheet_would_run_stays_text(filled):
    text, _ = filled("moodle", {"Learner,One": '=1+1,"Zoë;@SUM(A1)"'})
    assert text.startswith("\ufeff")
    assert '\n"\'=1+1","Zoë;@SUM(A1)","0012345",' in text


def test_marks_are_scaled_to_the_column_and_the_teachers_own_entries_stay(filled):
    for system, old, new in [
        ("canvas", "10.00", '"20,00"'),
        ("brightspace", "MaxPoints:10", "MaxPoints:20 Weight:5"),
        ("blackboard", "Pts: 10", "Pts: up to 20"),
    ]:
        text, said = filled(system, {old: new})
        assert "6.66" in text and "scaled" in said
    text, _ = filled("canvas", {"lone,STAT 1,": "lone,STAT 1,EX", "ltwo,STAT 1,": "ltwo,STAT 1,4"})
    assert [line.rpartition(",")[2] for line in text.splitlines()[2:]] == ["EX", "4", "3.33"]


def test_columns_are_found_by_title(filled):
    text, said = filled("canvas", {"HW1": "HW10"})
    assert ",Section,HW1\n" in text and "one is added" in said
    assert ",HW1 Points Grade,End" in filled("brightspace", {"HW1": "HW10"})[0]
    assert "Make its column in Blackboard" in filled("blackboard", {"|337483": ""}, status=2)
    assert "both have the title" in filled("moodle", {"Course total": "Quiz: HW1"}, status=2)
    shown_twice = {"HW1 (Real)": "HW1 (Percentage)", "Course total": "Assignment: HW1"}
    assert filled("moodle", shown_twice)[0] == FILLED["moodle"]
    assert "overwrite the export" in filled("canvas", out="export.csv", status=2)


@pytest.fixture
def slipping(taught):
    """Ada makes one slip three times. Bo makes it once, and is then clean twice at each skill."""
    taught.now = time.time()
    taught.assign(HOMEWORK)
    work = taught.connect().open("hw1").next()
    for _ in range(3):
        work.answer(work.problem.steps[0].shown)
    sitting = taught.connect("bo").open("hw1")
    work = sitting.next()
    work.answer(work.problem.steps[0].shown)
    solve(work)
    solve_all(sitting, 4)


def test_the_report_puts_the_least_understood_skill_first(slipping, command):
    assert (
        "double: Double a sum (first:only)\n"
        "  2 tried, 33% clean, 0 proficient\n"
        "  Slip, from 2 learners: did not double\n"
        "    That is only the sum.\n\n"
        "larger: Find the larger, and by how much (first:only)\n"
        "  1 tried, 100% clean, 0 proficient\n"
    ) in command("report").out
    first, _ = csv.DictReader(io.StringIO(command("report", "--skills-csv").out))
    assert (first["clean"], first["slips"]) == ("0.333", "did not double (2)")


def test_watch_shows_who_is_stuck_and_follows_the_class(slipping, taught, command):
    shown = command("watch").out
    assert "2 of 2 learners active in the last 15 minutes, 1 stuck" in shown
    assert re.search(r"\ndid not double +double +2\n", shown)
    assert re.search(r"\nada +hw1: double +0 min +3 wrong answers running\nbo +hw1: double", shown)
    with Terminal([*TUTOR, "class", "watch"], (80, 24)) as terminal:
        terminal.wait_for("1 stuck")
        solve_all(taught.connect().open("hw1"), 1)
        terminal.wait_for("0 stuck")


def test_a_disk_that_is_nearly_full_is_mentioned(taught, command, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    for action in ("report", "marks", "watch"):
        assert "only 3 MB free" in "".join(command(action))
