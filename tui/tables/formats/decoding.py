"""From a text file's bytes to the UTF-8 that is split into cells."""

from engine.errors import InputError
from tui.tables.formats.encoding import encoding_of
from tui.tables.limits import MAX_ROWS, require_within
from tui.tables.progress import pulse


def decode(data: bytes, given: str | None) -> tuple[bytes, str]:
    """The text with \\n for every line end and no zero byte, and the name of its encoding."""
    _require_few_lines(data)
    encoding = given or encoding_of(data)
    if encoding is None:
        raise InputError(
            "This is a binary file, not a table in text or an xlsx workbook. "
            "If it is text, name its encoding with --encoding."
        )
    pulse()
    try:
        text = data.decode(encoding).lstrip("\ufeff").encode(errors="replace")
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
    return text.replace(b"\0", b"").removesuffix(b"\x1a"), encoding


def _require_few_lines(data: bytes) -> None:
    require_within(MAX_ROWS, data.count(b"\n") - 1, "The file", "rows")
