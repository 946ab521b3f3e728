"""Reading tables: time against pandas, growth, memory, pauses between reports, and refusals."""

import io
import time
import tracemalloc
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import openpyxl
import pandas as pd

from benchmarks.measure import Result, best_time, seconds, side_by_side
from engine.errors import InputError
from engine.work import watched
from tui.tables import limits
from tui.tables.reading import read_table

ROWS, COLUMNS = 100_000, 20


def clean_tables() -> Iterator[tuple[str, pd.DataFrame, dict]]:
    """A name, a table, and the settings that pandas needs to write and read it."""
    rng = np.random.default_rng(7)
    numbers = pd.DataFrame(rng.normal(50, 20, (ROWS, COLUMNS))).add_prefix("x")
    short = numbers.round(2)
    words = np.array(["north", "south", "east", "west coast", "somewhere else", "no", "yes"])
    labels = pd.DataFrame(words[rng.integers(0, len(words), (ROWS, COLUMNS))]).add_prefix("g")
    mixed = pd.concat([short.iloc[:, :14], labels.iloc[:, :6]], axis=1)
    yield "whole numbers", numbers.astype(int), {}
    yield "two decimals", short, {}
    yield "17 digits", numbers, {}
    yield "decimal commas", short, {"sep": ";", "decimal": ","}
    yield "5% missing", short.mask(rng.random(short.shape) < 0.05), {}
    yield "6 of labels", mixed, {}
    yield "all labels", labels, {}
    yield "quoted labels", mixed, {"quoting": 2}
    names = [f"person {k}" for k in rng.permutation(ROWS)]
    times = pd.to_datetime(rng.integers(1.6e9, 1.7e9, ROWS), unit="s")
    yield "names and times", mixed.iloc[:, 2:].assign(name=names, time=times), {}
    yield "1,000,000 rows", pd.concat([mixed.iloc[:, 8:18]] * 10), {}
    yield "1,000 columns", pd.DataFrame(short.to_numpy().reshape(-1, 1_000)).add_prefix("x"), {}


def longest_pause(path: Path) -> float:
    times = [time.perf_counter()]
    with watched(lambda _: times.append(time.perf_counter())):
        read_table(path)
    return float(np.diff([*times, time.perf_counter()]).max())


def peak_megabytes(path: Path) -> float:
    tracemalloc.start()
    read_table(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def growing() -> Iterator[tuple[str, bytes, bytes]]:
    """A name, and tables with 50,000 and 400,000 rows, or one eight times as wide."""
    rows = {
        "numbers": "{0}.25,{0}.5,{1}",
        "names": "person {0},north,{1}",
        "prices": '"${0}.50",{0} kg,{1}',
        "cells of two lines": '{0},"a note\non {0}",{1}',
        "subtotals": "{0} total,{0},{1}",
    }
    for name, row in rows.items():
        lines = [row.format(k, k % 7).encode() for k in range(400_000)]
        yield name, b"\n".join([b"a,b,c", *lines[:50_000]]), b"\n".join([b"a,b,c", *lines])
    yield "columns", (b"1.5," * 249 + b"1\n") * 500, (b"1.5," * 1999 + b"1\n") * 500


def oversized() -> Iterator[tuple[str, bytes]]:
    yield "rows", b"x,y\n" + b"1.5,2.5\n" * (limits.MAX_ROWS + 1)
    yield "columns", (b"1," * limits.MAX_COLUMNS + b"1\n") * 10_000
    yield "cells", (b"1," * 99 + b"1\n") * (limits.MAX_CELLS // 100 + 1)
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(saved)
    yield "a far-away cell", saved.getvalue()
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/padding.xml", bytes(limits.MAX_UNPACKED_BYTES))
    yield "unpacked size", saved.getvalue()


def refuse(data: bytes) -> None:
    try:
        read_table(data)
    except InputError:
        return
    raise AssertionError("A table past a limit was read.")


def run() -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, frame, settings in clean_tables():
            frame.to_csv(path, index=False, **settings)
            needed = {key: value for key, value in settings.items() if key != "quoting"}
            jobs = partial(read_table, path), partial(pd.read_csv, path, **needed)
            yield Result.cost(f"Read a table, {name}", *side_by_side(*jobs, budget=1))
            if name == "two decimals":
                taken = seconds(partial(read_table, path))
                yield Result("Read 100,000 x 20 numbers", taken, at_most=1)
            if name in ("17 digits", "names and times"):
                memory, pause = peak_megabytes(path), longest_pause(path)
                yield Result(f"Peak memory, {name}", memory, at_most=1000, unit="MB")
                yield Result(f"Longest pause, {name}", pause, at_most=0.1)
        path.write_bytes(b"x,group,y\n" + b"1.5,a,2\n2.5,b,3\n" * 50)
        yield Result("Read a table, 100 rows", best_time(partial(read_table, path), 0.2))
    for name, small, large in growing():
        ratio = seconds(partial(read_table, large)) / seconds(partial(read_table, small))
        label = f"Time to read 8 times the table, {name}"
        yield Result(label, ratio, at_most=12, unit="x")
    for name, data in oversized():
        taken = seconds(partial(refuse, data))
        yield Result(f"Refuse a table, {name}", taken, at_most=2)
