import pytest

from engine.errors import InputError
from tests.tables.helpers import contents, read, said

HEAD, BODY = "x,g,y\n", "1.5,a,3\n2.5,b,4\n3.5,a,8\n4.5,b,9\n"
CLEAN = HEAD + BODY
WANT = {"x": [1.5, 2.5, 3.5, 4.5], "g": ["a", "b", "a", "b"], "y": [3, 4, 8, 9]}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.strip(),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", ",\n", "\n\n", "\n , ,\n")),
        *(CLEAN.replace(",", mark) for mark in (";", "\t", "|", " ", "  \t ", ", ", " ; ")),
        *(CLEAN.replace(",", mark).replace(".", ",") for mark in ";\t "),
        HEAD + BODY.replace("\n", ",\n"),
        "x,g,y,\n" + BODY,
        "sep=:\n" + CLEAN.replace(",", ":"),
        "# " + CLEAN.replace(",", " "),
        "".join(f",{line}\n" for line in CLEAN.split()),
    ],
)
def test_separators_line_ends_and_empty_rows_change_nothing(text):
    assert contents(read(text)) == WANT


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Rents by area\n\n" + CLEAN, "line 1 above"),
        ("Rents, by area, 2024 survey\n" + CLEAN, "line 1 above"),
        ("Rents,,\n,,\n" + CLEAN, "line 1 above"),
        ("Exported by,Ann,\nYear,2024,\n\n" + CLEAN, "lines 1 and 2 above"),
        ("# one\n# two, three, four\n" + CLEAN, "lines 1 and 2 above"),
        ("Inputs,Inputs,Outcome\n" + CLEAN, "line 1 above"),
        (HEAD + "kg,,m\n" + BODY, "line 2 as units"),
        (HEAD + "(metres),label,(euros)\n" + BODY, "line 2 as units"),
        (HEAD + "-,,-\n" + BODY, "line 2 as units"),
        (CLEAN + "Total,,24\nMean,,6\n", "lines 6 and 7 as totals"),
        (CLEAN + "12,TOTAL,24\n", "line 6 as totals"),
        (CLEAN + "12,,24\n", "line 6 as totals"),
        (CLEAN + "3,Average,6\n", "line 6 as totals"),
        (CLEAN.replace("3.5", "4,North total,7\n3.5") + "8,South total,17\n", "4 and 7 as totals"),
        (CLEAN + "\nSource: a survey, 2024\n", "line 7 as notes"),
        (CLEAN + "(4 rows)\n", "line 6 as notes"),
        (CLEAN.replace("3.5", "# checked\n3.5"), "line 4 as notes"),
        (CLEAN.replace("3.5", HEAD + "3.5"), "line 4 as the names again"),
    ],
)
def test_rows_that_are_not_data_are_skipped_with_a_note(text, note):
    table = read(text)
    assert contents(table) == WANT
    assert note in said(table)


@pytest.mark.parametrize(
    "text",
    [
        "brand,y\nShell,1\nTotal,2\nBP,7\nTotal,5\n",
        "firm,y\nAlder,12\nBrook,48\nCrane,9\nTotal,50\n",
        "grade,y\ngood,9\npoor,1\nfair,4\naverage,7\n",
        "g,y\na,oops\nb,2\nc,3\nd,4\n",
        "x,y\nNA,NA\n2,2\n3,3\n4,4\n",
        "x,y\n1,1\n1,1\n1,1\n3,3\n",
        "city,x,y\nA,1,2\nB,3,4\nC,5,6\nNew York City,,\n",
    ],
)
def test_data_that_resembles_such_rows_is_kept(text):
    assert read(text).lines.tolist() == [2, 3, 4, 5]


def test_each_guess_about_layout_can_be_overridden():
    assert read(CLEAN + "12,Total,24\n", keep_rows=True).n == 5
    assert read(CLEAN, header=0, keep_rows=True).n == 5
    assert read(BODY, header=1).names == ("1.5", "a", "3")
    assert contents(read("p,q,r\n" + CLEAN, header=2)) == WANT
    assert contents(read(CLEAN.replace(",", ":"), separator=":")) == WANT
    assert read("ж,y\n1,2\n".encode("koi8-r"), encoding="koi8-r").names == ("ж", "y")


