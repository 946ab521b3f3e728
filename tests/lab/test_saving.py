"""What is saved is right, is safe to open, and is whole."""

import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from engine import work
from engine.assessment.fitting import Settings, fit
from engine.errors import InputError
from engine.wording import tidy
from tests.lab.tables import TOWNS, bench_of, page, shops
from tui.analysis.spreadsheet import as_text
from tui.lab.files import save
from tui.lab.predictions import predictions_csv
from tui.lab.report import escaped, fenced, figure_svg, report

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])
AWKWARD = st.text("ab1 \\`*_[]()<>|&~#!-+.:/=;'\"", min_size=1, max_size=12).map(tidy).filter(bool)


def predictions(bench, method="tree"):
    text = "".join(predictions_csv(bench.models.choosing(method))).removeprefix("\ufeff")
    return list(csv.DictReader(io.StringIO(text)))


@given(AWKWARD)
def test_markdown_shows_escaped_text_as_it_is(text):
    for source in (f"{escaped(text)} x", f"| h |\n| - |\n| {escaped(text)} x |"):
        inline = [token for token in MARKDOWN.parse(source) if token.type == "inline"][-1]
        assert [(part.type, part.content) for part in inline.children] == [("text", f"{text} x")]


def test_a_picture_cannot_close_its_own_fence():
    (token,) = MARKDOWN.parse(fenced(["```", "<b>"]))
    assert token.content == "```\n<b>\n"


def test_a_report_has_no_markup_from_the_table(tmp_path):
    bench = bench_of(shops(tmp_path, 30), "@town")
    for each in map(page, ("Summary", "Two columns", "Mistakes", "Partial dependence")):
        bench.left[each] = bench.visit(each, bench.scene(each))
    html = MARKDOWN.render("".join(report(bench)))
    assert "&lt;img src=x&gt;" in html
    assert "Confusion matrix" in html
    assert not any(tag in html for tag in ("<img", "<em>", "<a "))


def test_an_svg_is_well_formed_and_keeps_names_as_text(tmp_path):
    bench = bench_of(shops(tmp_path), "@town")
    root = ElementTree.fromstring("".join(figure_svg(bench, page("K-nearest neighbours"))))
    assert {part.tag.split("}")[1] for part in root} == {"title", "rect", "text", "circle"}
    assert all(town in "".join(root.itertext()) for town in TOWNS)


@pytest.mark.parametrize("text", ["=1+2", "+A1", "-2+3", "@SUM(A1)", " =1", "＝1"])
def test_text_like_a_formula_stays_text(text):
    assert as_text(text) == "'" + text
    assert as_text("a;" + text) == "a;'" + text


@pytest.mark.parametrize("text", ["-3", "-0.5", "a-b", "x = 1"])
def test_other_text_is_left_alone(text):
    assert as_text(text) == text


def test_predictions_keep_every_row_and_say_how_each_was_used(tmp_path):
    rows = predictions(bench_of(shops(tmp_path), "profit"))
    assert [row["line"] for row in rows] == [str(line) for line in range(2, 62)]
    assert [row["use"] for row in rows[:3]] == ["trained on", "not trained on", "trained on"]
    assert rows[0]["fitted profit"] != "" != rows[1]["fitted profit"] == rows[1]["held-out profit"]
    assert "'=1+2" in {row["'@town"] for row in rows}
    assert min(float(row["fitted profit"]) for row in rows[1:]) < 0
    assert rows[5]["opened"].startswith("202")


def test_a_held_out_prediction_comes_from_the_other_folds(tmp_path):
    bench = bench_of(shops(tmp_path), "profit")
    data = bench.models.data
    rows = [row for row in predictions(bench, "linear") if row["use"] == "trained on"]
    held = np.array([row["fold"] == "1" for row in rows])
    expected = fit(data.rows(~held), Settings("linear")).predict(data.x[held])
    assert np.array([float(row["held-out profit"]) for row in rows])[held] == pytest.approx(
        expected
    )


def test_filtered_and_test_rows_are_not_said_to_be_trained_on(tmp_path):
    bench = bench_of(shops(tmp_path), "profit > 0", where=("id > 110",), holdout=0.2)
    rows, models = predictions(bench, "forest"), bench.models
    for use, data in (("trained on", models.data), ("test row", models.rows.test_data)):
        assert [float(r["profit"]) > 0 for r in rows if r["use"] == use] == data.y.tolist()
    assert {row["use"] for row in rows[:10]} == {"not trained on"}
    chances = [float(row["held-out p(Yes)"]) for row in rows if row["use"] == "test row"]
    assert chances == pytest.approx(models.fit("forest").estimate(models.rows.test_data.x)[1])


def test_a_stopped_save_leaves_the_old_file_and_nothing_else(tmp_path):
    def parts():
        yield "half"
        raise work.Cancelled

    (old := tmp_path / "old.md").write_text("mine")
    for path in (old, tmp_path / "new.md"):
        with pytest.raises(work.Cancelled):
            save(path, parts(), replace=True)
    assert list(tmp_path.iterdir()) == [old]
    assert old.read_text() == "mine"


def test_a_file_that_appears_during_a_save_is_not_replaced(tmp_path):
    def parts():
        (tmp_path / "a.md").write_text("theirs")
        yield "ours"

    with pytest.raises(InputError, match="not saved"):
        save(tmp_path / "a.md", parts(), replace=False)
    assert (tmp_path / "a.md").read_text() == "theirs"


def test_saved_predictions_keep_codes_long_identifiers_and_stray_words(tmp_path):
    rows = [[str(10**18 + i), f"{i % 9:05}", str(i), str(i % 7)] for i in range(40)]
    rows[3][2], rows[4][2] = "pending", "=A1"
    rows[5][:3] = "605E23", "008.40", "+44"
    path = tmp_path / "orders.csv"
    path.write_text("\n".join(map(",".join, [["order_id", "zip", "x", "y"], *rows])))
    rows[4][2] = "'=A1"
    saved = predictions(bench_of(path, "y"))
    assert [[row[name] for name in ("order_id", "zip", "x", "y")] for row in saved] == rows


def test_the_linear_models_predictions_can_be_saved(tmp_path):
    path = tmp_path / "line.csv"
    path.write_text("x,y\n" + "".join(f"{i},{2 * i + 1}\n" for i in range(30)))
    for row in predictions(bench_of(path, "y"), "linear"):
        said = [float(row[name]) for name in ("fitted y", "held-out y")]
        assert said == pytest.approx([float(row["y"])] * 2)
