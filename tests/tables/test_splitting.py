import csv
import io
import math
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.wording import tidy
from tests.tables.helpers import cells, column_of
from tui.tables.formats import splitting
from tui.tables.formats.splitting import split


def fields(texts):
    return split("\n".join(texts).encode(), ";").fields


@settings(max_examples=150)
@given(
    st.lists(st.lists(st.text('ab1 ,;"\né', max_size=6), min_size=1, max_size=4), max_size=8),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([1, 7, 1000]),
)
def test_splitting_undoes_the_csv_module_wherever_blocks_end(rows, separator, quoting, block):
    rows = [["k", *row] for row in rows]
    out, lines = io.StringIO(), []
    writer = csv.writer(out, delimiter=separator, quoting=quoting, lineterminator="\n")
    for row in rows:
        lines.append(out.getvalue().count("\n") + 1)
        writer.writerow(row)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(splitting, "BLOCK_BYTES", block)
        grid = split(out.getvalue().encode(), separator)

    assert [grid.row(r) for r in range(len(grid))] == [list(map(tidy, row)) for row in rows]
    assert grid.lines.tolist() == lines


def test_quotes_that_enclose_no_field_are_text():
    grid = split(b'5" pipe,"a, b"\n"Best" one, "c \\"d\\""\n', ",")
    assert [grid.row(0), grid.row(1)] == [['5" pipe', "a, b"], ['"Best" one', 'c "d"']]


@pytest.mark.parametrize("form", ["{!r}", "{:.18e}", "{:.6f}", "{:.15g}", "{:.0f}", "{:+.3E}"])
def test_numbers_are_rounded_exactly_as_float_rounds_them(form):
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=10_000) * 10.0 ** rng.integers(-60, 60, 10_000)
    texts = [form.format(x) for x in [*numbers.tolist(), *rng.normal(size=10_000).tolist()]]
    assert cells(column_of(texts)) == [float(text) for text in texts]


def test_numbers_at_and_beside_a_tie_are_rounded_as_float_rounds_them():
    lows = np.random.default_rng(1).uniform(1, 1e6, 2_000).tolist()
    ties = [(Decimal(x) + Decimal(math.nextafter(x, math.inf))) / 2 for x in lows]
    texts = [f"{tie:.19g}" for tie in ties] + [str(2**53 + k) for k in range(9)]
    texts += ["9007199254740993.0", "1e23", "9999999999999999999", "18446744073709551617", "5e-324"]
    assert cells(column_of(texts)) == [float(text) for text in texts]


@settings(max_examples=200)
@given(st.lists(st.text("0019.eE+-", min_size=1, max_size=7), min_size=1, max_size=30))
def test_only_what_float_reads_is_a_plain_number(texts):
    for text, value in zip(texts, fields(texts).numbers, strict=True):
        assert math.isnan(value) or value == float(text)


def test_coding_gives_back_every_text_with_no_repeats():
    rng = np.random.default_rng(2)
    texts = [f"{'x' * (k % 80)}{k}" for k in rng.integers(0, 9_000, 45_000)]
    words, codes = fields(texts).cells.coded()
    assert words == sorted(set(texts))
    assert [words[code] for code in codes] == texts
