"""`fit --predict FILE --out OUT`."""

import csv
import math

import pytest

from engine.assessment.fitting import MODELS
from tests.cli.fitting import SETS, fit_json, refusal

TRAIN = "x,kind,y\n" + "".join(f"{i},{'ab'[i % 2]},{2 * i + 10 * (i % 2)}\n" for i in range(1, 21))


@pytest.fixture
def predict(table, tmp_path):
    def rows(text, model="linear", train=TRAIN, **options):
        files = {"predict": table(text, "new.csv"), "out": tmp_path / "out.csv"}
        fit_json(model, table(train), **{"target": "y"} | files | options)
        with files["out"].open(encoding="utf-8-sig", newline="") as stream:
            return list(csv.DictReader(stream))

    return rows


def column(rows, name="prediction"):
    return [float(row[name]) for row in rows]


def test_every_row_is_kept_in_order_as_written_whatever_it_lacks(predict):
    rows = predict(
        "id,KIND,x\n007,b,3.0\n008,a,\n009,new,1\n010,,oops\n011,,\n", complete_rows=True
    )
    assert [row["id"] for row in rows] == ["007", "008", "009", "010", "011"]
    assert [row["x"] for row in rows] == ["3.0", "", "1", "oops", ""]
    assert column(rows) == pytest.approx([16, 2 * 10.5, 2 + 5, 21 + 5, 21 + 5])


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("x,kind\n,\n1,a\n\n,\n2,a\n,\n", {}, [26, 2, 26, 4, 26]),
        ('x\n1\n\n""\n2\n\n', {"feature": "x", "model": "knn", "k": 1}, [12, 26, 26, 4]),
        ("id,x,kind\n1,1,a\n,,\n2,2,a\n", {}, [2, 4]),
    ],
)
def test_an_empty_row_is_predicted_unless_it_lacks_even_an_identifier(
    predict, text, options, expected
):
    assert column(predict(text, **options)) == pytest.approx(expected)


NAMED = "name,x,kind\nAnn,1,a\nBo,2,a\nCy,4,a\n"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (NAMED + '"Cumings, Mrs. John Bradley (Florence Briggs)",,\n', 4),
        (NAMED + "Re: one more,,\n(unknown),,\n", 5),
        (NAMED + "Total,9,\n", 4),
        (NAMED + "Di,7,\n", 4),
        (NAMED.replace("kind\n", "kind\nDi,-,-\n"), 4),
        (NAMED.replace("kind\n", "kind\n,-,\n"), 4),
        (NAMED.replace("kind\n", "kind\n-,-,-\n"), 3),
        (NAMED.replace("kind\n", "kind\n,---,---\n"), 3),
        (NAMED + "Total,7,\n", 3),
        (NAMED + ",,\nSource: the office of records,,\nAll rights are kept by it too,,\n", 3),
        (NAMED + "Source: the office of records\n", 3),
        (NAMED.replace("kind\n", "kind\n,(cm),\n"), 3),
    ],
)
def test_only_what_cannot_be_a_row_is_skipped(predict, text, names):
    assert len(predict(text)) == names


def test_unseen_levels_get_one_note_with_examples(table, tmp_path):
    train = "a,b,y\n" + "".join(f"{'pq'[i % 2]},{'rst'[i % 3]},{i}\n" for i in range(12))
    files = {"predict": table("a,b\nnew,r\np,odd\nnew,odd\n", "new.csv"), "out": tmp_path / "o.csv"}
    notes = fit_json("tree", table(train), target="y", **files)["notes"]
    (note,) = (note for note in notes if note.startswith("new.csv"))
    assert note.endswith("in 3 rows: 'new' in 'a' and 'odd' in 'b'.")


