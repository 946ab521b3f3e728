"""Which encoding a user's file is in."""

import io
from itertools import filterfalse

_ENGLISH = b"the names and the values of the table\n" * 2
_NOISE = b"0123456789\x1b"  # A few colour codes would make a small file seem binary.


def encoding_of(data: bytes) -> str | None:
    """chardet's verdict; None if the file is not text."""
    import chardet  # Slow to import, and our own files never need it.

    # chardet judges by the first 16 kB, where digits would make one ä pass for Thai. So it sees the
    # letters of the lines that matter, and a few words that settle close calls for Western Europe.
    if 0 not in data:  # UTF-16 and UTF-32 cannot be cut at single bytes.
        lines = io.BytesIO(data)
        telling = [lines.readline(), _ENGLISH, *filterfalse(bytes.isascii, lines)]
        data = b"".join(telling).translate(None, _NOISE)
    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(data, encoding_era=era, max_bytes=len(data))["encoding"]