@pytest.mark.parametrize(
    ("text", "names", "n"),
    [
        (BODY, ("column 1", "column 2", "column 3"), 4),
        ("country,2019,2020\nA,1,2\nB,3,4\n", ("country", "2019", "2020"), 2),
        (
            "g,2019,2020,2021\nA,1912,1987,2043\nB,1900,1950,1960\n",
            ("g", "2019", "2020", "2021"),
            2,
        ),
        ("a,x\nb,x\na,y\n", ("column 1", "column 2"), 3),
        ("g,h\na,x\ng,h\nb,y\n", ("g", "h"), 2),
        ("tea,milk\ntea,\n,milk\n", ("tea", "milk"), 2),
        ("0,1,2\n5,6,7\n8,9,1\n", ("0", "1", "2"), 2),
        ("Title\n\na,b,c\nx,y,z\nz,y,x\n", ("a", "b", "c"), 2),
        ("a,a,a (2),\n1,2,3,4\n", ("a", "a (3)", "a (2)", "column 4"), 1),
        ("x y\nr1 1 2\nr2 3 4\n", ("column 1", "x", "y"), 2),
        ("#,y\n1,2\n", ("#", "y"), 1),
        ("| x | y |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n", ("x", "y"), 2),
    ],
)
def test_names_are_found_or_made(text, names, n):
    table = read(text)
    assert (table.names, table.n) == (names, n)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "empty"),
        ("\n,,\n", {}, "empty"),
        (HEAD, {}, "no rows"),
        (bytes(range(256)) * 4, {}, "binary"),
        ('[{"x": 1, "y": 2}]', {}, "JSON"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), {}, "xls"),
        (CLEAN + "5.5,a\n", {}, "Line 6 has 2 fields, but the header on line 1 has 3"),
        (HEAD + "1,a,2,9\n" + BODY, {}, "Line 2 has 4 fields"),
        (CLEAN + "oops\n" + BODY, {}, "Line 6 has 1 field,"),
        ("x,g\n" + BODY * 2, {}, "Line 2 has 3 fields"),
        (CLEAN + '1,"a,2\n' + BODY, {}, "opens on line 6"),
        (CLEAN, {"header": 99}, "line 99"),
        (CLEAN, {"encoding": "klingon"}, "no text encoding 'klingon'"),
        (b"x,y\n1,\xe9\n", {"encoding": "utf-8"}, "Line 2 is not utf-8"),
        (CLEAN, {"separator": '"'}, "--separator"),
        (CLEAN, {"kinds": (("yy", "date"),)}, "Did you mean 'y'"),
        (CLEAN, {"kinds": (("y", "date"), ("Y", "qualitative"))}, "both"),
        (CLEAN, {"kinds": (("g", "quantitative"),)}, "'a' on line 2"),
    ],
)
def test_a_refusal_names_its_cause(text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


SALES = [(i + 1, 10 + i % 3, "East" if i < 6 else "West") for i in range(12)]


def sales(middle="", end=""):
    lines = [f"{a},{b},{town}\n" for a, b, town in SALES]
    return "".join(["units,rate,town\n", *lines[:6], middle, *lines[6:], end])


@pytest.mark.parametrize(
    ("middle", "end"),
    [
        ("", "78,132,All\n"),
        ("", "6.5,11,All\n"),
        ("", "78,11,\n"),
        ("", "78,12,Yhteensä\n"),
        ("21,66,East Total\n", "57,66,West Total\n78,132,Grand Total\n"),
        ("21,66,East Ergebnis\n", "57,66,West Ergebnis\n78,132,Gesamtergebnis\n"),
        ("3.5,11,East Average\n", "9.5,11,West Average\n6.5,11,Grand Average\n"),
    ],
)
def test_a_pivot_tables_summaries_are_skipped_in_any_column(middle, end):
    table = read(sales(middle, end))
    assert contents(table) == contents(read(sales()))
    assert "as totals" in said(table)


def test_a_last_row_that_is_only_large_is_kept():
    assert read(sales(end="80,11,All\n")).n == 13
    assert read(sales(end="78,12,West\n")).n == 13
    assert read("x,y\n" + "".join(f"{2**i},{i % 3}\n" for i in range(20))).n == 20


def test_a_surveys_wording_and_question_ids_are_not_answers():
    text = 'Q1,Q2\nWhere?,Happy?\n"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\n'
    assert contents(read(text + "a,no\nb,yes\n")) == {"Q1": ["a", "b"], "Q2": ["no", "yes"]}


@pytest.mark.parametrize(
    "cells",
    [('"$1,200"', "$900", '"$2,100"'), ('"1,200"', "900", '"2,100"'), ("33.3", "66.6", "100")],
)
def test_a_total_is_checked_through_trimmings_and_rounding(cells):
    assert read("g,y\na,{}\nb,{}\nTotal,{}\n".format(*cells)).n == 2


def test_a_total_that_does_not_add_up_is_kept_with_a_note():
    assert "Kept line 5 as data" in said(read("g,y\na,12\nb,48\nc,9\nTotal,50\n"))
