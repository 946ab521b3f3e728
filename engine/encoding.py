"""Which encoding a user's file is in."""


def encoding_of(data: bytes) -> str | None:
    """chardet's verdict on the whole file; None if it is not text."""
    import chardet  # Slow to import, and our own files never need it.

    shown = data.replace(b"\x1b", b" ")  # A few colour codes would make a small file seem binary.
    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(shown, encoding_era=era, max_bytes=max(1, len(data)))["encoding"]
