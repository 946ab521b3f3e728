import argparse
import json
import unicodedata
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.work import Cancelled, watched
from tests.tables.helpers import read, said
from tui.cli.table_flags import add_table_flags, read_options
from tui.tables import limits, reading
from tui.tables.formats import splitting
from tui.tables.options import ReadOptions
from tui.tables.reading import read_table
from tui.tables.selecting import select

FOLDER = Path(__file__).parents[1] / "cases"
CASES = json.loads((FOLDER / "cases.json").read_text("utf-8"))
CELLS = [
    *("", " ", "x", "y", "X", "1", "2", "0", "-3.5", "1,5", "1.234", '"1,234"', "$4", "5%", "NA"),
    *("?", "Total", "mean", "kg", "#", "# a", '"', '""', '"a\nb"', "2024-01-05", "01/02/03", "é"),
    *(
        "1e999",
        "inf",
        "1e69",
        "1e308",
        "007",
        "1:02:03",
        "Ł5",
        "2 p",
        "date",
        "id",
        "20240105",
        "\x1b[0m",
        "\x85",
        "\u200b",
        "(",
        "-",
        "٣",
    ),
]
TABLES = st.builds(
    lambda rows, separator: "\n".join(map(separator.join, rows)).encode(),
    st.integers(1, 4).flatmap(
        lambda width: st.lists(
            st.lists(st.sampled_from(CELLS), min_size=width, max_size=width)
            | st.lists(st.sampled_from(CELLS[5:10]), min_size=width, max_size=width + 1),
            max_size=9,
        )
    ),
    st.sampled_from(",;\t |"),
)
OPTIONS = st.just(ReadOptions()) | st.builds(
    ReadOptions,
    encoding=st.sampled_from([None, "utf-8", "latin-1", "utf-16", "hex"]),
    separator=st.sampled_from([None, ",", " ", "1", "]"]),
    decimal=st.sampled_from([None, ",", "."]),
    header=st.sampled_from([None, 0, 1, 2]),
    dates=st.sampled_from([None, "mdy", "ymd"]),
    missing=st.sampled_from([None, ("1", "x")]),
    keep_rows=st.booleans(),
    kinds=st.sampled_from([(), (("x", "date"),), (("column 1", "qualitative"),)]),
)


@pytest.mark.parametrize(
    "case", [case for case in CASES if "rows_used" in case["expect"]], ids=lambda c: c["name"]
)
def test_each_awkward_case_gives_its_rows_task_and_kinds(case):
    want = case["expect"]
    options = {k: v for k, v in case["options"].items() if k in ("task", "complete_rows")}
    try:
        table = read_table(FOLDER / case["file"])
        data = select(table, case["target"], case.get("features"), **options).data
    except InputError as error:
        if "or_refused" in want and all(words in str(error) for words in want["or_refused"]):
            return
        raise
    task = "classification" if data.classes else "regression"
    kinds = {v.name: "qualitative" if v.qualitative else "quantitative" for v in data.features}
    assert (data.n, task) == (want["rows_used"], want.get("task", task))
    assert kinds.items() >= want.get("feature_kinds", {}).items()
    assert kinds.keys().isdisjoint(want.get("not_features", ()))
    assert data.classes == want.get("classes", data.classes)


@settings(max_examples=400)
@given(st.binary(max_size=200) | st.text(max_size=60).map(str.encode) | TABLES, OPTIONS)
def test_any_bytes_give_a_sound_table_or_a_refusal(data, options):
    try:
        table = read_table(data, options)
    except InputError as error:
        assert str(error)
        return
    assert table.n == len(table.lines) > 0
    assert len(set(table.names)) == len(table.columns)
    for column in read_table(data, options, like=table).columns + table.columns:
        known = column.values[~np.isnan(column.values)]
        assert len(column.values) == table.n
        assert np.isfinite(known).all()
        text = "".join([column.name, *column.variable.levels, said(table).replace("\n", "")])
        assert not any(unicodedata.category(character) == "Cc" for character in text)
    with suppress(InputError):
        chosen = select(table, table.names[-1])
        assert not np.isinf(chosen.data.x).any()
        assert np.array_equal(chosen.apply(table).data.x, chosen.data.x, equal_nan=True)


def test_a_thousand_columns_are_read():
    numbers = np.arange(3_000).reshape(3, -1) + 0.5
    lines = [[f"x{j}" for j in range(1_000)], *numbers.astype(str)]
    table = read("\n".join(map(",".join, lines)))
    assert np.array_equal(np.column_stack([c.values for c in table.columns]), numbers)


def test_sizes_past_a_limit_are_refused_with_the_limit(monkeypatch, tmp_path):
    with pytest.raises(InputError, match=f"rows, and the limit is {limits.MAX_ROWS:,}"):
        read(b"1\n" * (limits.MAX_ROWS + 2))
    with pytest.raises(InputError, match=f"columns, and the limit is {limits.MAX_COLUMNS:,}"):
        read(b"1," * limits.MAX_COLUMNS + b"1")
    monkeypatch.setattr(splitting, "MAX_CELLS", 6)
    assert read("x      y\n1      2\n").n == 1
    with pytest.raises(InputError, match="8 cells, and the limit is 6"):
        read("x,y\n" + "1,2\n" * 3)
    monkeypatch.setattr(reading, "MAX_BYTES", 5)
    (tmp_path / "big.csv").write_text("x,y\n1,2\n")
    with pytest.raises(InputError, match=r"big\.csv: .* bytes, and the limit is 5"):
        read_table(tmp_path / "big.csv")


def test_a_file_that_cannot_be_opened_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv: The file cannot be read"):
        read_table(tmp_path / "absent.csv")


def test_progress_rises_in_small_steps_and_can_be_cancelled():
    text = "a,b,c,d,e\n" + "1.5,north,2,$3,2024-01-05\n" * 50_000
    shares = []
    with watched(shares.append):
        read(text)
    steps = np.diff([0, *shares, 1])
    assert 0 <= steps.min() <= steps.max() < 0.2

    def stop(share):
        if share > 0.2:
            raise Cancelled

    with watched(stop), pytest.raises(Cancelled):
        read(text)


def options_from(flags):
    parser = argparse.ArgumentParser()
    add_table_flags(parser)
    return read_options(parser.parse_args(flags.split()))


def test_every_flag_reaches_its_option():
    assert options_from("") == ReadOptions()
    assert options_from(
        "--encoding cp1252 --separator tab --decimal comma --header none --sheet S --dates mdy "
        "--missing ? --missing -99 --keep-rows --keep-case "
        "--quantitative a --qualitative b --date c"
    ) == ReadOptions(
        *("cp1252", "\t", ",", 0, "S", "mdy", ("?", "-99")),
        keep_rows=True,
        keep_case=True,
        kinds=(("a", "quantitative"), ("b", "qualitative"), ("c", "date")),
    )


@pytest.mark.parametrize("flags", ["--separator tabs", "--decimal dash", "--header first"])
def test_a_bad_flag_is_named(flags):
    with pytest.raises(InputError, match=flags.split()[0]):
        options_from(flags)
