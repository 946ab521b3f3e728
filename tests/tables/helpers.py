import io
import math

import openpyxl

from tui.tables.options import ReadOptions
from tui.tables.reading import read_table


def read(text, like=None, **options):
    data = text if isinstance(text, bytes) else text.encode()
    return read_table(data, ReadOptions(**options), like=like)


def cells(column):
    """A column as labels or numbers, with None where a value is missing."""
    levels = column.variable.levels
    values = column.values.tolist()
    return [None if math.isnan(v) else levels[int(v)] if levels else v for v in values]


def contents(table):
    return {column.name: cells(column) for column in table.columns}


def said(table):
    return "\n".join([*table.notes, *(note for column in table.columns for note in column.notes)])


def column_of(texts, name="x", separator=",", **options):
    """Read `texts` as one quoted column, beside a column of whole numbers."""
    rows = [f'"{text}"{separator}{k % 3}' for k, text in enumerate(texts)]
    return read("\n".join([f"{name}{separator}y", *rows]), **options).column(name)


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for place, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
            if isinstance(place, str):
                sheet[place] = row
            else:
                sheet.append(row)
    book.save(saved)
    return saved.getvalue()
