"""Which encoding a user's file is in."""

# A table of numbers has too few letters to judge by, and its one ä would pass for Thai. A few
# English words settle such close calls for Western Europe. They would spoil UTF-16 and UTF-32.
_PRIOR = b"\nthe names and the values of the table  " * 2


def encoding_of(data: bytes) -> str | None:
    """chardet's verdict on the whole file; None if it is not text."""
    import chardet  # Slow to import, and our own files never need it.

    # A few colour codes would make a small file seem binary.
    shown = data.replace(b"\x1b", b" ") + _PRIOR * (0 not in data)
    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(shown, encoding_era=era, max_bytes=len(shown))["encoding"]
