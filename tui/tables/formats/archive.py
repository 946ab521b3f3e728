"""What must be known of an xlsx archive before calamine opens it."""

import io
import re
import zipfile

from engine.errors import InputError
from engine.work import report
from tui.tables import limits
from tui.tables.limits import require_within

_CHUNK = 1_000_000
_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*+(?<!/)>""")
_ROW = re.compile(rb"""[<:]row\s[^<>]*?\br=["'](\d+)""")
_CELL_END = re.compile(rb"[/:]c>")
# A formula whose result is empty text has been calculated, and says t="str".
_UNCALCULATED = re.compile(
    rb"""<c\b(?![^<>]*t=["']str)[^<>]*><f\b[^<>]*(?:/>|>[^<>]*</f>)(?:<v ?/>|<v></v>)?</c>"""
)
_RESULT = re.compile(rb"(?:</f>|<f\b[^<>]*/>)<v>(?!0?</v>)[^<]*</v>")
_ZERO_RESULT = b"</f><v>0</v>"
_CALCULATE_ON_LOADING = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")


def survey(data: bytes) -> tuple[bytes, bool]:
    """The workbook to read, and whether any formula lacks its result. Refuses one too large.

    Calamine holds the whole rectangle around a sheet's cells, and shows such a formula as empty.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("This archive is not an xlsx workbook. Save the table as xlsx or CSV.")
        size = sum(member.file_size for member in archive.infolist())
        require_within(limits.MAX_UNPACKED_BYTES, size, "The workbook", "bytes when unpacked")
        done, uncalculated, has_zeros, has_results = 0, False, False, False
        for member in archive.infolist():
            height, width, rest = 0, 0, b""
            with archive.open(member) as stream:
                while chunk := stream.read(_CHUNK):
                    report((done := done + len(chunk)) / size)
                    rows, columns = _reach(xml := rest + chunk)
                    if b"<f" in xml:
                        uncalculated |= bool(_UNCALCULATED.search(xml))
                        has_zeros |= _ZERO_RESULT in xml
                        has_results |= bool(_RESULT.search(xml))
                    height, width, rest = max(height, rows), max(width, columns), chunk[-1000:]
                    subject = f"A sheet that reaches row {height:,} and column {width:,}"
                    advice = "Delete any stray cell far from the table, or save the table as CSV."
                    require_within(limits.MAX_SHEET_CELLS, height * width, subject, "cells", advice)
        # XlsxWriter stores 0 for every formula, and asks for them to be calculated on loading.
        is_pending = _CALCULATE_ON_LOADING.search(archive.read("xl/workbook.xml"))
        if is_pending and has_zeros and not has_results:
            return _without_zero_results(archive), True
    return data, uncalculated


def _reach(xml: bytes) -> tuple[int, int]:
    """The furthest row and column that hold a value in a piece of a sheet."""
    if cells := _FILLED_CELL.findall(xml):
        last = max({letters.upper() for letters, _ in cells}, key=lambda s: (len(s), s))[:8]
        width = sum((letter - ord("@")) * 26**k for k, letter in enumerate(reversed(last)))
        return max(map(int, {row for _, row in cells})), width
    # Cells may go without an address, and then follow one another along their row.
    pieces = _ROW.split(xml)
    filled = [
        (int(r), len(_CELL_END.findall(text)))
        for r, text in zip(pieces[1::2], pieces[2::2], strict=True)
    ]
    return max((r for r, n in filled if n), default=0), max((n for _, n in filled), default=0)


def _without_zero_results(archive: zipfile.ZipFile) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, archive.read(name).replace(_ZERO_RESULT, b"</f>"))
    return saved.getvalue()
