from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from tests.tables.helpers import cells, column_of, contents, read


def day(*parts):
    return (datetime(*parts) - datetime(1970, 1, 1)) / timedelta(days=1)


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["$850", "$1,200.50", "-$3", "($40)", "$-5"], [850, 1200.5, -3, -40, -5]),
        (["1.234,5 €", "12,5 €", "1.200 €"], [1234.5, 12.5, 1200]),
        (["1\xa0234,5", "1 000 000", "2'500"], [1234.5, 1e6, 2500]),
        (["12,34,567", "1,000"], [1234567, 1000]),
        (["5%", "9.5 %"], [5, 9.5]),
        (["−3", "4-", "１２", "+.5", "2010."], [-3, -4, 12, 0.5, 2010]),
        (["1 year", "2 years"], [1, 2]),
        (["12kg", "3 lb", "5 kg", "7 kg"], [12, None, 5, 7]),
        (["1", "?", "NA", "n/a", "#DIV/0!", "None", "-", "", "2"], [1, *[None] * 7, 2]),
        (["1", "inf", "-Infinity", "1e999", "1e200", "2"], [1, *[None] * 3, 1e200, 2]),
        (["4.1", "4.5 e", ":", "13.6 ep", "5.2"], [4.1, 4.5, None, 13.6, 5.2]),
        (["4.1 p", "4.5 p", "3.8 e"], [4.1, 4.5, 3.8]),
        (["Ł25.84", "-Ł3", "NA", "Ł1,200.50"], [25.84, -3, None, 1200.5]),
        (["#3", "#12"], [3, 12]),
        (["26:15:00", "0:30:00", "-1:00:36"], [26.25, 0.5, -1.01]),
        (["01", "02", "12"], [1, 2, 12]),
        (["007", "12", "1234"], [7, 12, 1234]),
        (["35K", "2M", "700K"], [35_000, 2e6, 700_000]),
        (["0,125", "1,234"], [0.125, 1.234]),
        (["900", "1.1K", "35k", "-2K"], [900, 1100, 35_000, -2000]),
        (["1.7K", "2.3M", "1B"], [1700, 2.3e6, 1e9]),
        (["900000", "1.2M"], [900_000, 1.2e6]),
        (["$950", "$2.5m", "($1m)"], [950, 2.5e6, -1e6]),
        (["1,5 k€", "2 M€", "80 €"], [1500, 2e6, 80]),
        (["1,234K", "2.5 million", "3bn"], [1_234_000, 2.5e6, 3e9]),
        (["5m", "7.5 m", "3"], [5, 7.5, 3]),
        (["295 K", "300 K"], [295, 300]),
    ],
)
def test_numbers_are_read_through_their_trimmings(texts, values):
    assert cells(column_of(texts)) == values


@pytest.mark.parametrize(
    ("texts", "separator", "guess", "decimal", "other"),
    [
        (["1,234", "56"], ",", 1234, ",", 1.234),
        (["1.234", "56"], ";", 1234, ".", 1.234),
        (["1.234", "5.678"], ";", 1.234, ",", 1234),
        (["1.234", "56"], "\t", 1.234, ",", 1234),
    ],
)
def test_a_doubtful_mark_is_noted_and_can_be_set(texts, separator, guess, decimal, other):
    column = column_of(texts, separator=separator)
    assert cells(column)[0] == guess
    assert f"'{texts[0]}' on line 2" in column.notes[0]
    assert "--decimal" in column.notes[0]
    assert cells(column_of(texts, separator=separator, decimal=decimal))[0] == other


def test_a_doubtful_mark_follows_the_other_columns():
    assert contents(read("a\tb\n1.200\t0,5\n3\t1,5\n"))["a"] == [1200, 3]


def test_stray_words_among_numbers_are_missing_and_named():
    column = column_of([*map(str, range(300)), "see note", "approx 5"])
    assert (column.kind, column.missing) == ("quantitative", 2)
    assert "'see note' on line 302" in column.notes[0]


