import csv
import io
import re
import subprocess
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.classroom.enrolling import add
from tests.terminal.terminal import TUTOR
from tui.classroom.roster import Roster
from tui.cli.classroom.sheets import as_csv
from tui.cli.main import main
from tui.course.course import load_course
from tui.learner.progress import Progress
from tui.learner.rows import SKIPPED
from tui.learner.store import Store

RIGHT, ALWAYS, NOTHING = "It never raises it", "It *always* raises it", "= nothing"
ANSWERS = {
    "ada": [RIGHT],
    "Zoë": [ALWAYS, RIGHT],
    "=SUM(A1)": [NOTHING] * 5 + [ALWAYS],
    "007": [SKIPPED],
    "absent": None,
    "gone": [NOTHING],
}


@pytest.fixture
def report(course, capsys):
    roster, tiny = Roster(), load_course(course)
    for learner, _ in add(roster, *ANSWERS):
        if answers := ANSWERS[learner.name]:
            with closing(Store(roster.progress_file(learner))) as store:
                progress = Progress(store, tiny.id)
                for place in tiny.places():
                    progress.visit(place)
                for answer in answers:
                    progress.record("first", "split", answer, answer == RIGHT)
                progress.record("first", "since-deleted", "1", True)
    roster.remove(["gone"])

    def run(*flags):
        assert main(["--course", course, "class", "report", *map(str, flags)]) == 0
        return capsys.readouterr()

    return run


def test_the_commonest_wrong_answer_counts_each_learner_once(report):
    assert report().out.endswith(
        "first:quiz, split: What does a split do to the training RSS?\n"
        "  4 tried, 1 right first time, 2 in the end, 1 skipped\n"
        "  Wrong, from 2 learners: It always raises it\n"
        "  Wrong, from 1 learner: = nothing\n"
    )
    (row,) = csv.DictReader(io.StringIO(report("--questions-csv").out))
    assert (row["commonest_wrong"], row["chosen_by"]) == ("It always raises it", "2")


def test_each_learner_has_a_row_of_progress(report):
    text = report().out
    assert re.search(r"\nada +1/1 +2/2 +1/1 +1 +\d{4}-.* first:quiz\n", text)
    assert re.search(r"\nZoë +1/1 +2/2 +1/1 +0 ", text)
    assert re.search(r"\nabsent +0/1 +0/2 +0/1 +0 +never\n", text)
    assert "gone" not in text


def test_names_stay_text_in_the_csv(report, tmp_path):
    report("--csv", file := tmp_path / "class.csv")
    assert file.read_bytes().startswith(b"\xef\xbb\xbf")
    for text in (file.read_text(encoding="utf-8-sig"), report("--csv").out):
        rows = list(csv.DictReader(io.StringIO(text)))
        right = {row["name"]: row["right"] for row in rows}
        assert right == {"'007": "0", "absent": "0", "ada": "1", "'=SUM(A1)": "0", "Zoë": "1"}
        assert rows[0]["last_active"][0].isdigit()


def test_one_damaged_file_is_named_and_left_alone(report):
    file = Roster().progress_file(Roster().learners()["ada"])
    file.write_bytes(b"?" * 200)
    printed = report()
    assert "3 tried" in printed.out
    assert printed.err.startswith("ada's progress may be missing")
    assert file.read_bytes() == b"?" * 200


@given(st.text("=+-@\t\r\n\",;' a1", min_size=1))
def test_no_text_starts_a_formula_or_another_cell(text):
    ((cell, number),) = csv.reader(io.StringIO(as_csv([[text, 3]]), newline=""))
    assert cell[0] in "a'"
    assert (cell in (text, f"'{text}"), number) == (True, "3")


def test_a_report_on_the_wrong_course_says_where_the_progress_is(report, capsys):
    assert main(["class", "report"]) == 0
    assert "also progress in: tiny" in capsys.readouterr().err
    assert main(["class", "report", "--course", "tiny"]) == 2
    assert "--course goes before the command" in capsys.readouterr().err


def test_csv_sent_to_a_file_has_the_mark_that_excel_needs_and_to_a_pipe_has_not(report, tmp_path):
    command = [*TUTOR, "class", "report", "--csv"]
    with (file := tmp_path / "class.csv").open("wb") as redirected:
        subprocess.run(command, stdout=redirected, check=True)
    assert file.read_bytes().startswith(b'\xef\xbb\xbf"name"')
    assert subprocess.check_output(command).startswith(b'"name"')
