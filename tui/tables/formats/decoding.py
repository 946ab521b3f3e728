"""From a text file's bytes to the UTF-8 that is split into cells."""

import io
import re

from engine.errors import InputError
from engine.wording import quoted
from tui.tables.formats.encoding import encoding_of
from tui.tables.limits import MAX_ROWS, require_within
from tui.tables.progress import pulse

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def decode(data: bytes, given: str | None) -> tuple[bytes, list[str]]:
    """The text with \\n for every line end and no zero byte, and a note unless it was UTF-8."""
    if data.startswith(_OLD_OFFICE):
        raise InputError("This is an xls workbook, or has a password. Save it as xlsx or CSV.")
    _require_few_lines(data)
    encoding = given or encoding_of(data)
    if encoding is None:
        raise InputError(
            "This is a binary file, not a table in text or an xlsx workbook. "
            "If it is text, name its encoding with --encoding."
        )
    pulse()
    try:
        text = data.decode(encoding).lstrip("\ufeff").encode(errors="replace").replace(b"\0", b"")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line} is not {encoding} text. Name the right encoding with --encoding."
        ) from None
    except (LookupError, ValueError):
        raise InputError(f"There is no text encoding '{encoding}'. Try utf-8 or cp1252.") from None
    pulse()
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        _require_few_lines(text)
    if given or encoding.lower().startswith("utf"):
        notes = [] if encoding.lower().startswith("utf-8") else [f"Read as {encoding} text."]
    else:
        notes = [] if text.isascii() else [_guess_note(text, encoding)]
    return text.removesuffix(b"\x1a"), notes


def _guess_note(text: bytes, encoding: str) -> str:
    """Only a person can tell whether an older encoding was guessed rightly, so show them a word."""
    line, written = next((k, s) for k, s in enumerate(io.BytesIO(text), 1) if not s.isascii())
    word = next(cell for cell in re.split(rb'[\t\n,;|"]', written) if not cell.isascii())
    return (
        f"Read as {encoding} text, so line {line} has {quoted(word.decode())}. If that is "
        "misspelt, save the file as UTF-8 (--encoding cp1252, or the like, replaces the guess)."
    )


def _require_few_lines(data: bytes) -> None:
    require_within(MAX_ROWS, data.count(b"\n") - 1, "The file", "rows")
