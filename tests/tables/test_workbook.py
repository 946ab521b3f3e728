import io
import re
import zipfile
from datetime import date, datetime, timedelta

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from tests.tables.helpers import contents, read, said, workbook
from tui.tables import limits

ROWS = [["x", "y"], [1, 2], [3, 4], [5, 7]]


def test_cells_keep_their_types_and_rows():
    rows = [
        [],
        [None, "Survey"],
        [None, "when", "size", "text", "ok"],
        [None, date(1970, 1, 3), 1.234, "2,5", True],
        [None, datetime(1970, 1, 4, 12), "#N/A", "3,5", False],
        [None, date(1970, 1, 5), 0.1 + 0.7, "4,5", True],
    ]
    table = read(workbook(Data=rows))
    assert contents(table) == {
        "when": [2, 3.5, 4],
        "size": [1.234, None, 0.1 + 0.7],
        "text": [2.5, 3.5, 4.5],
        "ok": ["TRUE", "FALSE", "TRUE"],
    }
    assert table.lines.tolist() == [4, 5, 6]


@pytest.mark.parametrize(
    ("cell", "value", "is_noted"),
    [
        ("><f>A5*2</f><v/>", None, True),
        ('><f t="shared" si="0"/>', None, True),
        ("><f>A5*2</f><v>0</v>", None, True),
        ("><f>A5*2</f><v>18</v>", 18, False),
        (' t="str"><f>""</f><v></v>', None, False),
    ],
)
def test_a_formula_with_no_result_is_named_as_the_cause_of_its_gap(cell, value, is_noted):
    given, saved = io.BytesIO(workbook(Data=[*ROWS, [9, "=1"]])), io.BytesIO()
    with zipfile.ZipFile(given) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            xml = re.sub('<c r="B5".*?</c>', f'<c r="B5"{cell}</c>', old.read(name).decode())
            new.writestr(name, xml)
    table = read(saved.getvalue())
    assert contents(table)["y"] == [2, 4, 7, value]
    assert ("never calculated" in said(table)) == is_noted


def test_a_cover_sheet_is_passed_over_unless_chosen():
    data = workbook(Cover=[["about"], ["us"]], Data=ROWS, Blank=[])
    assert read(data).names == ("x", "y")
    assert "'Data', not 'Cover'" in said(read(data))
    assert read(data, sheet="cover").names == read(data, sheet="1").names == ("about",)
    with pytest.raises(InputError, match="Did you mean 'Data'"):
        read(data, sheet="Dta")
    with pytest.raises(InputError, match="'Blank' is empty"):
        read(data, sheet="Blank")


def test_a_far_away_cell_is_refused_before_the_sheet_is_loaded():
    with pytest.raises(
        InputError, match=f"row 1,048,576 and column 16,384.*{limits.MAX_SHEET_CELLS:,}"
    ):
        read(workbook(Data={"A1": "x", "XFD1048576": 1}))


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2_000)
    with pytest.raises(InputError, match="when unpacked, and the limit is 2,000"):
        read(workbook(Data=ROWS))


def test_other_archives_and_cut_files_are_refused():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("table.csv", "x,y")
    with pytest.raises(InputError, match="not an xlsx workbook"):
        read(saved.getvalue())
    with pytest.raises(InputError, match="damaged"):
        read(workbook(Data=ROWS)[:500])


@given(st.integers(4, 4_000), st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook_is_read_rightly_or_refused(place, noise):
    data = workbook(Data=ROWS)
    try:
        outcome = contents(read(data[:place] + noise + data[place + len(noise) :]))
    except InputError:
        return
    assert outcome == {"x": [1, 3, 5], "y": [2, 4, 7]}


def test_a_cell_merged_down_its_column_holds_for_each_row():
    rows = {"B2": "g", "C2": "y", "B3": "a", "B5": "b"} | {f"C{r}": r for r in range(3, 8)}
    book, saved = openpyxl.load_workbook(io.BytesIO(workbook(Data=rows))), io.BytesIO()
    for cells in ("B3:B4", "B5:B6", "A1:A9"):
        book.active.merge_cells(cells)
    book.save(saved)
    want = {"g": ["a", "a", "b", "b", None], "y": [3, 4, 5, 6, 7]}
    assert contents(read(saved.getvalue())) == want


def test_durations_are_hours_on_both_sides_of_a_day():
    rows = [["took", "y"], *([timedelta(hours=hours), 1] for hours in (23.75, 26.25, 0.5, 100))]
    assert contents(read(workbook(Data=rows)))["took"] == [23.75, 26.25, 0.5, 100]


def test_a_formula_may_come_to_zero_if_others_have_results():
    given, saved = io.BytesIO(workbook(Data=[["x", "y"], [1, "=0"], [2, "=5"]])), io.BytesIO()
    with zipfile.ZipFile(given) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            new.writestr(name, re.sub(r"<f>(.)</f>.*?</c>", r"<f>\1</f><v>\1</v></c>", xml))
    assert contents(read(saved.getvalue()))["y"] == [0, 5]