@pytest.mark.parametrize("model", [model for model in MODELS if model != "poly"])
def test_the_predictions_give_the_reported_scores_and_follow_the_threshold(model, tmp_path):
    options = {"target": "Purchase", "feature": ["LoyalCH", "PriceDiff"], "folds": 2}
    options |= {"trees": 10} if "trees" in MODELS[model] else {}
    options |= {"positive": "ch", "threshold": 0.3, "test": "oj", "predict": "oj"}
    got = fit_json(model, "oj", out=tmp_path / "out.csv", **options)
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8").splitlines()))
    assert [name for name in rows[0] if "95%" not in name][-3:] == ["prediction", "p(CH)", "p(MM)"]
    for row in rows:
        assert float(row["p(CH)"]) + float(row["p(MM)"]) == pytest.approx(1)
        assert (row["prediction"] == "CH") == (round(float(row["p(CH)"]), 12) >= 0.3)
    flagged = [row["Purchase"] == "CH" for row in rows if row["prediction"] == "CH"]
    assert got["precision"] == pytest.approx(sum(flagged) / len(flagged))
    assert got["recall"] == pytest.approx(sum(flagged) / 653)
    assert got["test_error"] == sum(row["prediction"] != row["Purchase"] for row in rows) / 1070


def test_a_logged_response_comes_back_in_its_own_units_too(predict):
    squares = "x,y\n1,1\n2,4\n3,9\n"
    rows = predict("x\n5\n-1\n", train=squares, log=["x", "y"])
    assert column(rows) == pytest.approx([math.log(25), math.log(4)])
    assert column(rows, "exp(prediction)") == pytest.approx([25, 4])


def test_bart_gives_an_interval_for_each_response(predict):
    (row,) = predict("x,kind\n9,b\n", "bart", trees=10, folds=0)
    assert float(row["lower 95%"]) < float(row["prediction"]) < float(row["upper 95%"])


def test_bart_gives_an_interval_for_each_probability(predict):
    train = "x,y\n" + "".join(f"{i},{'ab'[i > 20]}\n" for i in range(40))
    (row,) = predict("x\n30\n", "bart", train=train, trees=10, folds=0)
    assert (
        0.5 < float(row["lower 95% p(b)"]) < float(row["p(b)"]) < float(row["upper 95% p(b)"]) < 1
    )


def test_users_text_stays_text(predict):
    train = "x,y\n" + "".join(f"{i},{'=1+1' if i < 5 else '@b'}\n" for i in range(10))
    (row,) = predict('x,=name,prediction,note\n-1.5e0,-2+3,old,"é,\nb"\n', train=train)
    assert list(row.items())[:5] == [
        ("x", "-1.5e0"), ("'=name", "'-2+3"), ("prediction_", "old"), ("note", "é,\nb"),
        ("prediction", "'=1+1"),
    ]  # fmt: skip


def test_a_missing_column_is_named_and_nothing_is_written(table, tmp_path):
    options = {"predict": table("x\n1\n", "new.csv"), "out": tmp_path / "out.csv"}
    assert "new.csv has no column 'kind'" in refusal("tree", table(TRAIN), target="y", **options)
    assert not options["out"].exists()


@pytest.mark.parametrize("victim", ["train", "test", "new"])
@pytest.mark.parametrize("link", [None, "symlink_to", "hardlink_to"])
def test_no_output_overwrites_an_input(victim, link, table, tmp_path):
    files = {name: table(TRAIN, f"{name}.csv") for name in ("train", "test", "new")}
    out = tmp_path / "link.csv" if link else files[victim]
    if link:
        getattr(out, link)(files[victim])
    options = {"target": "y", "test": files["test"], "predict": files["new"], "out": out}
    assert "Use another name" in refusal("tree", files["train"], **options)
    assert files[victim].read_text("utf-8") == TRAIN


def test_a_bundled_set_is_an_input_too(table, monkeypatch):
    copy = table((SETS / "auto.csv").read_text("utf-8"))
    monkeypatch.setattr("tui.tables.bundled.path_of", lambda _: copy)
    assert "another name" in refusal("tree", "auto", target="mpg", predict="auto", out=copy)
