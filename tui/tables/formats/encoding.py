"""Which encoding a user's file is in."""


def encoding_of(data: bytes) -> str | None:
    """chardet's verdict; None if the file is not text."""
    import chardet  # Slow to import, and our own files never need it.

    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(data, encoding_era=era, max_bytes=max(1, len(data)))["encoding"]