@pytest.mark.parametrize(
    "texts",
    [
        ["1", "2", "3+"] * 3,
        ["2WD", "4WD"] * 2,
        ["18-25", "26-35", "65+"] * 2,
        ["1.2.3", "1.2.10"] * 2,
        ["2011-12", "2012-13", "2013-14"],
        ["None", "Single"] * 2,
        ["NA", "EU"] * 2,
        ["AA", "Aa", "aa", "untyped"] * 2,
        ["AABB", "AaBb", "aabb", "Aabb"] * 2,
        ["mW", "kW", "MW", "mWh", "MWh"] * 2,
        ["CO", "Co", "Ni"] * 2,
        ["00417", "07731", "30914"],
        ["317K", "409M", "512B", "3K"] * 2,
        ["317K", "409M", "512B"],
        [*["2H", "4H", "6H"] * 3, "HB", "2B"],
        [*["2E3", "1E5", "3E1"] * 3, "3D2"],
        [*map(str, range(100, 200)), "207a", "207b", "c168"],
        ["α1", "α2", "α1", "β1"],
        [*map(str, range(1000, 1017)), "K/7 35", "RW 24", "T.M. 37", "RW 22", "DECK 9"],
    ],
)
def test_labels_that_resemble_other_things_stay_labels(texts):
    assert cells(column_of(texts)) == texts


def test_missing_words_can_be_set():
    assert cells(column_of(["NA", "None", "a"], missing=("None",))) == ["NA", None, "a"]
    assert cells(column_of(["-99", "1", "-99.0"], missing=("-99",))) == [None, 1, None]


def test_spellings_of_a_level_become_the_commonest():
    texts = ["Yes", " yes", "Yes ", "YES.", "ＹＥＳ", "caf\xe9", "cafe\u0301"]
    column = column_of(texts)
    assert cells(column) == ["Yes"] * 5 + ["café"] * 2
    assert "--keep-case" in column.notes[0]
    assert len(column_of(texts, keep_case=True).variable.levels) == 5


@pytest.mark.parametrize(
    ("texts", "levels"),
    [
        (["M", "M", "m", "F", "F", "f"], ("F", "M")),
        (["Yes", "Yes", "yes", "No", "No", "no"], ("No", "Yes")),
        (["Yes", "Yes", "No", "No", "no"], ("No", "Yes")),
        (["ja", "ja", "Ja", "nein"], ("ja", "nein")),
        ([*["NY"] * 9, "ny", "CA"], ("CA", "NY")),
        (["iPhone", "iPhone", "IPHONE", "Pixel"], ("Pixel", "iPhone")),
    ],
)
def test_short_labels_merge_where_the_column_shows_carelessness(texts, levels):
    assert column_of(texts).variable.levels == levels


def test_a_test_files_label_is_respelt_only_if_that_is_safe():
    like = read("x,y\nmW,1\nAa,2\nnorth,3\n")
    assert read("x,y\nMW,1\naa,2\nNORTH,3\n", like).column("x").values.tolist() == [-1, -1, 2]


def test_numbers_made_qualitative_keep_their_spelling_and_sort_by_value():
    column = column_of(["10", "02", "9", "9.0", "9"], kinds=(("x", "qualitative"),))
    assert column.variable.levels == ("02", "9", "10")


def test_control_codes_are_removed():
    table = read('\x1b[1mg\u202e,y\n"\x1b[31mred\x1b[0m",1\n"a\nb\x9b",2\n')
    assert contents(table)["g"] == ["red", "a b"]


@pytest.mark.parametrize(
    "form",
    ["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%a, %B %d, %Y"],
)
@given(st.lists(st.dates(date(1000, 1, 1)), max_size=8))
def test_dates_are_days_since_1970(form, dates):
    dates = [date(2024, 2, 29), *dates]
    column = column_of([d.strftime(form) for d in dates])
    assert column.kind == "date"
    assert cells(column) == [(d - date(1970, 1, 1)).days for d in dates]


@pytest.mark.parametrize(
    "text",
    ["2024-03-01T18:00:00Z", "2024-03-01 6:00 PM", "2024-03-01T23:30+05:30", "1-Mar-24 18:00:00.0"],
)
def test_the_time_of_day_is_a_fraction(text):
    moment = datetime(2024, 3, 1, 18, tzinfo=UTC)
    assert cells(column_of([text])) == [moment.timestamp() / 86_400]


def test_an_ambiguous_order_is_noted_and_can_be_set():
    texts = ["01/02/2024", "03/04/2024"]
    column = column_of(texts)
    assert cells(column) == [day(2024, 2, 1), day(2024, 4, 3)]
    assert all(words in column.notes[0] for words in ("ambiguous", "line 2", "--dates"))
    assert cells(column_of(texts, dates="mdy")) == [day(2024, 1, 2), day(2024, 3, 4)]


def test_an_ambiguous_order_follows_the_other_dates():
    table = read("start,end\n01/02/2024,01/20/2024\n03/04/2024,03/25/2024\n")
    assert contents(table)["start"] == [day(2024, 1, 2), day(2024, 3, 4)]


