import numpy as np
import pytest

from engine.data.dataset import MISSING, UNSEEN
from engine.errors import InputError
from tests.tables.helpers import read, workbook
from tui.tables.selecting import select

TABLE = read(
    "id,size,shop,sold,price\n1,2,east,0,10\n2,?,north,1,20\n3,4,west,1,30\n4,8,east,0,40\n"
)


def names(selection):
    return [variable.name for variable in selection.data.features]


def test_every_row_with_a_response_is_kept_with_its_gaps():
    chosen = select(read("x,shop,y\n1,west,5\n,east,6\n3,NA,7\n4,north,\n5,east,9\n"), "y")
    np.testing.assert_equal(chosen.data.x, [[1, 1], [np.nan, 0], [3, 2], [5, 0]])
    assert chosen.data.features[1].levels == ("east", "west", MISSING)
    assert (chosen.rows.tolist(), chosen.rows_dropped) == ([0, 1, 2, 4], 1)
    assert "--complete-rows" in " ".join(chosen.notes)


@pytest.mark.parametrize(("third", "code"), [("", 2), ("b", UNSEEN)])
def test_a_gap_in_a_test_file_is_a_level_only_if_the_training_rows_had_one(third, code):
    train = read(f"shop,y\na,1\nb,2\n{third},3\na,4\n")
    test = select(train, "y").apply(read("shop,y\n,1\nb,2\n", like=train))
    assert test.data.x[:, 0].tolist() == [code, 1]


def test_a_label_spelt_like_a_gap_stays_apart_from_the_gaps():
    data = select(read(f"shop,y\n{MISSING},1\n,2\na,3\na,4\n"), "y").data
    assert data.features[0].levels == (f'"{MISSING}"', "a", MISSING)
    assert data.x[:, 0].tolist() == [0, 2, 1, 1]


def test_a_mostly_missing_column_is_left_out_only_when_it_would_cost_rows():
    table = read("x,rare,y\n1,,1\n2,,2\n3,7,3\n")
    assert names(select(table, "y")) == ["x", "rare"]
    assert names(select(table, "y", complete_rows=True)) == ["x"]


def test_incomplete_rows_and_their_levels_can_be_dropped_and_reported():
    chosen = select(TABLE, "PRICE", complete_rows=True)
    assert names(chosen) == ["size", "shop", "sold"]
    assert chosen.data.x.tolist() == [[2, 0, 0], [4, 1, 1], [8, 0, 0]]
    assert chosen.data.y.tolist() == [10, 30, 40]
    assert chosen.data.features[1].levels == ("east", "west")
    assert (chosen.rows.tolist(), chosen.rows_dropped) == ([0, 2, 3], 1)
    notes = " ".join(chosen.notes)
    assert all(words in notes for words in ("'?'", "'id' is left out", "1 of 4", "regression"))


def test_predictors_can_be_named_or_excluded():
    assert names(select(TABLE, "price", ["id", "shop", "ID"])) == ["id", "shop"]
    assert select(TABLE, "price", exclude=["size"]).data.n == 4


def test_text_or_two_values_means_classification_unless_told():
    assert select(TABLE, "shop").data.target.levels == ("east", "north", "west")
    assert select(TABLE, "sold").data.target.levels == ("0", "1")
    assert select(TABLE, "sold", task="regression").data.classes == 0
    assert select(TABLE, "price", task="classification").data.classes == 4
    assert not select(read("x,y\n1,0\n2,1\n", kinds=(("y", "quantitative"),)), "y").data.classes


def test_a_logarithm_renames_its_variable():
    data = select(TABLE, "price", ["size"], log=["size", "price"], complete_rows=True).data
    assert (data.features[0].name, data.target.name) == ("log size", "log price")
    assert data.x[:, 0] == pytest.approx(np.log([2, 4, 8]))
    assert data.y == pytest.approx(np.log([10, 30, 40]))


def test_a_test_file_takes_the_training_kinds_and_levels():
    chosen = select(TABLE, "sold", ["shop", "size"], log=["size"], complete_rows=True)
    text = "Size;sold;shop\n1,0;1.0;WEST\n1;0;north\n1;2;7\nbig;0;east\n"
    test = chosen.apply(read(text.encode("utf-16"), like=TABLE))
    assert test.data.features == chosen.data.features
    assert test.data.x.tolist() == [[1, 0], [UNSEEN, 0], [UNSEEN, 0]]
    assert test.data.y.tolist() == [1, 0, UNSEEN]
    assert test.rows_dropped == 1
    assert "a level or gap that no training row has in 2 rows" in " ".join(test.notes)


def test_a_test_file_follows_the_training_file_where_it_is_in_doubt():
    train = read("when,code,y\n01/20/1970,NA,1\n01/21/1970,EU,2\n")
    test = read("when,code,y\n01/02/1970,NA,1\n", like=train)
    assert [column.values[0] for column in test.columns] == [1, 1, 1]


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        ("x,y\n1,a\n2,a\n", {}, "'y' has only one class, 'a'"),
        ("x,y\n1,a\n,b\n2,a\n", {"complete_rows": True}, "one class among the rows in use"),
        ("x,y\n1,\n,2\n", {"complete_rows": True}, "No row.*'x' lacks 1"),
        ("x,y\n,1\n,2\n", {"features": ["x"]}, "'x' has no values"),
        ("x,y\n1,1\n2,1e80\n3,2\n", {}, r"'y' is 1e\+80 on line 3"),
        ("id,y\n1,1\n2,2\n", {}, "no usable predictor for 'y'.*'id'"),
        ("x,y\n1,1\n0,2\n", {"log": ["x"]}, "'x' is 0 on line 3"),
        ("x,y\n1,a\n2,b\n", {"log": ["y"]}, "'y' holds labels"),
        ("x,log x,y\n1,0,1\n2,1,2\n", {"log": ["x"]}, "already has a column 'log x'"),
        ("x,y\n1,a\n2,b\n", {"task": "regression"}, "'y' holds labels"),
        ("x,y\n1,1\n2,2\n", {"features": ["y"]}, "'y' is the response"),
        ("mass,y\n1,1\n2,2\n", {"features": ["mas"]}, "Did you mean 'mass'"),
        ("x,y\n" + "".join(f"1,c{k}\n" for k in range(101)), {}, "101 classes.*limit is 100"),
        (
            "x,y\n" + "".join(f"c{k},{k}\n" for k in range(1001)),
            {"features": ["x"]},
            "'x' has 1,001 levels.*limit is 1,000",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_the_column(text, arguments, message):
    with pytest.raises(InputError, match=message):
        select(read(text), "y", **arguments)


def test_a_response_of_uncalculated_formulas_is_refused_with_that_cause():
    table = read(workbook(Data=[["x", "y"], [1, "=A2"], [2, "=A3"], [4, "=A4"]]))
    with pytest.raises(InputError, match="never calculated"):
        select(table, "y")


def test_a_test_file_repeats_no_note_on_a_training_column():
    train = read("x,y\n$1,2\n$3,4\n$5,7\n")
    (note,) = select(train, "y").apply(read("x,y\n$1,2\n?,4\n", like=train)).notes
    assert "'?' means missing" in note
