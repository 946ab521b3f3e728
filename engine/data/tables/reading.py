"""Read a file into a table."""

import csv
from pathlib import Path

import numpy as np

from engine.data.dataset import UNSEEN, Variable
from engine.data.tables.options import ReadOptions
from engine.data.tables.table import Column, Table

__all__ = ["ReadOptions", "read_table"]

GUESS = ReadOptions()


def read_table(
    source: Path | bytes, options: ReadOptions = GUESS, *, name: str = "", like: Table | None = None
) -> Table:
    data = source if isinstance(source, bytes) else source.read_bytes()
    names, *rows = csv.reader(data.decode(options.encoding or "utf-8-sig").splitlines())
    columns = []
    for title, cells in zip(names, zip(*rows, strict=True), strict=True):
        levels = like.column(title).variable.levels if like else ()
        if not levels and (title, "qualitative") not in options.kinds:
            try:
                values = [np.nan if c in ("", "?", "NA") else float(c) for c in cells]
                columns.append(Column(Variable(title), np.array(values)))
                continue
            except ValueError:
                pass
        levels = levels or tuple(sorted(set(cells) - {""}))
        codes = {"": np.nan} | {level: code for code, level in enumerate(levels)}
        values = [codes.get(c, UNSEEN) for c in cells]
        columns.append(Column(Variable(title, levels), np.array(values, float)))
    return Table(name, tuple(columns), (), np.arange(len(rows)) + 2)