def test_a_day_that_does_not_exist_is_missing_and_named():
    column = column_of(["2023-02-29", *["2023-02-28"] * 5])
    assert column.missing == 1
    assert "'2023-02-29' on line 2" in column.notes[1]


@pytest.mark.parametrize("text", ["20240301", "45352", "1709251200", "1709251200000"])
def test_numbers_are_dates_when_asked_or_named_so(text):
    assert cells(column_of([text], kinds=(("x", "date"),))) == [day(2024, 3, 1)]
    assert cells(column_of([text], name="sale_date")) == [day(2024, 3, 1)]
    assert cells(column_of([text])) == [float(text)]


@pytest.mark.parametrize(
    ("name", "texts", "reason"),
    [
        *(
            (name, ["7", "3", "9"], "identifier")
            for name in ("id", "order_id", "PassengerId", "No.")
        ),
        ("x", ["a", "b", "c"], "label of its own"),
        ("x", ["1", "", ""], None),
        ("x", ["", ""], "no values"),
        ("x", [f"a{k % 70}" for k in range(100)], "seldom repeat"),
        *((name, ["7", "3", "9"], None) for name in ("paid", "acid", "year", "number of rooms")),
        ("store_id", ["7", "3", "7"], None),
        ("index", ["7.5", "3", "9"], None),
    ],
)
def test_which_columns_are_left_out(name, texts, reason):
    left_out = column_of(texts, name=name).left_out
    assert reason in left_out if reason else left_out is None


def read_after(train, test):
    like = read("\n".join(["x,y", *(f"{x},1" for x in train)]))
    return cells(read("\n".join(["x,y", *(f"{x},1" for x in test)]), like).column("x"))


def test_a_test_file_takes_the_training_files_scale():
    percents, shares = ["20%", "50%", "75%"], ["0.2", "0.5", "0.75"]
    assert read_after(percents, shares) == read_after(percents, ["20", "50", "75"]) == [20, 50, 75]
    assert read_after(shares, percents) == [0.2, 0.5, 0.75]
    with pytest.raises(InputError, match="'lb', but in 'kg'"):
        read_after(["2 kg", "3 kg"], ["4 lb", "7 lb"])


@given(st.lists(st.integers(1, 99_999), min_size=3))
def test_shortened_numbers_equal_the_numbers_in_full(hundreds):
    texts = [f"{n / 10}K" if n >= 10 else str(100 * n) for n in hundreds]
    assert cells(column_of(texts)) == [100 * n for n in hundreds]


def test_a_note_shows_how_a_shortened_number_was_read():
    (note,) = column_of(["12", "1.7K", "3K"]).notes
    assert "'1.7K' on line 3 is read as 1700" in note


@pytest.mark.parametrize(
    "labels", [["1A", "1B", "2A", "2B"], ["2B", "4B"], ["12A", "12K", "14B"], ["<=50K", ">50K"]]
)
def test_letters_that_are_not_about_size_leave_labels(labels):
    assert cells(column_of(labels * 3)) == labels * 3


@pytest.mark.parametrize(
    ("train", "test", "values"),
    [(["900k", "3m"], ["2m", "4m"], [2e6, 4e6]), (["2M", "3 km", "4M"], ["5M", "7M"], [5, 7])],
)
def test_a_test_file_reads_an_m_as_the_training_file_did(train, test, values):
    assert read_after(train, test) == values


def test_numbers_guarded_as_formulas_are_numbers():
    assert cells(column_of(['=""12""', '=""007""', '=""3.5""'])) == [12, 7, 3.5]


def test_dates_that_are_sorted_only_year_first_are_read_so():
    assert cells(column_of(["23-01-14", "23-01-28", "23-02-11"]))[0] == day(2023, 1, 14)


def test_row_numbers_that_start_again_are_left_out():
    table = read(",x\n" + "".join(f"{i % 5},{i * i}\n" for i in range(10)))
    assert table.columns[0].left_out == "it holds row numbers"


@pytest.mark.parametrize(
    ("row", "is_left_out"), [("{0},2.5,a", True), ("{0}0,2.5,a", False), ("{0},2.5", False)]
)
def test_without_names_a_first_column_that_counts_the_rows_is_left_out(row, is_left_out):
    table = read("\n".join(row.format(k) for k in range(1, 9)))
    assert bool(table.columns[0].left_out) == is_left_out
