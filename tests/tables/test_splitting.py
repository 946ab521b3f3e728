import csv
import io
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.wording import tidy
from tests.tables.helpers import contents, read
from tui.tables.formats import grid as grids
from tui.tables.formats import splitting
from tui.tables.formats.splitting import split


def fields(texts):
    return split("\n".join(texts).encode(), ";").cells


@settings(max_examples=150)
@given(
    st.lists(st.lists(st.text('ab1 ,;"\né', max_size=4), min_size=1, max_size=4), max_size=8),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([1, 7, 1000]),
)
def test_splitting_undoes_the_csv_module_wherever_chunks_end(rows, separator, quoting, block):
    rows = [["k", *row] for row in rows]
    out, lines = io.StringIO(), []
    writer = csv.writer(out, delimiter=separator, quoting=quoting, lineterminator="\n")
    for row in rows:
        lines.append(out.getvalue().count("\n") + 1)
        writer.writerow(row)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grids, "CHUNK", block)
        grid = split(out.getvalue().encode(), separator)

    assert [grid.row(r) for r in range(len(grid))] == [list(map(tidy, row)) for row in rows]
    assert grid.lines.tolist() == lines


def test_only_a_quoted_cell_has_escapes():
    grid = split(b'5" pipe,"a, b"\na\\"b, "c \\"d\\", e"\na""b,"C:\\"\n', ",")
    rows = [['5" pipe', "a, b"], ['a\\"b', 'c "d", e'], ['a""b', "C:\\"]]
    assert [grid.row(r) for r in range(3)] == rows


@pytest.mark.parametrize(
    "rows", ['"tap,2,3\npipe 12",4,5\n', '"tap,2,3\nplug,4,5\n"pipe, long",6,7\n']
)
def test_a_stray_quote_that_would_swallow_rows_is_refused(rows):
    with pytest.raises(InputError, match="quotation mark opens on line 3"):
        read("part,x,y\nclip,1,2\n" + rows + "tank,8,9\n")


def test_a_cell_of_several_lines_is_one_cell_whatever_its_commas():
    table = read('n,address,y\n1,"Flat 2, High St\nLeeds, UK",5\n2,York,6\n')
    assert contents(table)["address"] == ["Flat 2, High St Leeds, UK", "York"]


@pytest.mark.parametrize("rows", ["1," + "a" * 30, '1,"a\n' + "bcd\n" * 30])
def test_a_line_or_cell_past_the_limit_is_refused(rows, monkeypatch):
    monkeypatch.setattr(splitting, "MAX_CHARACTERS", 20)
    usual = csv.field_size_limit()
    with pytest.raises(InputError, match=r"(?i)line 2.*20"):
        split(f"x,y\n{rows}".encode(), ",")
    csv.field_size_limit(usual)


@settings(max_examples=200)
@given(st.lists(st.text("0019.eE+-", min_size=1, max_size=7), min_size=1, max_size=30))
def test_a_plain_number_is_exactly_what_float_reads(texts):
    def expected(text):
        try:
            return float(text)
        except ValueError:
            return math.nan

    np.testing.assert_equal(fields(texts).numbers, [expected(text) for text in texts])


def test_coding_gives_back_every_text_with_no_repeats():
    rng = np.random.default_rng(2)
    texts = [f"{'x' * (k % 80)}{k}" for k in rng.integers(0, 9_000, 45_000)]
    words, codes = fields(texts).coded()
    assert words == sorted(set(texts))
    assert [words[code] for code in codes] == texts
