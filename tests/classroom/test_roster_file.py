import openpyxl
import pytest

from engine.errors import InputError
from tui.classroom.roster_file import read_names
from tui.classroom.spreadsheet import opened

NAMES = ["Ada Lovelace", "José García", "Renée Müller"]
TWO_COLUMNS = "Surname;First name;Mark\nLovelace;Ada;1,5\nGarcía;José;2\nMüller;Renée;3\n"


@pytest.fixture
def read(tmp_path):
    def written(contents, *options):
        file = tmp_path / "class.csv"
        file.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        with opened(file) as readings:
            return read_names(readings, *options)

    return written


@pytest.mark.parametrize(
    "contents",
    [
        "Ada Lovelace\nJosé García\nRenée Müller",
        "# Monday\n\n Ada  Lovelace \r\nJose\u0301 García\r\nRenée\u00a0Müller\r\n\r\n",
        "Name\nAda Lovelace\nJosé García\nRenée Müller\n".encode("utf-8-sig"),
        ",Ada Lovelace,\n,José García,\n,,\n,Renée Müller,\n",
        'id,Full Name,group\n1,Ada Lovelace,"A, B"\n2,"José García",B\n3,Renée Müller\n',
        TWO_COLUMNS,
        TWO_COLUMNS.encode("cp1252"),
        TWO_COLUMNS.replace(";", "\t").encode("utf-16"),
        f"sep=;\n{TWO_COLUMNS}",
    ],
)
def test_every_usual_form_gives_the_same_names(read, contents):
    assert read(contents) == (NAMES, [])


def test_a_workbook_gives_them_too(tmp_path):
    book = openpyxl.Workbook()
    for line in TWO_COLUMNS.splitlines():
        book.active.append(line.split(";"))
    book.save(tmp_path / "class.xlsx")
    with opened(tmp_path / "class.xlsx") as readings:
        assert read_names(readings).names == NAMES


def test_titles_and_totals_are_left_out_and_reported(read):
    assert read(f"Students;;\n{TWO_COLUMNS}Total;;6,5\n") == (NAMES, ["Students", "Total"])


def test_a_comma_in_a_list_of_names_stays_in_its_name(read):
    assert read("Ada\nMartin King, Jr.\nBo\n").names == ["Ada", "Martin King, Jr.", "Bo"]


def test_columns_are_chosen_by_heading_or_position(read):
    assert read("Nom,Prénom\nGarcía,José\n", ["prénom", "Nom"]).names == ["José García"]
    assert read("Lovelace, Ada\nTuring, Al\n", ["2", "1"]).names == ["Ada Lovelace", "Al Turing"]
    assert read(TWO_COLUMNS, ["2"]).names == ["Ada", "José", "Renée"]


@pytest.mark.parametrize(
    ("contents", "columns", "cause"),
    [
        ("", [], "no names"),
        ("name,email\n", [], "no names"),
        ("Lovelace, Ada\nTuring, Alan\n", [], "Which column has the names"),
        ("name,group\nLovelace, Ada,B\n", [], "more cells than there are headings"),
        (TWO_COLUMNS, ["Sirname"], "Did you mean 'Surname'"),
        (bytes(range(256)) * 4, [], "binary file"),
        ("x" * 20_000_001, [], "too large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_doubtful_file_is_refused_with_its_cause(read, contents, columns, cause):
    with pytest.raises(InputError, match=rf"class\.csv: .*{cause}"):
        read(contents, columns)
