"""A gradebook export as the roster."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest

from tui.classroom.roster import Roster

EXPORTS = Path(__file__).with_name("exports")
SYSTEMS = ("canvas", "moodle", "brightspace", "blackboard")
CLASS = {
    "lone": ("Learner One", "0012345"),
    "ltwo": ("Learner Two", "0012346"),
    "ltwo2": ("Learner Two", "0012347"),
}


def export(system):
    return (EXPORTS / f"{system}.csv").read_text()


def resaved(text, **dialect):
    csv.writer(sheet := io.StringIO(), **dialect).writerows(csv.reader(io.StringIO(text)))
    return sheet.getvalue()


def workbook(text):
    book = openpyxl.Workbook()
    for row in csv.reader(io.StringIO(text)):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


SAVED = {
    "as exported": lambda text: text,
    "with a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "with semicolons": lambda text: resaved(text, delimiter=";"),
    "as Blackboard's xls": lambda text: resaved(text, delimiter="\t").encode("utf-16"),
    "under a title": lambda text: f"STAT 1, spring\n\n{text}\n,,,\n",
    "with a row twice": lambda text: text + text.splitlines()[-2] + "\n",
    "as a workbook": workbook,
}


@pytest.fixture
def add(command, tmp_path):
    def written(contents, status=0):
        file = tmp_path / "export.csv"
        file.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return command("add", file, status=status)

    return written


def enrolled():
    learners = Roster().learners().values()
    return {one.login: (one.name, one.identity.get("number")) for one in learners}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_layout_gives_the_same_class(add, system, way):
    printed = add(SAVED[way](export(system)))
    assert enrolled() == CLASS
    assert [line.split("\t")[0] for line in printed.out.splitlines()] == list(CLASS)


@pytest.mark.parametrize(
    "headings",
    [
        "Vorname,Nachname,ID-Nummer,Institution,Abteilung,E-Mail-Adresse,Aufgabe: HW1 (Punkte),a,b",
        "名,姓,IDナンバ,所属組織,部署,メールアドレス,課題:HW1 (実データ),a,b",
        "First name,Surname,ID number,Institution,Department,Email address,HW1 (Real),a,b",
    ],
)
def test_moodle_is_known_in_any_language(add, headings):
    add("\n".join([headings, *export("moodle").splitlines()[1:]]))
    assert enrolled() == CLASS


def test_canvas_rows_that_are_not_learners_are_left_out(add):
    heading, *rows = export("canvas").replace("Student, Test", "Étudiant, Test").splitlines()
    printed = add("\n".join([heading, ",,,,,Muted", ",,,,,Manual Posting", *rows]))
    assert enrolled() == CLASS
    assert printed.err.count("left out") == 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_newer_export_adds_the_newcomers_and_changes_no_login(add, system):
    heading, *rows = export(system).splitlines()
    one, two, namesake = (row for row in rows if "Learner" in row)
    add("\n".join([heading, one, namesake]))
    before = Roster().learners()
    printed = add("\n".join([heading, two, one.replace("One", "Wed").replace("lone", "lwed")]))
    after = Roster().learners()
    assert printed.out.startswith("ltwo\t") and printed.out.count("\n") == 1
    assert "not in the export: ltwo2." in printed.err
    assert all(after[login][2:5] == before[login][2:5] for login in before)
    assert after["lone"].name == "Learner Wed"


@pytest.mark.parametrize("system", SYSTEMS)
def test_ids_that_a_spreadsheet_has_spoilt_make_nobody_new(add, system):
    add(export(system))
    assert not add(export(system).replace("0012345", "12345").replace("0012346", "1.2E+04")).out
    assert enrolled() == CLASS


def test_a_username_that_has_passed_to_someone_else_does_not_bring_its_login(add):
    add(export("canvas"))
    printed = add(export("canvas").replace("42,0012345", "77,0099999"))
    assert printed.out.startswith("lone2\t")
    assert enrolled() == CLASS | {"lone2": ("Learner One", "0099999")}


def test_people_who_cannot_be_told_apart_are_refused(add):
    text = "OrgDefinedId,Last Name,First Name\n#1,One,A\n#1,Two,B\n"
    assert "both have the id 1" in add(text, status=2).err
    assert not enrolled()


def test_a_name_stands_for_a_login_only_if_it_is_one_persons(add, command):
    add(export("canvas"))
    assert command("reset", "Learner One").out.startswith("lone\t")
    assert "name of ltwo and ltwo2" in command("remove", "Learner Two", status=2).err
    assert not command("add", "Learner One").out
